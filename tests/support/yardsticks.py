"""Slow, plain ways to the forecasts' answers, for the tests and the benchmarks."""

import icepool

from tracker.encounter.actions.command import Situation
from tracker.encounter.actions.exchanges import rolled
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.state import turns
from tracker.encounter.state.sides import last_side_standing


def icepool_duel(balance, healths, weapons=(0, 0), armours=(0, 0), simultaneous=False, penalties=False):
    """(active wins, reactive wins, both fall), from the rules as written and without the engine."""
    dice = 2 @ icepool.d6

    def penalty(health, most):
        return 0 if not penalties or health > most / 2 else -1 if health > most / 4 else -2

    def step(first, second):
        if not first or not second:
            return first, second
        edge = balance + penalty(first, healths[0]) - penalty(second, healths[1])

        def after(given, taken):
            hurt = max(taken + weapons[1] - armours[0], 0) if taken > 0 else 0
            dealt = max(given + weapons[0] - armours[1], 0) if given > 0 else 0
            return max(first - hurt, 0), max(second - dealt, 0)

        if simultaneous:
            return icepool.map(lambda own, other: after(own - 7 + edge, other - 7 - edge), dice, dice)
        return dice.map(lambda roll: after(roll - 7 + edge, 7 - edge - roll))

    end = icepool.Die([tuple(healths)]).map(step, star=True, repeat="inf")
    kinds = end.map(lambda first, second: 0 if first else 1 if second else 2, star=True)
    return tuple(float(kinds.probability(kind)) for kind in range(3))


def after(command, fight, timeline, rules):
    """Changes that fight, and no timeline."""
    for event in command.decide(Situation(fight, timeline, rules, {}, conditions=rules.conditions)):
        event.as_played(fight).apply(fight)
    return fight


def play_out(timeline, rules, dice):
    """One whole fight through the real commands, as "Play the round" does it. Returns the fight at its end."""
    fight = timeline.fight.copy()
    while last_side_standing(fight) is None:
        turn = turns.next_played_turn(fight, rules)
        after(rolled(turn, fight, rules, dice.randint) if turn else NextRound(), fight, timeline, rules)
    return fight


def icepool_extended_test(balance, simultaneous, goal, lead):
    """The chance of winning, and the mean length, from the rules as written."""
    dice = 2 @ icepool.d6
    if simultaneous:
        step = icepool.map(lambda own, other: max(own - 7 + balance, 0) - max(other - 7 - balance, 0), dice, dice)
    else:
        step = dice - 7 + balance

    def go_on(total):
        return total if abs(total) >= goal else (total + step).clip(-goal, goal)

    start, length = icepool.Die([lead]), 0
    wins = start.map(go_on, repeat="inf").probability(goal)
    while (going := 1 - start.probability(goal) - start.probability(-goal)) > 1e-7:
        start, length = start.map(go_on), length + going
    return float(wins), float(length)
