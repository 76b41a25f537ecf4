"""How each event changes a fight."""

from msgspec.structs import replace

from tracker.encounter import events as ev
from tracker.encounter.combatant import Combatant
from tracker.encounter.entry import Entry
from tracker.encounter.exchange import Exchange
from tracker.encounter.fight import Fight, pair_key

_PLAIN = (False, True)


def apply(fight: Fight, event: ev.Event, position: int) -> Entry | None:
    """Change `fight` in place, and return the log entry if the event makes one."""
    match event:
        case ev.Exchanged():
            return Entry(position, fight.round, event, *_exchange(fight, event.exchange))
        case ev.RoundStarted():
            fight.round = event.number
            fight.acted, fight.met = set(), set()
            return Entry(position, fight.round, event)
        case ev.Named():
            fight.name = event.name
        case ev.Resumed():
            fight.stamp = event.stamp
            _begin(fight, position)
        case ev.Reordered():
            fight.order = event.order
        case ev.Paired():
            _pair(fight, event)
        case ev.Rested():
            before = tuple(each for each in fight.combatants.values() if each.sheet.player)
            fight.absent_heroes.update(dict.fromkeys(event.absent, (fight.stamp, 0)))
            after = tuple(_set_health(fight, each, each.max_health) for each in before)
            return Entry(position, fight.round, event, before, after)
        case ev.Corrected() | ev.Struck() | ev.Noted():
            pass  # The timeline applies these where their entry stands.
        case _:
            return _apply_to_one(fight, event, position)
    return None


def concerned(fight: Fight, event: ev.Event) -> tuple[Combatant, ...]:
    """Whom an event that can be struck out is about."""
    if isinstance(event, ev.Exchanged):
        return tuple(fight.combatants[party.id] for party in event.exchange.parties if party.id is not None)
    assert isinstance(event, ev.Wounded | ev.Healed)
    return (fight.combatants[event.who],)


def _begin(fight: Fight, position: int) -> None:
    if fight.begun_at is None:
        fight.begun_at = position


def _set_health(fight: Fight, combatant: Combatant, health: int) -> Combatant:
    changed = replace(combatant, health=0 if health < 0 else min(health, combatant.max_health))
    fight.combatants[combatant.id] = changed
    return changed


def _exchange(fight: Fight, exchange: Exchange) -> tuple[tuple[Combatant, ...], tuple[Combatant, ...]]:
    active, reactive = exchange.active, exchange.reactive
    assert active.id is not None
    key = pair_key(active.id, reactive.id)
    manner = (reactive.roll is not None, exchange.wounding)
    if manner != _PLAIN:
        fight.manners[key] = manner
    elif key in fight.manners:
        del fight.manners[key]
    fight.met.add(key)
    fight.last_exchange = exchange
    fight.acted.add(active.id)
    fight.stances[active.id] = active.stance
    first = first_after = fight.combatants[active.id]
    if reactive.margin:
        first_after = _set_health(fight, first, first.health - reactive.dealt)
    if reactive.id is None:
        return (first,), (first_after,)
    if exchange.rules.reacting_is_acting:
        fight.acted.add(reactive.id)
    fight.stances[reactive.id] = reactive.stance
    if fight.opponents.get(active.id) != reactive.id:
        fight.opponents[active.id] = reactive.id
        fight.pinned.discard(active.id)
    if reactive.id not in fight.pinned:
        fight.opponents[reactive.id] = active.id
    second = second_after = fight.combatants[reactive.id]
    if active.margin:
        second_after = _set_health(fight, second, second.health - active.dealt)
    return (first, second), (first_after, second_after)


def _pair(fight: Fight, event: ev.Paired) -> None:
    if event.opponent is None:
        fight.opponents.pop(event.who, None)
        fight.pinned.discard(event.who)
    else:
        fight.opponents[event.who] = event.opponent
        fight.pinned.add(event.who)
        fight.opponents.setdefault(event.opponent, event.who)


def _apply_to_one(fight: Fight, event: ev.Event, position: int) -> Entry | None:
    was = now = event.combatant if isinstance(event, ev.Arrived) else fight.combatants[event.who]  # type: ignore[union-attr]
    match event:
        case ev.Wounded() | ev.Healed():
            _begin(fight, position)
            now = _set_health(fight, was, was.health + event.amount * (1 if isinstance(event, ev.Healed) else -1))
        case ev.WoundsCarried():
            now = _set_health(fight, was, was.max_health - event.wounds)
        case ev.SheetEdited():
            edited = replace(was, sheet=event.sheet, max_health=event.max_health, hero=event.hero)
            now = _set_health(fight, edited, event.max_health - was.wounds if was.standing else 0)
            if (was.sheet.weapons, was.sheet.score is None) != (now.sheet.weapons, now.sheet.score is None):
                fight.stances.pop(was.id, None)
        case ev.Retagged():
            now = replace(was, tag=event.tag)
        case ev.VisibilityChanged():
            now = replace(was, hidden=event.hidden, tag=event.tag)
        case ev.ConditionGiven():
            others = tuple(each for each in was.conditions if each.name != event.condition.name)
            now = replace(was, conditions=(*others, event.condition))
        case ev.ConditionEnded():
            now = replace(was, conditions=tuple(each for each in was.conditions if each.name != event.name))
        case ev.Passed():
            fight.acted.add(was.id)
    fight.combatants[now.id] = now
    if isinstance(event, ev.Left):
        fight.gone[was.id] = fight.combatants.pop(was.id)
        if was.hero and fight.stamp:
            fight.absent_heroes[was.hero] = (fight.stamp, was.wounds)
    if fight.begun_at is None and not isinstance(event, ev.WoundsCarried):
        return None
    return Entry(position, fight.round, event, (was,), (now,))
