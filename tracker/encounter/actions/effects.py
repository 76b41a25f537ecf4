"""What a settled exchange does to the fight."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.characters.gauges import capacity
from tracker.encounter.actions.conditions import with_condition
from tracker.encounter.state import hosts
from tracker.encounter.state.combatant import Condition
from tracker.encounter.state.exchange import Exchange, ExtendedTest, Participant, difficulty_of
from tracker.encounter.state.fight import Fight, PairOptions, pair_key
from tracker.rules.house import HELPED
from tracker.rules.traits import TOTAL


def points_left(fight: Fight, exchange: Exchange, who: int | None) -> int:
    """In the gauge that a test costs."""
    if who is None:
        return 0
    bearer, gauge = fight.bearer(who, exchange.intent.gauge), exchange.intent.gauge
    return max(capacity(bearer.sheet, gauge, exchange.rules) - bearer.spent.get(gauge, 0), 0)


def play_out(fight: Fight, exchange: Exchange) -> None:
    active, reactive = exchange.active, exchange.reactive
    starter, other = (reactive, active) if exchange.intent.turned else (active, reactive)
    assert starter.id is not None
    for who in (starter.id, other.id):
        if who is not None and fight.combatants[who].host:  # A correction has undone the fall that put them out.
            hosts.part(fight, who)
    fight.acted.add(starter.id)
    if exchange.engages or exchange.intent.area:
        fight.met.add(pair_key(starter.id, other.id))
    if other.id is not None:
        if exchange.rules.reacting_is_acting:
            fight.acted.add(other.id)
        if exchange.intent.purpose == "attack" and starter.id not in (attackers := fight.attackers.get(other.id, ())):
            fight.attackers[other.id] = (*attackers, starter.id)
        if exchange.engages:
            _engage(fight, exchange, starter.id, other.id)
        _bear(fight, exchange, other, starter)
    _bear(fight, exchange, starter, other)


def _bear(fight: Fight, exchange: Exchange, side: Participant, opposed: Participant) -> None:
    """What the exchange does to one side."""
    assert side.id is not None
    if exchange.keeps_stances and (side.guest is None) == (fight.combatants[side.id].guest is None):
        if side.stance.defending:
            fight.defences[side.id] = side.stance
        else:
            fight.stances[side.id] = side.stance
            fight.defences.pop(side.id, None)
    if (was := fight.combatants[side.id]).conditions:
        starting = side is exchange.participants[exchange.intent.turned]
        kept = tuple(each for each in was.conditions if not (each.once and each.applies(starting)))
        fight.put(replace(was, conditions=kept))
    if opposed.diverted and (gauge := exchange.intent.gauge):
        was = fight.bearer(side.id, gauge)
        fight.put(was.spending(gauge, opposed.diverted, capacity(was.sheet, gauge, exchange.rules)))
    elif opposed.diverted:
        fight.put(fight.combatants[side.id].shielded(opposed.diverted))
    if opposed.margin and (damage := opposed.dealt):
        was = fight.combatants[side.id]
        fight.set_health(was, was.health - damage)


def _engage(fight: Fight, exchange: Exchange, attacker: int, target: int) -> None:
    key = pair_key(attacker, target)
    if exchange.reactive.roll is not None or not exchange.wounding:
        fight.pair_options[key] = PairOptions(exchange.simultaneous, exchange.wounding)
    elif key in fight.pair_options:
        del fight.pair_options[key]
    if fight.opponents.get(attacker) != target:
        fight.opponents[attacker] = target
        fight.pinned.discard(attacker)
    if target not in fight.pinned and not fight.combatants[attacker].hidden:
        fight.opponents[target] = attacker


def serve(fight: Fight, exchange: Exchange) -> None:
    if exchange.intent.beneficiary is None or not exchange.granted:
        return
    was = fight.combatants[exchange.intent.beneficiary]
    if exchange.intent.purpose == "healing":
        fight.set_health(was, was.health + exchange.granted)
    else:
        bonus = exchange.granted + sum(each.modifier for each in was.conditions if each.name == HELPED)
        fight.put(with_condition(was, Condition(HELPED, min(bonus, limits.STAT), once=True)))


def remember(fight: Fight, exchange: Exchange) -> None:
    """What the GM will be offered again."""
    stance, intent = exchange.active.stance, exchange.intent
    used = stance.characteristic
    if intent.purpose != "attack" and stance.skill and used not in (TOTAL, fight.skill_uses.get(stance.skill)):
        fight.skill_uses = fight.skill_uses | {stance.skill: used}
    if intent.purpose == "test" and intent.label and exchange.reactive.id is None:
        obstacle = difficulty_of(exchange.reactive)
        fight.obstacle_tests = fight.obstacle_tests | {intent.label: (used, stance.skill)}
        if fight.obstacles.get(intent.label) != obstacle:
            fight.obstacles = fight.obstacles | {intent.label: obstacle}


def extend(fight: Fight, exchange: Exchange) -> ExtendedTest | None:
    """One that a correction has since decided earlier takes no more margins."""
    extension, (active, reactive) = exchange.intent.extension, exchange.participants
    if extension is None:
        return None
    test = fight.extended_tests.get(extension.key) or ExtendedTest(extension.key, extension.goal, 0, exchange, 0)
    if test.decided:
        return None
    total = test.total + extension.sign * (active.margin - reactive.margin)
    workers = () if reactive.id else tuple(dict.fromkeys((*test.workers, active.id or 0)))
    test = replace(test, goal=extension.goal, total=total, last=exchange, round=fight.round, workers=workers)
    fight.extended_tests = {key: each for key, each in fight.extended_tests.items() if key != test.key} | {
        test.key: test
    }
    return test
