"""Where a rule meets its limit: the last point, the second help, the test that is already won."""

import pytest

from tests.support.bounds import check_refusal
from tests.support.encounters import ANA, BEN, ORC, RAT, Encounter, foe
from tests.support.play import exchange, give, health, ready_made
from tracker.characters.sheet import Gauge, Weapon
from tracker.encounter.actions.amend import Correct, StrikeOut
from tracker.encounter.actions.conditions import GiveCondition
from tracker.encounter.actions.ending import End, Withdraw
from tracker.encounter.actions.exchanges import DropTest, Resolve
from tracker.encounter.actions.gauges import ChangeGauge, Reload
from tracker.encounter.actions.health import Heal, Rest, Wound
from tracker.encounter.actions.order import Pair
from tracker.encounter.actions.roster import Remove
from tracker.encounter.actions.rounds import NextRound, Pass, Wait
from tracker.encounter.actions.sides import ChangeSide, SetAttitude
from tracker.encounter.actions.transfert import EnterHost, LeaveHost
from tracker.encounter.state import turns
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import AreaAttack, Extension, FirstAid, Help, SkillTest
from tracker.encounter.state.revision import Revision
from tracker.rules.dice import Roll

WARDED = {"gauges": (Gauge("Ward", 3, shield=True),)}


def due(game):
    return [each.id for each in turns.due(game.fight, game.rules)]


@pytest.mark.parametrize(("played", "left"), [((), [ANA, BEN, RAT]), ((Pass((ORC,)),), [BEN, RAT])])
def test_a_host_that_is_left_has_no_turn_until_the_next_round(played, left):
    game = Encounter(orc={"turns": 2}).do(EnterHost(ANA, ORC), *played, LeaveHost((ANA,)))
    assert due(game) == left
    assert due(game.do(NextRound())) == [ANA, BEN, ORC, RAT]


def test_a_host_takes_the_turns_that_the_mega_has_left():
    assert due(Encounter().do(Pass((ANA,)), EnterHost(ANA, ORC))) == [BEN, RAT]
    assert due(Encounter().do(Pass((ORC,)), Withdraw((ORC,), "fled"), EnterHost(ANA, ORC))) == [BEN, ORC, RAT]


def test_the_last_will_point_can_be_spent():
    game = Encounter(ana={"characteristics": {"will": 2}}, indicators="intermediate")
    assert game.do(EnterHost(ANA, ORC), LeaveHost((ANA,)))[ANA].spent == {"will": 1}
    game.do(EnterHost(ANA, ORC))
    assert (game[ANA].host, game[ANA].spent) == (ORC, {"will": 2})
    check_refusal(game.do(LeaveHost((ANA,))).do, EnterHost(ANA, ORC), "no_will", name="Ana", cost=1)
    game.do(ChangeGauge((ANA,), "will", 1), ChangeGauge((ANA,), "will", -1))
    assert game[ANA].spent == {"will": 2}


def test_two_helps_add_up_and_are_spent_together():
    game = Encounter().do(give((ANA,), "Blessed", 10))
    game.do(Resolve(BEN, Difficulty(7), None, intent=Help(beneficiary=ANA)))
    exchange(game, RAT, Difficulty(7), 11, intent=Help(beneficiary=ANA))
    assert [exchange(game, ANA, ORC, 2).exchange.active.score for _ in range(2)] == [20, 17]


def test_a_decided_test_takes_no_more_margins():
    game, step = Encounter(), {"wounding": False, "intent": SkillTest("Chase", Extension(1, 6))}
    first, *_ = (exchange(game, ANA, ORC, roll, **step) for roll in (9, 9, 3))
    assert game.fight.extended_tests[1].total == 0
    game.do(Correct(first.id, Revision(Roll(11)), Revision(None)))
    test = game.fight.extended_tests[1]
    assert (test.total, test.decided, game.last.extended) == (6, True, None)
    check_refusal(game.do, DropTest(1), "no_extended_test")


