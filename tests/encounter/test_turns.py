"""Who is due, against whom, and what they bring from their last exchange."""

import pytest

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, ready_made, refused
from tracker.characters.sheet import Sheet
from tracker.characters.stance import Stance
from tracker.encounter.actions.conditions import GiveCondition
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.order import Pair
from tracker.encounter.actions.roster import Hide
from tracker.encounter.actions.rounds import NextRound, Pass, Wait
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.state import turns
from tracker.encounter.state.sides import last_side_standing
from tracker.rules.house import HouseRules

EVERYONE = (LUCILE, FERNAND, SCHMURF, WHELP, 5, 6)
NEWCOMER = 7


def proposed(campaign):
    turn = turns.next_turn(campaign.timeline.fight, campaign.rules)
    return turn and (turn.active, turn.reactive)


@pytest.mark.parametrize("command", [Hide((NEWCOMER,), hidden=False), Pair((NEWCOMER,), LUCILE)])
def test_the_hidden_have_no_turn_until_revealed_or_given_an_opponent(campaign, command):
    campaign.add_character(Sheet("Lurker", "Foes", score=9), hidden=True)
    campaign.do(Pass(EVERYONE))
    assert (proposed(campaign), turns.round_complete(campaign.timeline.fight)) == (None, True)
    campaign.do(command)
    assert proposed(campaign) == (NEWCOMER, LUCILE)


def test_a_crowded_foe_in_sight_is_proposed_before_a_hidden_one(campaign):
    campaign.do(Hide((5, 6)))
    campaign.do(Wound((SCHMURF,), 21))
    assert proposed(campaign) == (LUCILE, WHELP)


def test_a_side_is_the_same_whatever_its_case(campaign):
    campaign.add_character(Sheet("Guide", "MEGAS", score=9))
    campaign.do(Wound((SCHMURF, WHELP, 5, 6), 30))
    assert [each.id for each in last_side_standing(campaign.timeline.fight)] == [LUCILE, FERNAND, NEWCOMER]


@pytest.mark.parametrize(("lasts", "modifier"), [(True, 2), (False, 0)])
def test_a_modifier_lasts_as_the_house_rule_says(campaign, lasts, modifier):
    campaign.change_rules(HouseRules(modifier_lasts=lasts))
    exchange(campaign, LUCILE, SCHMURF, 7, active_stance=Stance("reflex", "melee", modifier=2))
    assert exchange(campaign, LUCILE, SCHMURF, 7).exchange.active.stance == Stance("reflex", "melee", modifier=modifier)


def order_of_a_round(campaign):
    """Everyone skips."""
    order = []
    while turn := turns.next_turn(campaign.timeline.fight, campaign.rules):
        order.append(turn.active)
        campaign.do(Pass((turn.active,)))
    return order


def test_second_turns_come_after_everyones_first_and_those_who_wait_last(campaign):
    campaign.add_character(Sheet("Boss", "Foes", score=9, characteristics={"reflex": 9}, turns=3))
    campaign.do(Wait(LUCILE))
    assert order_of_a_round(campaign) == [7, FERNAND, SCHMURF, 4, 5, 6, 7, 7, LUCILE]
    campaign.do(NextRound())
    exchange(campaign, LUCILE, 7, 4)
    assert order_of_a_round(campaign) == [FERNAND, SCHMURF, 4, 5, 6, 7, 7]


def test_one_who_waits_and_is_attacked_has_had_their_turn(campaign):
    campaign.do(Wait(LUCILE))
    exchange(campaign, SCHMURF, LUCILE, 7)
    with refused("no_turn"):
        campaign.do(Wait(LUCILE))
    campaign.do(Pass((4, 5, 6)))
    with refused("nobody_to_wait_for"):
        campaign.do(Wait(FERNAND))


def test_the_surprised_lose_their_turn_for_one_round(campaign):
    campaign.do(GiveCondition((LUCILE, FERNAND), ready_made("surprised")))
    assert order_of_a_round(campaign) == [SCHMURF, 4, 5, 6]
    campaign.do(NextRound())
    assert order_of_a_round(campaign)[:2] == [LUCILE, FERNAND]


def test_a_mega_has_her_own_number_of_turns_in_a_host(campaign):
    campaign.add_character(Sheet("Boss", "Foes", score=9, turns=3))
    campaign.do(EnterHost(LUCILE, 7))
    assert order_of_a_round(campaign).count(7) == 1
