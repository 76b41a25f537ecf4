"""How a duel to the end will go.

The work is done by generators that pause often, so that a window can spread it between key presses.
"""

import math
import random
from collections import defaultdict
from collections.abc import Generator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tracker.rules.house import HouseRules
from tracker.rules.odds import resolutions
from tracker.rules.record import Record

EXACT_STATES = 200 * 200
"""Up to this many pairs of health values, the answer is exact."""
_SAMPLES = 2_000


class Duellist(Record, frozen=True):
    health: int
    max_health: int
    weapon: int = 0
    armour: int = 0
    wounds: bool = True
    """False for one who only defends."""


class Duel(Record, frozen=True):
    balance: int
    """Before wound penalties."""
    active: Duellist
    reactive: Duellist
    simultaneous: bool = False
    rules: HouseRules = HouseRules()

    @property
    def exact(self) -> bool:
        return self.active.health * self.reactive.health <= EXACT_STATES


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


Work = Generator[None, None, Forecast]


def forecast(duel: Duel) -> Forecast:
    work = forecasting(duel)
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: Forecast = done.value
        return result


def forecasting(duel: Duel) -> Work:
    return _exact(duel) if duel.exact else _estimate(duel)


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
    """(lowest health, highest health, penalty) for each stretch of equal penalty, from the top."""
    tops = (
        {duellist.health, duellist.max_health // 2, duellist.max_health // 4} if rules.penalties else {duellist.health}
    )
    highs = sorted((top for top in tops if 0 < top <= duellist.health), reverse=True)
    lows = [high + 1 for high in highs[1:]] + [1]
    return [(low, high, rules.penalty(high, duellist.max_health)) for low, high in zip(lows, highs, strict=True)]


def _exact(duel: Duel) -> Work:
    """Carries probability forward from the present healths. Health only falls, so each state is met once.

    `rows[a][b]` is the chance of ever being at healths a and b; index 0 collects the fallen. Exchanges that
    hurt nobody leave the state alone, so they only count towards the length.
    """
    width = duel.reactive.health + 1
    rows = [[0.0] * width for _ in range(duel.active.health + 1)]
    rows[-1][-1] = 1.0
    stalemate = length = 0.0
    stages = _stages(duel.reactive, duel.rules)
    for lowest, highest, own_penalty in _stages(duel.active, duel.rules):
        tables = [(low, high, _blows(duel, own_penalty - penalty)) for low, high, penalty in stages]
        plans = [(*table, [(loss, p) for hurt, loss, p in table[2].outcomes if not hurt]) for table in tables]
        for health in range(highest, lowest - 1, -1):
            row = rows[health]
            for low, high, blows, unanswered in plans:
                for other in range(high, low - 1, -1):
                    if mass := row[other]:
                        for loss, chance in unanswered:
                            row[other - loss if other > loss else 0] += mass * chance
                    if other % 256 == 0:
                        yield
                visits = sum(row[low : high + 1])
                if not blows.chance:
                    stalemate += visits
                elif visits:
                    length += visits / blows.chance
                    for hurt, loss, chance in blows.outcomes:
                        if hurt:
                            _pour(row, low, high, rows[max(health - hurt, 0)], loss, chance)
                            yield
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


class _Walk:
    """Damage over many exchanges at one balance: drawn one by one, or many at once from a normal law."""

    def __init__(self, blows: Blows) -> None:
        self.chance, self.outcomes = blows
        self.cumulative = list(accumulate(each[2] for each in self.outcomes))
        self.most = [max([1, *(each[:2][side] for each in self.outcomes)]) for side in (0, 1)]
        x, y = (sum(each[side] * each[2] for each in self.outcomes) for side in (0, 1))
        self.mean = x, y
        self.spread = math.sqrt(sum((hurt - x) ** 2 * p for hurt, _, p in self.outcomes))
        covariance = sum((hurt - x) * (loss - y) * p for hurt, loss, p in self.outcomes)
        self.slope = covariance / self.spread if self.spread > 1e-9 else 0.0
        self.rest = math.sqrt(max(sum((loss - y) ** 2 * p for _, loss, p in self.outcomes) - self.slope**2, 0))

    def draw(self, count: int, dice: random.Random) -> tuple[int, int]:
        if count == 1:
            return dice.choices(self.outcomes, cum_weights=self.cumulative)[0][:2]
        root, first, second = math.sqrt(count), dice.gauss(), dice.gauss()
        hurt = count * self.mean[0] + root * self.spread * first
        return round(hurt), round(count * self.mean[1] + root * (self.slope * first + self.rest * second))


def _estimate(duel: Duel) -> Work:
    """Plays sample duels, leaping over stretches in which nobody can fall or change penalty. Always the same ones."""
    dice = random.Random(0)
    stages = [_stages(each, duel.rules) for each in (duel.active, duel.reactive)]
    walks = {own - other: _Walk(_blows(duel, own - other)) for *_, own in stages[0] for *_, other in stages[1]}
    ends, length = [0, 0, 0, 0], 0.0
    for _ in range(_SAMPLES):
        a, b = duel.active.health, duel.reactive.health
        while a > 0 and b > 0:
            (a_low, _, own), (b_low, _, other) = (
                next(stage for stage in stretches if stage[0] <= health)
                for stretches, health in zip(stages, (a, b), strict=True)
            )
            walk = walks[own - other]
            if not walk.chance:
                break
            room = min(
                (a - a_low) // walk.most[0] if walk.mean[0] else b, (b - b_low) // walk.most[1] if walk.mean[1] else a
            )
            count = room if room >= 6 else 1
            hurt, loss = walk.draw(count, dice)
            a, b, length = a - hurt, b - loss, length + count / walk.chance
        ends[3 if a > 0 and b > 0 else 0 if a > 0 else 1 if b > 0 else 2] += 1
        yield
    active, reactive, both, stalemate = (count / _SAMPLES for count in ends)
    return Forecast(active, reactive, both, stalemate, None if stalemate else length / _SAMPLES, exact=False)
