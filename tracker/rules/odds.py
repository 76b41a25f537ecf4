"""Exact chances of an exchange."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from tracker.rules.dice import WAYS
from tracker.rules.opposition import OUTCOMES, Outcome, Resolution, resolve


@lru_cache(maxsize=512)
def resolutions(balance: int, simultaneous: bool) -> tuple[tuple[Resolution, Fraction], ...]:
    """Every distinct way that the exchange can end, with its chance."""
    replies: dict[int, int] | dict[None, int] = WAYS if simultaneous else {None: 36}
    counts: Counter[Resolution] = Counter()
    for active_roll, active_ways in WAYS.items():
        for reactive_roll, reactive_ways in replies.items():
            counts[resolve(balance, active_roll, reactive_roll)] += active_ways * reactive_ways
    return tuple((resolution, Fraction(ways, 36 * 36)) for resolution, ways in counts.items())


def odds(balance: int, simultaneous: bool = False) -> dict[Outcome, Fraction]:
    chances = dict.fromkeys(OUTCOMES, Fraction(0))
    for resolution, chance in resolutions(balance, simultaneous):
        chances[resolution.outcome] += chance
    return chances
