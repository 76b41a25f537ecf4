"""What a campaign remembers of the GM's habits. It is given its encounters' summaries, the most telling last."""

from collections.abc import Sequence

from tracker.characters.kinds import ready_made_code, usual_characteristic
from tracker.characters.sheet import Sheet
from tracker.characters.skills import skill_key
from tracker.characters.stance import characteristic_for
from tracker.encounter.state.fight import Attitude
from tracker.encounter.state.heroes import Summary
from tracker.rules.conditions import ConditionKind
from tracker.rules.house import HouseRules
from tracker.rules.traits import COMBAT_SKILLS


def condition_kinds(summaries: Sequence[Summary], rules: HouseRules) -> list[ConditionKind]:
    """The ready-made ones, then the GM's own as they were last given. A mere label gives way to its namesake."""
    own = {name: kind for summary in summaries for name, kind in summary.own_conditions.items()}
    labels = [
        kind for name, kind in own.items() if ready_made_code(name) and kind == ConditionKind(name, lasts=kind.lasts)
    ]
    return [*rules.conditions, *(kind for kind in own.values() if kind not in labels)]


def attitudes(summaries: Sequence[Summary]) -> dict[str, Attitude]:
    return {side: attitude for summary in summaries for side, attitude in summary.attitudes.items()}


def characteristic_with(summaries: Sequence[Summary], sheet: Sheet, skill: str, rules: HouseRules) -> str:
    """The one last used with this skill; else a guess, among those that the sheet has."""
    for summary in reversed(summaries):
        for name, used in reversed(summary.skill_uses.items()):
            if skill_key(name) == skill_key(skill):
                return used
    guess = "" if skill in COMBAT_SKILLS else usual_characteristic(skill)
    usable = guess and (guess in sheet.characteristics or sheet.score is not None)
    return guess if usable else characteristic_for(sheet, skill, rules)
