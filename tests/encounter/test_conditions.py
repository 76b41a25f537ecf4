"""How a condition is replaced, and how it ends."""

from tests.support.play import LUCILE, SCHMURF, give
from tracker.encounter.actions.conditions import EndCondition
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.state.combatant import Condition


def test_a_condition_ended_by_hand_has_not_run_out(campaign):
    campaign.do(NextRound())
    campaign.do(give((LUCILE, SCHMURF), "Stunned", -2, 1))
    campaign.do(EndCondition((LUCILE,), "Stunned"))
    campaign.do(NextRound())
    ends = [entry.event for entry in campaign.timeline.entries if entry.kind == "condition_end"]
    assert [(each.who, each.expired) for each in ends] == [(LUCILE, False), (SCHMURF, True)]


def test_a_condition_given_again_replaces_the_first(campaign):
    campaign.do(give((LUCILE,), "Stunned", -2, 1))
    campaign.do(give((LUCILE,), "Stunned", -1))
    assert campaign.timeline.fight.get(LUCILE).conditions == (Condition("Stunned", -1),)


def test_a_copy_of_the_encounter_starts_without_conditions(campaign):
    campaign.do(give((SCHMURF,), "Stunned", -2))
    campaign.duplicate_encounter(campaign.encounter)
    assert campaign.timeline.fight.get(SCHMURF).conditions == ()
