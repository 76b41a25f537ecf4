from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.support.play import refused
from tracker.rules.house import HouseRules, check_rules
from tracker.rules.odds import odds
from tracker.rules.opposition import Resolution, quality, resolve, threshold

TOTALS = [first + second for first, second in product(range(1, 7), repeat=2)]


def test_the_books_example():
    assert (threshold(3), threshold(-3)) == (4, 10)
    assert resolve(3, 9, 12) == Resolution("both", 5, 2)


@pytest.mark.parametrize(
    ("balance", "one_roll", "simultaneous"),
    [
        (-5, "0 1/36 35/36", "0 0 1/36 35/36"),
        (0, "5/12 1/6 5/12", "35/144 25/144 49/144 35/144"),
        (3, "5/6 1/12 1/12", "55/72 5/72 11/72 1/72"),
        (6, "1 0 0", "1 0 0 0"),
    ],
)
def test_the_odds_table(balance, one_roll, simultaneous):
    assert [str(odds(balance)[each]) for each in ("active", "tie", "reactive")] == one_roll.split()
    assert [str(odds(balance, True)[each]) for each in ("active", "both", "tie", "reactive")] == simultaneous.split()


@pytest.mark.parametrize("balance", range(-15, 16))
def test_every_roll_against_brute_force(balance):
    single, double = Counter(), Counter()
    for roll in TOTALS:
        lead = roll + balance - 7
        outcome = "active" if lead > 0 else "reactive" if lead < 0 else "tie"
        assert resolve(balance, roll) == Resolution(outcome, max(lead, 0), max(-lead, 0))
        single[outcome] += Fraction(1, 36)
        for reply in TOTALS:
            other = reply - balance - 7
            outcome = [["tie", "reactive"], ["active", "both"]][lead > 0][other > 0]
            assert resolve(balance, roll, reply) == Resolution(outcome, max(lead, 0), max(other, 0))
            double[outcome] += Fraction(1, 1296)
    assert (+Counter(odds(balance)), +Counter(odds(balance, True))) == (single, double)


def test_quality_of_margins():
    assert [quality(margin) for margin in (1, 3, 4, 8, 9, 13, 14, -3, -14)] == [0, 0, 1, 1, 2, 2, 3, 0, 3]


def test_a_named_difficulty_gives_the_books_margin():
    assert resolve(11 - HouseRules().difficulty("hard"), 8) == Resolution("reactive", 0, 1)


def test_house_defaults():
    rules = HouseRules()
    assert [rules.damage(5, 2, 1), rules.damage(1, 0, 4), rules.damage(0, 9, 0)] == [6, 0, 0]
    assert [rules.max_health(20, {"constitution": 6}), rules.max_health(None, {"constitution": 6})] == [20, 18]
    assert [rules.max_health(None, {}), rules.max_health(None, {"constitution": -3})] == [15, 1]
    assert [rules.wound_name(damage) for damage in (3, 4, 9, 14)] == ["light", "serious", "critical", "devastating"]
    assert rules.penalty(1, 20) == 0
    assert [HouseRules(penalties=True).penalty(health, 20) for health in (11, 10, 6, 5)] == [0, -1, -1, -2]


def test_no_house_rule_lets_a_tie_wound():
    assert HouseRules(minimum_damage=3, margin_factor=0).damage(0, 9, 0) == 0


def test_wound_names_must_rise():
    with refused("wound_steps"):
        check_rules(HouseRules(wound_steps=(9, 4, 14)))