def test_an_attackers_shield_wears_down_from_one_target_to_the_next():
    game = Encounter(foe("Bat"), ana=WARDED, area_strikes_back=True)
    exchange(game, ANA, ORC, 5, intent=AreaAttack(), others=(RAT, 5))
    assert (game[ANA].health, game[ANA].shield) == (17, 0)


def test_each_target_has_their_own_shield():
    game = Encounter(rat=WARDED)
    exchange(game, ANA, ORC, 11, intent=AreaAttack(), others=(RAT,))
    assert health(game, ORC, RAT) == [16, 19]
    game = Encounter(ana=WARDED)
    exchange(game, ANA, Difficulty(7, hazard=True, bonus=2), 4)
    assert game[ANA].health == 18


@pytest.mark.parametrize(
    ("played", "ending"),
    [
        ([Withdraw((ANA,), "fled"), Wound((BEN,), 20)], "retreat"),
        ([Withdraw((ANA,), "fled"), Withdraw((BEN,), "surrendered")], "retreat"),
        ([Withdraw((ANA,), "surrendered"), Wound((BEN,), 20)], "defeat"),
        ([Withdraw((ANA,), "fled"), Wound((ANA, BEN), 20)], "defeat"),
        ([Wound((ANA, BEN, ORC, RAT), 20)], "defeat"),
        ([Withdraw((ORC,), "fled"), Wound((ANA, RAT), 20)], "victory"),
        ([SetAttitude("foes", "wild"), Wound((ORC, RAT), 20)], "victory"),
        ([Wound((ANA, ORC), 20)], "undecided"),
        ([Remove((ORC, RAT))], "undecided"),
        ([Remove((ANA, BEN)), Wound((ORC, RAT), 20)], "undecided"),
    ],
)
def test_how_an_encounter_ends(played, ending):
    assert Encounter().do(*played, End()).fight.outcome == ending


def test_the_last_shot_and_the_order_of_reloading():
    weapons = (Weapon("Bow", spends="Arrows"), Weapon("Gun", spends="Shells"), Weapon("Sling", spends="Stones"))
    game = Encounter(ana={"weapons": weapons[::-1], "gauges": tuple(Gauge(each.spends, 2) for each in weapons)})
    game.do(*(ChangeGauge((ANA,), each.spends, -1) for each in weapons), ChangeGauge((ANA,), "Shells", -1))
    assert [game[ANA].can_use(each.name) for each in weapons] == [True, False, True]
    assert [game.do(Reload((ANA,))).last.event.gauge for _ in weapons] == ["Shells", "Stones", "Arrows"]
    assert (game[ANA].spent, due(game)) == ({}, [BEN, ORC, RAT])


@pytest.mark.parametrize(
    ("rolls", "losers"), [((8,), [ORC]), ((7,), []), ((6,), [ANA]), ((8, 8), [ANA, ORC]), ((6, 6), [])]
)
def test_whoever_loses_gets_the_stake(rolls, losers):
    game = Encounter()
    exchange(game, ANA, ORC, *rolls, wounding=False, intent=SkillTest(stake=ready_made("prone")))
    assert [who for who in (ANA, ORC) if game.conditions(who) == ["prone"]] == losers


@pytest.mark.parametrize(("roll", "sign", "loser"), [(8, 1, ORC), (6, 1, ANA), (8, -1, ORC), (6, -1, ANA)])
def test_an_extended_test_won_by_one_point(roll, sign, loser):
    game = Encounter()
    exchange(
        game, ANA, ORC, roll, wounding=False, intent=SkillTest("", Extension(1, 1, sign), stake=ready_made("held"))
    )
    assert [who for who in (ANA, ORC) if game.conditions(who)] == [loser]


def test_a_test_costs_no_more_of_a_gauge_than_is_left():
    game = Encounter(orc={"characteristics": {"will": 5}}, margin_factor=2, indicators="full")
    drained = [exchange(game, ANA, ORC, 9, intent=SkillTest(gauge="will")).exchange.active.drained for _ in range(3)]
    assert (drained, game[ORC].spent, game[ORC].health) == ([4, 1, 0], {"will": 5}, 20)
    assert exchange(game, ORC, Difficulty(7), 6, intent=SkillTest(gauge="will")).category == "failure"


