"""What a campaign remembers of the GM's habits. It is given its encounters' summaries, the most telling last."""

from collections.abc import Sequence

from tracker.characters.kinds import usual_characteristic
from tracker.characters.sheet import Sheet
from tracker.characters.skills import skill_key
from tracker.characters.stance import characteristic_for
from tracker.encounter.state.fight import Attitude
from tracker.encounter.state.heroes import Summary
from tracker.rules.conditions import ConditionKind
from tracker.rules.house import HouseRules
from tracker.rules.traits import COMBAT_SKILLS


def condition_kinds(summaries: Sequence[Summary], rules: HouseRules) -> list[ConditionKind]:
    """The ready-made ones, then the GM's own as they were last given."""
    own = {name: kind for summary in summaries for name, kind in summary.own_conditions.items()}
    return [*rules.conditions, *own.values()]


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
