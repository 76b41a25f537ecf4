"""A party test and a scene, without a window."""

import pytest
from msgspec.structs import replace

from tests.support.encounters import ANA, BEN, ORC, RAT, Encounter, hero
from tests.support.play import give, ready_made, refused
from tracker.characters.sheet import Gauge
from tracker.encounter.actions.amend import StrikeOutAll
from tracker.encounter.actions.ending import End, Withdraw
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.health import Wound, in_need_of_rest
from tracker.encounter.actions.party import ResolveParty
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.actions.sides import ChangeSide
from tracker.encounter.log.stages import end_of_opening_scene, stages_of
from tracker.encounter.log.telling import tell
from tracker.encounter.state import party, proposals, sides
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import Extension, SkillTest
from tracker.encounter.state.setup import Setup
from tracker.rules.dice import Roll

CHASE = SkillTest("Chase", Extension(0, 6))
NERVE = {"gauges": (Gauge("Nerve", 9),)}


def scene(**sheets):
    return Encounter(**sheets).do(Withdraw((ORC, RAT), "fled"))


def called(game, against=None, **terms):
    setup = Setup().as_party_test([ANA, BEN], "perception", "").against(against or Difficulty(7), None, game.fight)
    return replace(setup, intent=replace(setup.intent, **terms))


def roll(game, setup, *dice):
    return game.do(ResolveParty(setup, dict(zip(setup.party, map(Roll, dice), strict=False))))


def test_the_line_says_who_passed_and_is_struck_as_one():
    game = Encounter()
    told = tell(roll(game, called(game), 9, 7).timeline.lines[-1])
    assert ([each.name for each in told.what.passed], told.category) == (["Ana"], "win")
    game.do(StrikeOutAll(tuple(each.id for each in game.timeline.lines[-1].rolls)))
    assert game.timeline.lines[-1].struck_out


def test_only_those_who_fail_pay_and_never_the_opponent():
    game = Encounter(ana=NERVE, ben=NERVE, orc=NERVE)
    roll(game, called(game, ORC, gauge="Nerve", stake=ready_made("prone")), 12, 4)
    assert [(game[who].spent, game.conditions(who)) for who in (ANA, BEN, ORC)] == [
        ({}, []),
        ({"Nerve": 3}, ["prone"]),
        ({}, []),
    ]
    assert game.timeline.entries[-2].exchange.active.damage is None


def test_it_needs_someone_to_roll_and_a_secret_one_adds_to_no_extended_test():
    game = Encounter()
    with refused("empty_party"):
        roll(game, called(game))
    with refused("secret_extended"):
        roll(game, called(game, secret=True, extension=Extension(0, 6)), 7, 7)


def test_whose_dice_are_wanted():
    game = Encounter(hero("Cy"))
    fight = game.fight
    setup = replace(called(game), party=(ANA, BEN, 5), active=BEN)
    assert party.missing(setup, fight) == [BEN, 5, ANA]
    setup = party.with_roll(setup, fight, Roll(9))
    assert (setup.active, party.missing(setup, fight)) == (5, [5, ANA])
    assert party.leaving_out(setup, fight, 5, True).active == ANA
    assert (party.without_last_roll(setup).active, party.without_last_roll(setup).dice) == (BEN, {})
    assert party.with_someone_to_roll(setup, game.do(Wound((5,), 20)).fight).active == ANA


def test_an_extended_test_stays_in_hand_in_a_scene_only():
    chase = Resolve(ANA, ORC, Roll(8), wounding=False, intent=CHASE)
    assert proposals.test_in_hand(Encounter().do(chase).fight) is None
    fight = scene().do(chase).fight
    test = proposals.test_in_hand(fight)
    assert [proposals.going_on(fight, test, who).active for who in (None, BEN, ORC)] == [ANA, ANA, ORC]
    game = scene()
    fight = roll(game, called(game, extension=Extension(0, 6)), 8, 8).fight
    assert proposals.going_on(fight, proposals.test_in_hand(fight), None).party == (ANA, BEN)


@pytest.mark.parametrize(
    ("active", "reactive", "dice", "ending"),
    [(ANA, ORC, 12, "victory"), (ORC, ANA, 12, "defeat"), (ORC, ANA, 2, "victory"), (ANA, BEN, 12, "undecided")],
)
def test_a_chase_decides_the_ending(active, reactive, dice, ending):
    step = Resolve(active, reactive, Roll(dice), wounding=False, intent=SkillTest("Chase", Extension(0, 5)))
    assert Encounter().do(step, End()).fight.outcome == ending


def test_a_neutral_who_has_just_been_attacked_is_pointed_out():
    game = Encounter().do(ChangeSide((ORC,), "Neutral"), Resolve(ANA, RAT, Roll(9)))
    assert sides.struck_neutral(game.fight) is None
    assert sides.struck_neutral(game.do(Resolve(ANA, ORC, Roll(9))).fight).id == ORC


def test_the_fight_runs_from_the_first_attack_to_the_ending():
    game = Encounter()
    roll(game, called(game), 9).do(Resolve(ANA, ORC, Roll(9)), End())
    entries = roll(game, called(game), 9).timeline.entries[1:]
    assert list(map(stages_of(entries, bool).of, entries)) == ["before", "during", "during", "after"]
    assert end_of_opening_scene(game.timeline.lines) == 2


def test_a_condition_drains_the_books_points_by_the_house_rule():
    game = Encounter(ana={"characteristics": {"will": 2}}, indicators="full", points_factor=3)
    game.do(give((ANA,), "Dread", change=-9, gauge="will"), NextRound())
    assert game[ANA].spent == {"will": 6}


def test_sleepers_are_listed_as_they_arrived():
    game = Encounter(hero("Abe")).do(Wound((ANA, BEN, 5), 1))
    assert [each.name for each in in_need_of_rest(game.fight, {}, {})] == ["Ana", "Ben", "Abe"]


def test_one_who_falls_with_no_mega_in_them_puts_nobody_out():
    assert Encounter().do(Wound((ORC,), 20)).last.expelled == []


def test_the_conditions_that_both_sides_gain_and_lose_are_all_told():
    game = Encounter().do(give((ANA, ORC), "Dazed", -1, lasts="turn"), Resolve(ANA, ORC, Roll(7)))
    assert [(each.id, given) for each, _, given in game.last.condition_changes] == [(ANA, False), (ORC, False)]
