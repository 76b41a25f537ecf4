"""The exact chance of winning an extended test, and its mean length."""

from functools import lru_cache
from typing import NamedTuple

from tracker.encounter.state.exchange import Participant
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
    """For its active, if it is a step of an extended test.

    What ends with this exchange, a turn or this round counts once. Any other condition is taken to last.
    """
    extension = setup.intent.extension
    if extension is None or setup.active is None or setup.reactive is None:
        return None
    if any(who not in fight.combatants for who in (setup.active, *setup.targets)):
        return None
    own, other = (setup.participant(each, fight, rules) for each in (setup.active, setup.reactive))
    later = _later_score(own, fight) - _later_score(other, fight)
    test = fight.extended_tests.get(extension.key)
    lead = test.total * extension.sign if test else 0
    if later == own.score - other.score or abs(lead) >= extension.goal:
        return forecast_test(later, setup.simultaneous, extension.goal, lead)
    wins, length = 0.0, 1.0
    for result, chance in resolutions(own.score - other.score, setup.simultaneous):
        then = forecast_test(
            later, setup.simultaneous, extension.goal, lead + result.active_margin - result.reactive_margin
        )
        wins, length = wins + chance * then.wins, length + chance * then.exchanges
    return TestForecast(min(wins, 1), length)


def _later_score(participant: Participant, fight: Fight) -> int:
    borne = () if participant.id is None else fight.combatants[participant.id].conditions
    ending = {each.name for each in borne if each.remaining(fight.round).lasts in ("exchange", "turn", 1)}
    return participant.score - sum(each.modifier for each in participant.conditions if each.name in ending)