def test_first_aid_on_oneself_stops_at_the_maximum():
    game = Encounter().do(Wound((ANA,), 1), GiveCondition((ANA,), ready_made("bleeding")))
    exchange(game, ANA, Difficulty(7), 12, intent=FirstAid(beneficiary=ANA))
    assert (game[ANA].health, game.conditions(ANA)) == (20, [])


def test_a_rest_heals_the_heroes_alone_and_ends_what_would_pass():
    game = Encounter(ana=WARDED).do(Wound((ANA, BEN, ORC), 20), give((ANA,), "Cursed"))
    game.do(GiveCondition((ANA,), ready_made("poisoned")), GiveCondition((ANA,), ready_made("cover")), Rest())
    assert (health(game, ANA, BEN, ORC), game[ANA].shield) == ([20, 20, 0], 3)
    assert (game.conditions(ANA), game[ANA].carried_wounds) == (["Cursed", "cover"], 0)


def test_one_point_of_health_is_enough():
    game = Encounter().do(Wound((ORC,), 19))
    assert (game[ORC].standing, game[ORC].status, game[ORC].needs_first_aid) == (True, "fighting", True)
    game.do(Wound((ORC,), 1))
    assert (game[ORC].standing, game[ORC].status, game[ORC].state) == (False, "out", "out")
    assert game.do(Heal((ORC,), 1))[ORC].standing
    assert game.do(StrikeOut(game.last.id))[ORC].health == 0


def test_those_who_wait_play_last_in_the_order_that_they_chose():
    game = Encounter(ana={"turns": 2}).do(Wait(BEN), Wait(ANA))
    assert due(game) == [ORC, RAT, BEN, ANA]
    assert due(game.do(Wait(BEN))) == [ORC, RAT, ANA, BEN]
    assert due(game.do(Pass((ANA,)))) == [ORC, RAT, ANA, BEN]
    assert due(game.do(Wait(ORC), Pass((RAT,)))) == [ANA, BEN, ORC]


def test_a_set_opponent_stays_until_its_bearer_attacks_another():
    game = Encounter().do(Pair((ANA,), ORC))
    exchange(game, RAT, ANA, 7)
    pairings = game.fight.pairings
    assert (pairings.opponents, pairings.pinned) == ({ANA: ORC, ORC: ANA, RAT: ANA}, {ANA})
    exchange(game, ANA, ORC, 7, 7)
    assert (game.fight.pairings.pinned, game.fight.pairings.both_roll(ORC, ANA)) == ({ANA}, True)
    exchange(game, ANA, RAT, 7)
    assert (game.fight.pairings.opponents[ANA], game.fight.pairings.pinned) == (RAT, set())
    exchange(game, ORC, ANA, 7)
    assert not game.fight.pairings.both_roll(ANA, ORC)
    assert game.do(Pair((ANA, BEN), None)).fight.pairings.opponents == {ORC: ANA, RAT: ANA}


def test_one_whose_maximum_is_1_can_be_healed():
    assert Encounter(orc={"health": 1}).do(Wound((ORC,), 1), Heal((ORC,), 1))[ORC].health == 1


def test_a_weapon_inflicts_when_it_strikes_back_but_not_on_the_fallen():
    game = Encounter(orc={"weapons": (Weapon("Fangs", inflicts="poison"),)}).do(Wound((BEN,), 19))
    for who in (ANA, BEN):
        exchange(game, who, ORC, 6)
    assert (game.conditions(ANA), game.conditions(BEN)) == (["poisoned"], [])


def test_an_attitude_that_is_only_confirmed_drops_no_pairing():
    game = Encounter().do(Pair((ANA,), ORC), Pair((RAT,), BEN), ChangeSide((RAT,), "Megas", "ally"))
    assert game.fight.pairings.opponents == {ANA: ORC, ORC: ANA}


def test_an_area_attack_that_wounds_nobody_looks_like_its_best_result():
    game = Encounter(orc={"score": 12}, rat={"armour": 9})
    assert exchange(game, ANA, ORC, 8, intent=AreaAttack(), others=(RAT,)).category == "held"
