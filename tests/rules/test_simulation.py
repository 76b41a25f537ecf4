import math
import random
import statistics

import pytest

from tests.support.play import FERNAND, LUCILE, SCHMURF, exchange
from tests.support.yardsticks import play_out
from tracker.encounter.commands.health import GiveCondition
from tracker.encounter.commands.roster import Pair
from tracker.encounter.forecast import lineup, verdict
from tracker.encounter.sheet import Sheet
from tracker.rules.crowd import Crowd, Fighter, Outlook
from tracker.rules.duel import Duel, Duellist, forecast
from tracker.rules.house import HouseRules
from tracker.rules.progress import Cancelled
from tracker.rules.simulation import simulate


@pytest.mark.parametrize(("both_roll", "penalties"), [(False, False), (True, False), (True, True)])
def test_one_against_one_agrees_with_the_exact_duel(both_roll, penalties):
    rules = HouseRules(penalties=penalties)
    fighters = (Fighter(0, 10, 9, 12, 1, 0), Fighter(1, 9, 20, 20, 2, 1))
    outlooks = [simulate(Crowd(fighters, rules, ((0, 1),) * both_roll), 5_000, seed) for seed in range(40)]
    exact = forecast(Duel(1, Duellist(9, 12, 1, 0), Duellist(20, 20, 2, 1), both_roll, rules))
    # The stated error is a 95 % interval: it should hold the exact answer about 38 times in 40.
    assert sum(abs(each.wins[0] - exact.active) <= each.error(each.wins[0]) for each in outlooks) >= 35
    assert sum(abs(each.all_fall - exact.both) <= each.error(each.all_fall) for each in outlooks) >= 35
    lengths = [sum(n * chance for n, chance in enumerate(each.rounds, 1)) for each in outlooks]
    assert statistics.fmean(lengths) == pytest.approx(exact.exchanges, rel=0.005)


@pytest.mark.parametrize("rules", [HouseRules(), HouseRules(penalties=True, reacting_is_acting=False)])
def test_a_crowd_agrees_with_the_real_engine(campaign, rules):
    campaign.change_rules(rules)
    campaign.add_character(Sheet("Brute", "Foes", score=12, health=12), 2)
    campaign.do(Pair((5,), LUCILE))
    campaign.do(GiveCondition((FERNAND,), "Blessed", 2, 3))
    exchange(campaign, LUCILE, SCHMURF, 9, 12)
    present, dice = lineup(campaign.timeline.fight, rules), random.Random(3)
    outlook, ends = simulate(present.crowd), [play_out(campaign.timeline, rules, dice) for _ in range(1200)]
    played = Outlook(len(ends), [], 0, 0, [], [], [])
    won = statistics.fmean(any(end.get(who).standing for who in (LUCILE, FERNAND)) for end in ends)
    assert 0.1 < won < 0.9
    assert abs(outlook.wins[present.heroes] - won) <= math.hypot(outlook.error(won), played.error(won))
    for each, chance in zip(present.combatants, outlook.falls, strict=True):
        # Eight comparisons, so a wider interval for each.
        assert abs(statistics.fmean(not end.get(each.id).standing for end in ends) - chance) <= 1.5 * played.error(
            chance
        )
    mean_rounds = sum(n * chance for n, chance in enumerate(outlook.rounds, 1))
    assert statistics.fmean(end.round for end in ends) == pytest.approx(mean_rounds, rel=0.03)


def test_a_fight_that_cannot_end_is_seen_within_three_rounds():
    outlook = simulate(Crowd((Fighter(0, 9, 9, 9, armour=20), Fighter(1, 9, 9, 9, armour=20))))
    assert (outlook.unending, len(outlook.rounds), verdict(outlook, 0)) == (1, 3, "unending")


@pytest.mark.parametrize(("foe", "word"), [(6, "easy"), (9, "fair"), (11, "deadly")])
def test_verdicts(foe, word):
    assert verdict(simulate(Crowd((Fighter(0, 10, 10, 10), Fighter(1, foe, 10, 10)))), 0) == word


def test_it_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        simulate(Crowd((Fighter(0, 9, 9, 9), Fighter(1, 9, 9, 9))), progress=cancel)
