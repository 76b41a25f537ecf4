"""Exact chances of an exchange, and of a party test."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from tracker.rules.dice import WAYS
from tracker.rules.opposition import OUTCOMES, Outcome, Resolution, resolve, threshold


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


class PartyOdds(NamedTuple):
    everyone: Fraction
    most: Fraction
    """More than half."""
    anyone: Fraction


def party_odds(balances: Sequence[int]) -> PartyOdds:
    """Of succeeding, where each rolls once with their own balance. A tie is no success."""
    members = Counter(sum(n for total, n in WAYS.items() if total > threshold(each)) for each in balances)
    certain, _ = members.pop(36, 0), members.pop(0, 0)
    ways, out_of = [0] * certain + _ways_to_succeed(members), 36 ** members.total()
    least = (len(balances), len(balances) // 2 + 1, 1)
    return PartyOdds(*(Fraction(sum(ways[each:]), out_of) for each in least))


def _ways_to_succeed(members: Counter[int]) -> list[int]:
    """For each number of successes. `members` counts those who have so many ways in 36 to succeed.

    These are the coefficients of P = Π (36 - w + w·x)^n. With Q = Π (36 - w + w·x), there is an R such that Q·P' = R·P.
    Both have ten terms at most, so each coefficient follows from the ten before, however large the party.
    """
    q, r = [1], [0]
    for ways, count in members.items():
        r = [own + count * ways * other for own, other in zip(_times(r, ways), [*q, 0], strict=True)]
        q = _times(q, ways)
    found = [prod((36 - ways) ** count for ways, count in members.items())]
    for k in range(members.total()):
        earlier = range(min(len(q) - 1, k + 1))
        found.append(sum((r[j] - (k - j) * q[j + 1]) * found[k - j] for j in earlier) // (q[0] * (k + 1)))
    return found


def _times(polynomial: list[int], ways: int) -> list[int]:
    return [(36 - ways) * own + ways * lower for own, lower in zip([*polynomial, 0], [0, *polynomial], strict=True)]
