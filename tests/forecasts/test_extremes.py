"""The largest figures that the tracker accepts, in each forecast."""

from itertools import product

import numpy as np
import pytest

from tracker.base.limits import HEALTH, STAT
from tracker.characters.gauges import Level
from tracker.forecasts.crowd import Arms, Borne, Crowd, Fighter
from tracker.forecasts.duel import Duel, Duellist, forecast
from tracker.forecasts.extended import forecast_test
from tracker.forecasts.fights.blows import ROLLS
from tracker.forecasts.fights.play import Fights
from tracker.forecasts.simulation import simulate
from tracker.rules.conditions import ConditionKind
from tracker.rules.house import HouseRules
from tracker.rules.odds import resolutions


def conditions(count, modifier, **options):
    return tuple(Borne(ConditionKind(f"C{n}", modifier, **options)) for n in range(count))


@pytest.mark.parametrize("count", [20, 2000])
@pytest.mark.parametrize("lasts", ["ended", "exchange"])
@pytest.mark.parametrize(("modifier", "wins"), [(STAT, [1, 0]), (-STAT, [0, 1])])
def test_many_conditions_decide_the_fight_at_once(count, lasts, modifier, wins):
    marked = Fighter(0, HEALTH, HEALTH, (Arms(10),), conditions=conditions(count, modifier, lasts=lasts))
    outlook = simulate(Crowd((marked, Fighter(1, HEALTH, HEALTH, (Arms(10),))), HouseRules(margin_factor=10)), 200)
    assert (outlook.wins, outlook.rounds) == (wins, [1])


@pytest.mark.parametrize("balance", [290, 302, 303, 304, 1980, 40_000, -303, -304, -1980, -40_000])
def test_a_blow_at_any_balance_is_the_engines(balance):
    for factor, weapon, least, both, shield in product(
        (0, 1, 10), (-STAT, STAT), (0, STAT), (False, True), (1, HEALTH)
    ):
        full = HEALTH + shield
        rules = HouseRules(margin_factor=factor, minimum_damage=least, penalties=False)
        pair = tuple(
            Fighter(
                side,
                HEALTH,
                HEALTH,
                (Arms(score, weapon),),
                (),
                -weapon,
                gauges=(Level("Field", shield, HEALTH, True),),
            )
            for side, score in enumerate((balance, 0))
        )
        fights = Fights(Crowd(pair, rules, ((0, 1),) if both else ()), len(ROLLS), 0)
        fights.exchange(0, np.ones(len(ROLLS), np.intp), np.arange(len(ROLLS)), np.arange(len(ROLLS)))
        expected = {
            tuple(
                min(max(full - rules.damage(n, weapon, -weapon), 0), HEALTH)
                for n in (each.reactive_margin, each.active_margin)
            )
            for each, _ in resolutions(balance, both)
        }
        assert set(zip(*fights.health.rows.tolist(), strict=True)) == expected


def test_one_who_cannot_wound_never_does_whatever_their_lead():
    harmless = Fighter(0, 10, 10, (Arms(10, wounds=False),), conditions=conditions(20, STAT))
    assert simulate(Crowd((harmless, Fighter(1, 10, 10, (Arms(10),)))), 50).unending == 1


@pytest.mark.parametrize("health", [10, HEALTH], ids=["exact", "simulated"])
@pytest.mark.parametrize("balance", [21 * STAT, -21 * STAT, 2000 * STAT])
def test_a_duel(health, balance):
    each = Duellist(health, health, STAT, -STAT, shield=health)
    rules = HouseRules(margin_factor=10, penalties=True, half_penalty=-STAT, quarter_penalty=-STAT)
    result = forecast(Duel(balance, each, each, True, rules))
    assert result[:4] == pytest.approx((1, 0, 0, 0) if balance > 0 else (0, 1, 0, 0))
    assert result.exchanges == pytest.approx(1)


@pytest.mark.parametrize("simultaneous", [False, True])
@pytest.mark.parametrize(("balance", "wins"), [(20 * STAT, 1), (-2000 * STAT, 0)])
def test_an_extended_test(simultaneous, balance, wins):
    for lead in (1 - STAT, 0, STAT - 1):
        assert forecast_test(balance, simultaneous, STAT, lead) == pytest.approx((wins, 1))
