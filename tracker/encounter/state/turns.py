"""Whose turn it is, and against whom. All of it is house rule, and only ever a proposal.

The first three functions are the rules themselves. They take plain values here, and arrays in the simulation.
"""

from collections import Counter
from typing import Any

from tracker.base import limits
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight, pair_key
from tracker.rules.house import HouseRules


def has_turn(standing: Any, acted: Any) -> Any:
    return standing > acted


def target_rank(hidden: Any, fights_them: Any, opponents: Any) -> Any:
    """The foe with the lowest is taken: one in sight, then one who is fighting them, then the least crowded."""
    return (2 * hidden + 1 - fights_them) * (limits.COMBATANTS + 2) + opponents


def owes_exchange(pinned: Any, fought: Any, met_opponent: Any) -> Any:
    """One who spent their turn on someone else still meets the opponent that the GM set."""
    return (pinned & fought) > met_opponent


def order_of_play(fight: Fight, rules: HouseRules) -> list[Combatant]:
    """Those who arrived after the GM set an order come last."""
    everyone = list(fight.combatants.values())
    for code in reversed(rules.order_by):
        everyone.sort(key=lambda each: -each.sheet.characteristics.get(code, 0))
    if fight.order:
        places = {who: place for place, who in enumerate(fight.order)}
        everyone.sort(key=lambda each: places.get(each.id, len(places)))
    return everyone


def standing_opponent(fight: Fight, who: int) -> Combatant | None:
    opponent = fight.combatants.get(fight.opponents.get(who, 0))
    return opponent if opponent is not None and opponent.standing else None


def is_due(fight: Fight, combatant: Combatant) -> bool:
    """Whether they have yet to act. The hidden lie in wait until they are revealed or given an opponent."""
    if not has_turn(combatant.standing, combatant.id in fight.acted):
        return False
    return not combatant.hidden or standing_opponent(fight, combatant.id) is not None


def round_complete(fight: Fight) -> bool:
    return bool(fight.acted) and not any(is_due(fight, each) for each in fight.combatants.values())


def last_side_standing(fight: Fight) -> list[Combatant] | None:
    """The survivors, perhaps none, once every other side is out. None while the fight goes on."""
    standing = [each for each in fight.combatants.values() if each.standing]
    sides = {each.side for each in standing}
    if len(sides) > 1 or len({each.side for each in fight.combatants.values()}) < 2:
        return None
    return standing


def opponent_for(fight: Fight, combatant: Combatant, order: list[Combatant]) -> Combatant | None:
    """Their last opponent, else the standing foe in sight that the fewest are already fighting."""
    if opponent := standing_opponent(fight, combatant.id):
        return opponent
    side = combatant.side
    crowding = Counter(fight.opponents.get(each.id) for each in order if each.standing)
    return min(
        (each for each in order if each.standing and each.side != side),
        key=lambda foe: target_rank(foe.hidden, fight.opponents.get(foe.id) == combatant.id, crowding[foe.id]),
        default=None,
    )


def next_pair(fight: Fight, rules: HouseRules) -> tuple[Combatant, Combatant | None] | None:
    """The next in order who has yet to act, and their opponent. None once the round is complete."""
    order = order_of_play(fight, rules)
    active = next((each for each in order if is_due(fight, each)), None)
    return None if active is None else (active, opponent_for(fight, active, order))


def spare_pair(fight: Fight, rules: HouseRules) -> tuple[Combatant | None, Combatant | None]:
    """For one more exchange in a complete round: the last to act, or else the first standing."""
    order = [each for each in order_of_play(fight, rules) if each.standing]
    last = fight.last_exchange and fight.last_exchange.active.id
    active = min(order, key=lambda each: (each.id != last, each.hidden), default=None)
    return active, active and opponent_for(fight, active, order)


def next_pairing(fight: Fight, rules: HouseRules) -> tuple[Combatant, Combatant] | None:
    """The next exchange when the whole round is played: everyone due, then the GM's pairings not yet met."""
    order = order_of_play(fight, rules)
    for each in order:
        opponent = opponent_for(fight, each, order) if is_due(fight, each) else None
        if opponent and (not opponent.hidden or opponent is standing_opponent(fight, each.id)):
            return each, opponent
    fought = {who for pair in fight.met for who in pair}
    for each in order:
        opponent = standing_opponent(fight, each.id) if each.standing else None
        if opponent and owes_exchange(
            each.id in fight.pinned, each.id in fought, pair_key(each.id, opponent.id) in fight.met
        ):
            return each, opponent
    return None
