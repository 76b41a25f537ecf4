"""How a duel to the end will go: exactly, or from the crowd's simulation where that would take too long."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.progress import Work, finish
from tracker.base.record import Record
from tracker.forecasts.crowd import Crowd, Fighter
from tracker.rules.house import HouseRules
from tracker.rules.odds import resolutions

EXACT_STATES = 200 * 200
"""Up to this many pairs of health values, the answer is exact."""
_SAMPLES = 2_000
_MOST_EXCHANGES = 100 * limits.HEALTH
"""More than any duel that can end needs: the rarest blow lands once in 36."""


class Duellist(Record, frozen=True):
    health: int
    max_health: int
    weapon: int = 0
    armour: int = 0
    wounds: bool = True
    """False for one who only defends."""
    shield: int = 0

    @property
    def reserve(self) -> int:
        """The damage that puts them out."""
        return self.health + self.shield


class Duel(Record, frozen=True):
    balance: int
    """Before wound penalties."""
    active: Duellist
    reactive: Duellist
    simultaneous: bool = False
    rules: HouseRules = HouseRules()

    @property
    def exact(self) -> bool:
        return self.active.reserve * self.reactive.reserve <= EXACT_STATES


class Forecast(NamedTuple):
    active: float
    reactive: float
    both: float
    stalemate: float
    exchanges: float | None
    """The mean length, ties included. None if the duel may never end."""
    exact: bool = True


class Blows(NamedTuple):
    """The exchanges in which someone is hurt."""

    chance: float
    outcomes: tuple[tuple[int, int, float], ...]
    """Damage to the active, damage to the reactive, and its chance given that someone is hurt."""


def forecast(duel: Duel) -> Forecast:
    return finish(forecasting(duel))


def forecasting(duel: Duel) -> Work[Forecast]:
    return _exact(duel) if duel.exact else _simulated(duel)


@lru_cache(maxsize=256)
def _blows(duel: Duel, shift: int) -> Blows:
    active, reactive, damage = duel.active, duel.reactive, duel.rules.damage
    ways: defaultdict[tuple[int, int], int] = defaultdict(int)
    for result, chance in resolutions(duel.balance + shift, duel.simultaneous):
        to_active = damage(result.reactive_margin, reactive.weapon, active.armour) if reactive.wounds else 0
        to_reactive = damage(result.active_margin, active.weapon, reactive.armour) if active.wounds else 0
        if to_active or to_reactive:
            ways[to_active, to_reactive] += chance.numerator * (1296 // chance.denominator)
    total = sum(ways.values())
    return Blows(total / 1296, tuple((*pair, count / total) for pair, count in ways.items()))


def _stages(duellist: Duellist, rules: HouseRules) -> list[tuple[int, int, int]]:
    """(lowest reserve, highest reserve, penalty) for each stretch of equal penalty, from the top."""
    tops = (
        {duellist.health, duellist.max_health // 2, duellist.max_health // 4} if rules.penalties else {duellist.health}
    )
    highs = sorted((top for top in tops if 0 < top <= duellist.health), reverse=True)
    lows, penalties = [high + 1 for high in highs[1:]] + [1], [rules.penalty(n, duellist.max_health) for n in highs]
    return list(zip(lows, [duellist.reserve, *highs[1:]], penalties, strict=True))


def _exact(duel: Duel) -> Work[Forecast]:
    """Carries probability forward from the present healths. Health only falls, so each state is met once.

    `rows[a][b]` is the chance of ever being at healths a and b; index 0 collects the fallen. Exchanges that
    hurt nobody leave the state alone, so they only count towards the length.
    """
    width = duel.reactive.reserve + 1
    rows = [[0.0] * width for _ in range(duel.active.reserve + 1)]
    rows[-1][-1] = 1.0
    stalemate = length = 0.0
    stages = _stages(duel.reactive, duel.rules)
    for lowest, highest, own_penalty in _stages(duel.active, duel.rules):
        tables = [(low, high, _blows(duel, own_penalty - penalty)) for low, high, penalty in stages]
        plans = [(*table, [(loss, p) for hurt, loss, p in table[2].outcomes if not hurt]) for table in tables]
        for health in range(highest, lowest - 1, -1):
            row, share = rows[health], 1 - health / duel.active.reserve
            for low, high, blows, unanswered in plans:
                for other in range(high, low - 1, -1):
                    if mass := row[other]:
                        for loss, chance in unanswered:
                            row[other - loss if other > loss else 0] += mass * chance
                    if other % 256 == 0:
                        yield share
                visits = sum(row[low : high + 1])
                if not blows.chance:
                    stalemate += visits
                elif visits:
                    length += visits / blows.chance
                    for hurt, loss, chance in blows.outcomes:
                        if hurt:
                            _pour(row, low, high, rows[max(health - hurt, 0)], loss, chance)
                            yield share
    wins = sum(row[0] for row in rows[1:])
    losses, both = sum(rows[0][1:]), rows[0][0]
    total = wins + losses + both + stalemate
    return Forecast(wins / total, losses / total, both / total, stalemate / total, None if stalemate else length)


def _pour(source: list[float], low: int, high: int, target: list[float], loss: int, chance: float) -> None:
    """Move a share of one stretch of a row into a lower row, `loss` places down."""
    survive = max(low, loss + 1)
    if survive > low:
        target[0] += chance * sum(source[low : min(survive, high + 1)])
    if survive <= high:
        span = slice(survive - loss, high + 1 - loss)
        target[span] = [had + chance * mass for had, mass in zip(target[span], source[survive : high + 1], strict=True)]


def _simulated(duel: Duel) -> Work[Forecast]:
    from tracker.forecasts.simulation import simulating  # It loads NumPy.

    fighters = (
        Fighter(
            side,
            score,
            each.health,
            each.max_health,
            each.weapon,
            each.armour,
            each.wounds,
            1 - side,
            shield=each.shield,
        )
        for side, (score, each) in enumerate(((duel.balance, duel.active), (0, duel.reactive)))
    )
    rules = replace(duel.rules, reacting_is_acting=True)  # So that a round is one exchange.
    crowd = Crowd(tuple(fighters), rules, ((0, 1),) * duel.simultaneous)
    outlook = yield from simulating(crowd, _SAMPLES, most_rounds=_MOST_EXCHANGES)
    length = None if outlook.unending else sum(n * chance for n, chance in enumerate(outlook.rounds, 1))
    return Forecast(outlook.wins[0], outlook.wins[1], outlook.all_fall, outlook.unending, length, exact=False)
