"""What a settled exchange does to the fight."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.characters.gauges import capacity
from tracker.encounter.actions.conditions import with_condition
from tracker.encounter.state.combatant import Condition
from tracker.encounter.state.exchange import Exchange, ExtendedTest, Participant, difficulty_of
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.pairings import PairOptions, pair_key
from tracker.rules.house import HELPED
from tracker.rules.traits import TOTAL


def points_left(fight: Fight, exchange: Exchange, who: int | None) -> int:
    """In the gauge that a test costs."""
    if who is None:
        return 0
    bearer, gauge = fight.bearer(who, exchange.intent.gauge), exchange.intent.gauge
    return max(capacity(bearer.sheet, gauge, exchange.rules) - bearer.spent.get(gauge, 0), 0)


def play_out(fight: Fight, exchange: Exchange) -> None:
    starter, other, intent = exchange.starter, exchange.other, exchange.intent
    assert starter.id is not None
    those = [starter.id] if other.id is None else [starter.id, other.id]
    for who in those:
        if fight.combatants[who].host:  # A correction has undone the fall that put them out.
            fight.part(who)
    in_sight = fight.in_sight(those) and not (intent.transfer and intent.transfer.secret)
    fight.turns.spend(those if exchange.rules.reacting_is_acting else those[:1], in_sight)
    if exchange.engages or intent.purpose == "attack":
        fight.turns.met.add(pair_key(starter.id, other.id))
    if other.id is not None:
        if intent.purpose == "attack":
            fight.turns.attack(starter.id, other.id)
        if exchange.engages:
            options = PairOptions(exchange.simultaneous, exchange.wounding)
            fight.pairings.engage(starter.id, other.id, options, not fight.combatants[starter.id].hidden)
        _undergo(fight, exchange, other, starter)
    _undergo(fight, exchange, starter, other)


def _undergo(fight: Fight, exchange: Exchange, side: Participant, opposed: Participant) -> None:
    """What the exchange does to one side."""
    assert side.id is not None
    if exchange.keeps_stances and (side.guest is None) == (fight.combatants[side.id].guest is None):
        if side.stance.defending:
            fight.defences[side.id] = side.stance
        else:
            fight.stances[side.id] = side.stance
            fight.defences.pop(side.id, None)
    if (was := fight.combatants[side.id]).conditions:
        starting = side is exchange.starter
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
