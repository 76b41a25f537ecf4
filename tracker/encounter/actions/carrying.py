"""Bringing the heroes of an encounter up to date: their sheets, wounds, gauges, conditions and hosts."""

from collections.abc import Container, Mapping

from msgspec.structs import replace

from tracker.base import limits
from tracker.characters.library import Library
from tracker.encounter.actions.command import Events
from tracker.encounter.actions.conditions import ConditionEnded, ConditionGiven
from tracker.encounter.actions.health import WoundsCarried
from tracker.encounter.actions.kinds import Logged
from tracker.encounter.actions.roster import Left, arrival, sheet_updates
from tracker.encounter.actions.transfert import HostEntered, HostLeft
from tracker.encounter.state import hosts
from tracker.encounter.state.combatant import Combatant, Condition
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.heroes import HeroStatus
from tracker.rules.house import HouseRules

_FRESH = HeroStatus(0)


def catching_up(fight: Fight, library: Library, known: Mapping[str, HeroStatus]) -> Events:
    """For every hero there."""
    events = sheet_updates(fight, library.sheets, library.rules)
    return _Carrier(fight, events, library.rules, known).bring(fight.combatants)


def brought_in(fight: Fight, arrivals: Container[int], rules: HouseRules, known: Mapping[str, HeroStatus]) -> Events:
    """For those who have just been added."""
    return _Carrier(fight, [], rules, known).bring(arrivals)


def _identity(body: Combatant | None) -> str | None:
    return None if body is None else body.hero or body.origin


class _Carrier:
    """Each event is decided on the fight as the ones before it leave it."""

    def __init__(self, fight: Fight, events: Events, rules: HouseRules, known: Mapping[str, HeroStatus]) -> None:
        self._fight, self._rules, self._known = fight, rules, known
        self._events: Events = []
        self._add(events)

    def _add(self, events: Events) -> None:
        if events and not self._events:
            self._fight = self._fight.copy()
        for event in events:
            assert isinstance(event, Logged)
            event.apply(self._fight)
        self._events += events

    def bring(self, ids: Container[int]) -> Events:
        heroes = {
            who: self._known.get(each.hero, _FRESH)
            for who, each in self._fight.combatants.items()
            if each.hero and who in ids
        }
        for who, status in heroes.items():
            self._leave_other_host(who, status.body)
        for who, each in list(self._fight.combatants.items()):
            if not each.hero and who in ids and (left := self._known.get(each.origin)):
                self._carry(who, left)
        for who, status in heroes.items():
            self._carry(who, status)
        for who, status in heroes.items():
            if status.body is not None:
                self._enter(who, status.body)
        return self._events

    def _leave_other_host(self, who: int, wanted: Combatant | None) -> None:
        """A body that only came along with them, before play, goes too."""
        body = self._fight.body_of(who)
        if body.id != who and _identity(body) != _identity(wanted):
            self._add([HostLeft(who), *([Left(body.id)] if self._fight.begun_at is None and not body.hero else [])])

    def _carry(self, who: int, status: HeroStatus) -> None:
        """A condition that the GM gave while preparing stays."""
        each, fight = self._fight.combatants[who], self._fight
        if (status.wounds, status.spent) != (each.carried_wounds, each.spent):
            self._add([WoundsCarried(who, status.wounds, self._rules.maximum_can_fell, status.spent)])
        borne, names = [one.remaining(fight.round) for one in each.conditions], {one.name for one in status.conditions}
        over = (one for one in each.conditions if one.follows and (one.carried or fight.resumed_at))
        self._add([ConditionEnded(who, one.name, secret=one.secret) for one in over if one.name not in names])
        new = (one for one in status.conditions if one not in borne)
        self._add([ConditionGiven(who, Condition.of(one, fight.round, who, carried=True)) for one in new])

    def _enter(self, who: int, body: Combatant) -> None:
        present = self._fight.combatants
        host = next((each.id for each in present.values() if _identity(each) == _identity(body)), None)
        if host is None:
            if len(present) >= limits.COMBATANTS or hosts.obstacle(present[who], replace(body, id=0)):
                return
            host = self._fight.next_id()
            lasting = tuple(each for each in body.conditions if each.follows and each.last_round is None)
            self._add(arrival(self._fight, [replace(body, id=host, conditions=lasting, withdrawal="")]))
        if status := self._known.get(body.hero or body.origin):
            self._carry(host, status)
        else:
            self._carry(host, HeroStatus(0, body.carried_wounds, body.spent))
        if not hosts.obstacle(self._fight.combatants[who], self._fight.combatants[host]):
            self._add([HostEntered(who, host, carried=True)])
