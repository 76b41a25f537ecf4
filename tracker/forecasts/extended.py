"""The exact chance of winning an extended test, and its mean length."""

from functools import lru_cache
from typing import NamedTuple

from tracker.encounter.state.fight import Fight
from tracker.encounter.state.setup import Setup
from tracker.rules.house import HouseRules
from tracker.rules.odds import resolutions


class TestForecast(NamedTuple):
    wins: float
    exchanges: float


def forecast_test(balance: int, simultaneous: bool, goal: int, lead: int) -> TestForecast:
    """For the side that has this balance and this lead."""
    if abs(lead) >= goal:
        return TestForecast(1.0 if lead > 0 else 0.0, 0)
    return _solved(balance, simultaneous, goal)[lead + goal - 1]


@lru_cache(maxsize=64)
def _solved(balance: int, simultaneous: bool, goal: int) -> list[TestForecast]:
    """For each lead from 1 - goal to goal - 1: a linear system, whose diagonal dominates, so it needs no pivoting."""
    size = 2 * goal - 1
    rows = [[0.0] * size + [0.0, 1.0] for _ in range(size)]
    for result, chance in resolutions(balance, simultaneous):
        step, share = result.active_margin - result.reactive_margin, float(chance)
        for place, row in enumerate(rows):
            row[place] += share
            if place + step >= size:
                row[size] += share
            elif place + step >= 0:
                row[place + step] -= share
    for place, pivot in enumerate(rows):
        for row in rows[place + 1 :]:
            if factor := row[place] / pivot[place]:
                row[place:] = [own - factor * other for own, other in zip(row[place:], pivot[place:], strict=True)]
    solved: list[TestForecast] = []
    for place, row in reversed(list(enumerate(rows))):
        known = list(zip(row[place + 1 : size], solved, strict=True))
        wins, length = ((row[size + n] - sum(factor * each[n] for factor, each in known)) / row[place] for n in (0, 1))
        solved.insert(0, TestForecast(min(max(wins, 0), 1), length))
    return solved


def forecast_setup(setup: Setup, fight: Fight, rules: HouseRules) -> TestForecast | None:
    """For its active, if it is a step of an extended test. What counts for one exchange only is left out."""
    extension = setup.intent.extension
    if extension is None or setup.active is None or setup.reactive is None:
        return None
    if any(who not in fight.combatants for who in (setup.active, *setup.targets)):
        return None
    own, other = (setup.participant(each, fight, rules).lasting_score for each in (setup.active, setup.reactive))
    test = fight.extended_tests.get(extension.key)
    return forecast_test(own - other, setup.simultaneous, extension.goal, test.total * extension.sign if test else 0)
