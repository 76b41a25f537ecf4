import math
import random
import statistics
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.support.play import FERNAND, LUCILE, SCHMURF, exchange, give, play_on
from tests.support.yardsticks import play_out
from tracker.base.progress import Cancelled
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.encounter import Named, Resumed
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.order import Pair
from tracker.encounter.actions.roster import Add, Recruit, Remove
from tracker.encounter.actions.rounds import NextRound, RoundStarted
from tracker.encounter.actions.sides import SetAttitude
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.forecasts.crowd import Arms, Borne, Crowd, Fighter, Outlook
from tracker.forecasts.duel import Duel, Duellist, forecast
from tracker.forecasts.lineup import kinds_of_foe, lineup, verdict, with_one_fewer
from tracker.forecasts.simulation import simulate
from tracker.rules.conditions import ConditionKind
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules

BOTH_OPTIONS = HouseRules(outnumbered=True, players_roll=True)


def fighter(camp, score, health, **others):
    return Fighter(camp, health, health, (Arms(score),), **others)


@pytest.mark.parametrize(("both_roll", "penalties"), [(False, False), (True, False), (True, True)])
def test_one_against_one_agrees_with_the_exact_duel(both_roll, penalties):
    rules = HouseRules(penalties=penalties)
    fighters = (Fighter(0, 9, 12, (Arms(10, 1),)), Fighter(1, 20, 20, (Arms(9, 2),), armour=1))
    outlooks = [simulate(Crowd(fighters, rules, ((0, 1),) * both_roll), 5_000, seed) for seed in range(40)]
    exact = forecast(Duel(1, Duellist(9, 12, 1, 0), Duellist(20, 20, 2, 1), both_roll, rules))
    # The stated error is a 95 % interval: it should hold the exact answer about 38 times in 40.
    assert sum(abs(each.wins[0] - exact.active) <= each.error(each.wins[0]) for each in outlooks) >= 35
    assert sum(abs(each.all_fall - exact.both) <= each.error(each.all_fall) for each in outlooks) >= 35
    lengths = [sum(n * chance for n, chance in enumerate(each.rounds, 1)) for each in outlooks]
    assert statistics.fmean(lengths) == pytest.approx(exact.exchanges, rel=0.005)


@pytest.mark.parametrize("rules", [HouseRules(), HouseRules(penalties=True, reacting_is_acting=False), BOTH_OPTIONS])
def test_a_crowd_agrees_with_the_real_engine(campaign, rules):
    campaign.change_rules(rules)
    campaign.add_character(Sheet("Brute", "Foes", score=12, health=12), 2)
    campaign.do(Pair((5,), LUCILE))
    campaign.do(give((FERNAND,), "Blessed", 2, 3))
    campaign.do(give((LUCILE,), "Cover", 1, scope="reactive"))
    exchange(campaign, LUCILE, SCHMURF, 9, 12)
    present, dice = lineup(campaign.timeline.fight, rules), random.Random(4)
    outlook, ends = simulate(present.crowd), [play_out(campaign.timeline, rules, dice) for _ in range(1200)]
    played = Outlook(len(ends), [], 0, 0, [], [], [])
    won = statistics.fmean(any(end.get(who).standing for who in (LUCILE, FERNAND)) for end in ends)
    assert 0.05 < won < 0.95
    assert abs(outlook.wins[present.heroes] - won) <= math.hypot(outlook.error(won), played.error(won))
    for each, chance in zip(present.combatants, outlook.falls, strict=True):
        # Eight comparisons, so a wider interval for each.
        assert abs(statistics.fmean(not end.get(each.id).standing for end in ends) - chance) <= 1.5 * played.error(
            chance
        )
    mean_rounds = sum(n * chance for n, chance in enumerate(outlook.rounds, 1))
    assert statistics.fmean(end.round for end in ends) == pytest.approx(mean_rounds, rel=0.03)


def test_a_fight_that_cannot_end_is_seen_within_three_rounds():
    outlook = simulate(Crowd((fighter(0, 9, 9, armour=20), fighter(1, 9, 9, armour=20))))
    assert (outlook.unending, len(outlook.rounds), verdict(outlook, 0)) == (1, 3, "unending")


@pytest.mark.parametrize(("foe", "word"), [(6, "easy"), (9, "fair"), (11, "deadly")])
def test_verdicts(foe, word):
    assert verdict(simulate(Crowd((fighter(0, 10, 10), fighter(1, foe, 10)))), 0) == word


def test_it_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        simulate(Crowd((fighter(0, 9, 9), fighter(1, 9, 9))), progress=cancel)


def sided(campaign, *members):
    """Each is a name, a side, its attitude, and a score."""
    campaign.do(Remove(tuple(campaign.timeline.fight.combatants)))
    for name, side, attitude, score in members:
        campaign.add_character(Sheet(name, side, name == "Hero", score=score, health=10))
        campaign.do(SetAttitude(side.casefold(), attitude))
    return lineup(campaign.timeline.fight, campaign.rules)


