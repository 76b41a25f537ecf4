"""Short ways to play and to look, for tests without a window."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from tracker.base.refusal import Refusal
from tracker.characters.gauges import levels
from tracker.characters.sheet import Sheet
from tracker.characters.transfert import joined_sheet
from tracker.encounter.actions.amend import Annotate, Correct, Overrule, StrikeOut
from tracker.encounter.actions.command import Situation
from tracker.encounter.actions.conditions import GiveCondition
from tracker.encounter.actions.ending import End, Withdraw
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.health import Heal, Wound
from tracker.encounter.actions.roster import Hide, Remove
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.log.public import PublicProjection
from tracker.encounter.log.timeline import numbered
from tracker.encounter.state import turns
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import (
    AreaAttack,
    FirstAid,
    Help,
    SkillTest,
)
from tracker.encounter.state.revision import Revision
from tracker.encounter.state.setup import Setup
from tracker.rules.conditions import READY_MADE, ConditionKind
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules
from tracker.text.entries import describe, describe_public
from tracker.text.language import LANGUAGES, Language
from tracker.text.refusals import explain

SAMPLES = Path(__file__).parent.parent / "imports" / "samples"
LUCILE, FERNAND, SCHMURF, WHELP = 1, 2, 3, 4
SPEAKERS = [Language(code) for code in LANGUAGES]
AWKWARD_NAMES = ("<script>x</script>", "A|B *Ombre*", "[b]Tom & Léa", '=1+1; "Éloïse" d’Œuvray')
AWKWARD_NOTE = "1. first line; <b>\n- second [/list] `line` \\"


def exchange(campaign, active, reactive, *dice, **options):
    """Returns its entry."""
    campaign.do(Resolve(active, reactive, *map(Roll, dice), **options))
    return campaign.timeline.entries[-1]


def proposed(campaign):
    turn = turns.next_turn(campaign.timeline.fight, campaign.rules)
    return turn and (turn.active, turn.reactive)


def last_words(campaign):
    """The headline of the last entry for the GM, then for the players if they see it."""
    entry = campaign.timeline.entries[-1]
    seen = PublicProjection(campaign.timeline.fight, campaign.rules).entry(entry)
    return describe(Language(), entry).headline, seen and describe_public(Language(), seen).headline


def give(who, name, modifier=0, lasts="ended", scope="always", **effects):
    return GiveCondition(who, ConditionKind(name, modifier, scope, lasts, **effects))


def ready_made(code):
    return next(each for each in READY_MADE if each.name == f"house:{code}")


def play_on(timeline, command, rules=None):
    """For a timeline that belongs to no campaign."""
    events = command.decide(Situation(timeline.fight, timeline, rules or HouseRules(), {}))
    timeline.splice(0, numbered(events, after=timeline.events[-1].id))


def health(campaign, *ids):
    return [campaign.timeline.fight.get(who).health for who in ids]


def names(campaign):
    return [each.name for each in campaign.timeline.fight.combatants.values()]


def state(campaign):
    return campaign.timeline.fight, campaign.timeline.entries, campaign.library.sheets, campaign.rules


@contextmanager
def refused(code):
    """Also checks that the refusal can be worded in every language."""
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code
    assert all(explain(lang, caught.value) for lang in SPEAKERS)


def play_rich_fight(campaign):
    """On the demo: a tie first, then nearly everything that a log can hold, and an unfinished round."""
    with campaign.together() as change:
        _play_rich_fight(campaign)
    return change


def _play_rich_fight(campaign):
    exchange(campaign, LUCILE, SCHMURF, 4)
    exchange(campaign, FERNAND, WHELP, 12)
    for name in AWKWARD_NAMES:
        campaign.add_character(Sheet(name, "Foes", score=9, health=30))
    campaign.add_character(Sheet("Lurker", "Shadows", score=13, notes="secret plan"), hidden=True)
    campaign.do(NextRound())
    campaign.do(Annotate(campaign.timeline.entries[-1].id, "Night falls"))
    both = exchange(campaign, LUCILE, SCHMURF, 9, 12)
    campaign.do(Annotate(both.id, AWKWARD_NOTE))
    campaign.do(give((FERNAND,), "Stunned_*", -2, 1))
    wrong = exchange(campaign, 7, FERNAND, 2)
    campaign.do(Correct(wrong.id, Revision(Roll(9, (4, 5)), 1), Revision(None)))
    campaign.do(StrikeOut(exchange(campaign, 8, LUCILE, 12).id))
    exchange(campaign, 9, 10, 3, 4)
    exchange(campaign, 9, 10, 7, 4)
    campaign.do(Overrule(exchange(campaign, 11, FERNAND, 5).id, 0, 2))
    campaign.do(NextRound())
    exchange(campaign, LUCILE, Difficulty(13, "hard", hazard=True), 3)
    exchange(campaign, 10, LUCILE, 2, wounding=False)
    campaign.do(Wound((5,), 20))
    campaign.do(Heal((LUCILE,), 2))
    campaign.do(Hide((6,)))
    campaign.do(Remove((8,)))


def play_scenes(campaign):
    """On the demo: each purpose, an extended test, an area attack, a surrender, a flight and the end."""

    def resolve(setup, roll):
        campaign.do(Resolve.of(setup, campaign.timeline.fight, campaign.rules, roll and Roll(roll), None))

    exchange(campaign, SCHMURF, FERNAND, 12)
    resolve(Setup(LUCILE, Difficulty(9), wounding=False, intent=SkillTest("Armoured door")), 9)
    chase = Setup(FERNAND, WHELP, wounding=False, intent=SkillTest("Chase"))
    resolve(chase.extended(campaign.timeline.fight, 6), 8)
    campaign.do(Resolve(LUCILE, Difficulty(7), Roll(11), intent=FirstAid(beneficiary=FERNAND)))
    campaign.do(Resolve(FERNAND, Difficulty(7), None, intent=Help(beneficiary=LUCILE)))
    campaign.do(give((LUCILE,), "house:aiming", 1, scope="active", lasts="exchange"))
    exchange(campaign, LUCILE, SCHMURF, 6, intent=AreaAttack(), others=(WHELP, 5))
    campaign.do(Withdraw((SCHMURF,), "surrendered"))
    campaign.do(Withdraw((6,), "fled"))
    campaign.do(End())


def check_megas(fight, rules):
    """Each Mega and host agree about each other, and no gauge is out of its bounds."""
    for each in fight.combatants.values():
        assert all(min(n.maximum - 99, 0) <= n.value <= n.maximum for n in levels(each.sheet, each.spent, rules))
        assert all(n.value >= 0 for n in levels(each.sheet, each.spent, rules) if n.key != "general")
        if each.host is not None:
            body = fight.combatants[each.host]
            assert (body.guest.id, body.host, each.guest, body.side) == (each.id, None, None, each.side)
            assert each.health and body.health and body.acting == joined_sheet(each.sheet, body.sheet)
        if each.guest is not None:
            assert fight.combatants[each.guest.id].host == each.id
