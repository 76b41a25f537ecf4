"""How a duel to the end will go: exactly, or by simulation where that would take too long."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tracker.base.progress import Work, finish
from tracker.base.record import Record
from tracker.rules.house import HouseRules
from tracker.rules.odds import resolutions

EXACT_STATES = 200 * 200
"""Up to this many pairs of health values, the answer is exact."""
_SAMPLES = 2_000
_BATCH = 400
"""Duels simulated between two pauses."""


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


_Wounding = tuple[int, int, float, slice | None, range]
"""One of those outcomes, then the reactive's healths at which it fells them, and those at which it does not."""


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
        plans = [(low, high, blows, *_moves(blows, low, high)) for low, high, blows in tables]
        for health in range(highest, lowest - 1, -1):
            row, share = rows[health], 1 - health / duel.active.reserve
            for low, high, blows, unanswered, wounding in plans:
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
                    for hurt, loss, chance, felled, spared in wounding:
                        lower = rows[health - hurt if health > hurt else 0]
                        if felled:
                            lower[0] += chance * sum(row[felled])
                        for other in spared:
                            lower[other - loss] += chance * row[other]
                        yield share
    wins = sum(row[0] for row in rows[1:])
    losses, both = sum(rows[0][1:]), rows[0][0]
    total = wins + losses + both + stalemate
    return Forecast(wins / total, losses / total, both / total, stalemate / total, None if stalemate else length)


def _moves(blows: Blows, low: int, high: int) -> tuple[list[tuple[int, float]], list[_Wounding]]:
    """For one stage of the reactive: the blows that leave the active unhurt, and the others."""
    unanswered, wounding = [], []
    for hurt, loss, chance in blows.outcomes:
        if hurt:
            felled = slice(low, min(loss, high) + 1) if loss >= low else None
            wounding.append((hurt, loss, chance, felled, range(max(low, loss + 1), high + 1)))
        else:
            unanswered.append((loss, chance))
    return unanswered, wounding


def _simulated(duel: Duel) -> Work[Forecast]:
    """Seeded, so the same duel always gets the same answer.

    Chances only change with a penalty, so the order of the blows within a stage does not matter. Each draw deals as
    many as can fall before either side could leave its stage.
    """
    import numpy as np

    dice, length = np.random.default_rng(0), 0.0
    reserves = np.tile((duel.active.reserve, duel.reactive.reserve), (_SAMPLES, 1))
    stages = list(product(_stages(duel.active, duel.rules), _stages(duel.reactive, duel.rules)))
    for done, pair in enumerate(stages):
        lows, highs, penalties = zip(*pair, strict=True)
        blows = _blows(duel, penalties[0] - penalties[1])
        if not blows.chance:
            continue
        damage, chances = np.array([each[:2] for each in blows.outcomes]), [each[2] for each in blows.outcomes]
        heaviest = damage.max(axis=0)
        exposed = heaviest > 0
        while (batch := np.flatnonzero(((lows <= reserves) & (reserves <= highs)).all(axis=1))[:_BATCH]).size:
            counts = ((reserves[batch] - lows)[:, exposed] // heaviest[exposed]).min(axis=1) + 1
            reserves[batch] -= dice.multinomial(counts, chances) @ damage
            length += int(counts.sum()) / blows.chance
            yield done / len(stages)
    active, reactive = (reserves > 0).T
    ends = active & ~reactive, reactive & ~active, ~active & ~reactive, active & reactive
    wins, losses, both, stalemate = (float(each.mean()) for each in ends)
    return Forecast(wins, losses, both, stalemate, None if stalemate else length / _SAMPLES, exact=False)