def test_allies_win_together_and_neutrals_are_left_out(campaign):
    present = sided(
        campaign,
        ("Merchant", "Town", "neutral", 30),
        ("Guard", "Militia", "ally", 2),
        ("Hero", "Megas", "ally", 20),
        ("Orc", "Orcs", "foe", 9),
        ("Imp", "Demons", "foe", 9),
    )
    outlook = simulate(present.crowd, 500)
    assert [present.side_names(camp) for camp in (present.heroes, 1)] == [["Megas", "Militia"], ["Orcs", "Demons"]]
    assert (outlook.wins, len(outlook.falls), present.foes_fight_each_other) == ([1, 0], 4, False)
    assert (outlook.falls[0] > 0.5, verdict(outlook, present.heroes)) == (True, "easy")
    assert list(kinds_of_foe(campaign.timeline.fight, present)) == ["Orc", "Imp"]


@pytest.mark.parametrize(("third", "camps"), [("ally", 2), ("wild", 3), ("neutral", 2)])
def test_two_sides_of_foes_fight_only_where_there_is_no_ally(campaign, third, camps):
    present = sided(campaign, ("Orc", "Orcs", "foe", 9), ("Imp", "Demons", "foe", 9), ("Elf", "Elves", third, 9))
    orc, imp, *_ = present.crowd.fighters
    assert (len(simulate(present.crowd, 10).wins), orc.camp == imp.camp) == (camps, third == "ally")


def test_there_is_no_forecast_without_two_foes(campaign):
    members = ("Hero", "Megas", "ally", 9), ("Guard", "Militia", "ally", 9), ("Merchant", "Town", "neutral", 9)
    assert sided(campaign, *members) is None


def test_poison_ends_a_fight_that_no_blow_could():
    poisoned = fighter(0, 9, 12, armour=20, conditions=(Borne(ConditionKind("Poison", change=-1)),))
    outlook = simulate(Crowd((poisoned, fighter(1, 9, 9, armour=20))), 10)
    assert (outlook.wins, outlook.rounds) == ([0, 1], [0] * 11 + [1])


def chances_with_one_fewer(fight, rules):
    present = lineup(fight, rules)
    fewer = [lineup(with_one_fewer(fight, foe), rules) for foe in kinds_of_foe(fight, present).values()]
    return [simulate(each.crowd, 1000).wins[each.heroes] for each in (present, *fewer) if each]


@settings(max_examples=60, derandomize=True)
@given(st.data())
def test_one_foe_fewer_is_never_much_harder_in_mid_fight(data):
    timeline, rules = Timeline(numbered([Named("Fight"), RoundStarted(1)])), HouseRules()
    sides = ["Heroes", "Foes", *data.draw(st.lists(st.sampled_from(["Heroes", "Foes"]), min_size=1, max_size=4))]
    for place, side in enumerate(sides):
        score, most = data.draw(st.integers(8, 12)), data.draw(st.integers(8, 25))
        play_on(timeline, Add((Recruit(Sheet(f"{side} {place}", side, side == "Heroes", score=score, health=most)),)))
    timeline.splice(0, numbered([Resumed(1)], after=timeline.events[-1].id))
    ids = st.sampled_from([*timeline.fight.combatants])
    for active, reactive, roll in data.draw(st.lists(st.tuples(ids, ids, st.integers(2, 12)), max_size=6)):
        if sides[active - 1] != sides[reactive - 1]:
            with suppress(Refusal):
                play_on(timeline, Resolve(active, reactive, Roll(roll)))
    assume(present := lineup(timeline.fight, rules))
    assert not present.foes_fight_each_other
    as_it_stands, *fewer = chances_with_one_fewer(timeline.fight, rules)
    assert all(chance > as_it_stands - 0.15 for chance in fewer)


def test_one_foe_fewer_is_harder_when_he_was_fighting_another_and_the_forecast_knows(campaign):
    campaign.do(Remove(tuple(campaign.timeline.fight.combatants)))
    for name, side, score, most in (
        ("Hero", "Heroes", 11, 22),
        ("Imp", "Demons", 9, 9),
        ("Ogre", "Ogres", 11, 23),
        ("Fiend", "Demons", 11, 25),
    ):
        campaign.add_character(Sheet(name, side, name == "Hero", score=score, health=most))
    campaign.do(SetAttitude("ogres", "wild"))
    exchange(campaign, 7, 9, 7)
    campaign.do(NextRound())
    as_it_stands, *fewer = chances_with_one_fewer(campaign.timeline.fight, campaign.rules)
    assert min(fewer) < as_it_stands - 0.2, (fewer, as_it_stands)
    assert lineup(campaign.timeline.fight, campaign.rules).foes_fight_each_other
