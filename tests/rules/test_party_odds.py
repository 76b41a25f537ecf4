"""The odds of a party, against enumeration."""

from fractions import Fraction
from itertools import product
from math import comb, prod

from hypothesis import given
from hypothesis import strategies as st

from tracker.rules.dice import WAYS
from tracker.rules.odds import party_odds
from tracker.rules.opposition import resolve


def enumerated(balances):
    ways = [0] * (len(balances) + 1)
    for totals in product(WAYS, repeat=len(balances)):
        successes = sum(resolve(*each).outcome == "active" for each in zip(balances, totals, strict=True))
        ways[successes] += prod(WAYS[total] for total in totals)
    wanted = (lambda n: n == len(balances), lambda n: 2 * n > len(balances), lambda n: n > 0)
    return tuple(Fraction(sum(w for n, w in enumerate(ways) if suits(n)), sum(ways)) for suits in wanted)


def test_four_heroes_against_every_fall_of_their_dice():
    assert party_odds([-2, 0, 0, 3]) == enumerated([-2, 0, 0, 3])


@given(st.lists(st.integers(-7, 7), min_size=1, max_size=3))
def test_a_small_party_against_every_fall_of_their_dice(balances):
    assert party_odds(balances) == enumerated(balances)


@given(st.lists(st.integers(-7, 7), min_size=1, max_size=40))
def test_a_large_party_against_adding_one_member_at_a_time(balances):
    chances = [Fraction(1)]
    for balance in balances:
        wins = Fraction(sum(n for total, n in WAYS.items() if total > 7 - balance), 36)
        chances = [same * (1 - wins) + fewer * wins for same, fewer in zip([*chances, 0], [0, *chances], strict=True)]
    assert party_odds(balances) == (chances[-1], sum(chances[len(balances) // 2 + 1 :]), 1 - chances[0])


def test_five_hundred_alike_follow_the_binomial_law():
    most = sum(comb(500, n) * 15**n * 21 ** (500 - n) for n in range(251, 501))
    assert party_odds([0] * 500).most == Fraction(most, 36**500)
