"""Checking the events of an encounter that comes from outside the campaign."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.encounter import events as ev
from tracker.encounter.combatant import Condition
from tracker.encounter.commands.amend import STRIKABLE
from tracker.encounter.exchange import Exchange, settle
from tracker.encounter.sheet import check_sheet
from tracker.encounter.timeline import Timeline
from tracker.rules import limits
from tracker.rules.house import DIFFICULTIES, WOUNDS, check_rules
from tracker.rules.refusal import Refusal


def naturalised(events: Sequence[ev.Event]) -> list[ev.Event]:
    """The same fight, checked, and cut loose from the heroes of the campaign that it was played in."""
    if len(events) > 2 * limits.LOG_ENTRIES:
        raise Refusal("log_full", limit=limits.LOG_ENTRIES)
    arrivals = [event.combatant.id for event in events if isinstance(event, ev.Arrived)]
    rounds = [event.number for event in events if isinstance(event, ev.RoundStarted)]
    _require(len(set(arrivals)) == len(arrivals) and rounds == list(range(1, len(rounds) + 1)))
    _require([type(event) for event in events[:2]] == [ev.Named, ev.RoundStarted])
    present = 0
    for event in events:
        present += isinstance(event, ev.Arrived) - isinstance(event, ev.Left)
        if present > limits.COMBATANTS:
            raise Refusal("too_many_combatants", limit=limits.COMBATANTS)
    checked = [_checked(event, position, events) for position, event in enumerate(events)]
    try:
        timeline = Timeline(checked)
    except KeyError:
        raise Refusal("inconsistent_encounter") from None
    if len(timeline.entries) > limits.LOG_ENTRIES:
        raise Refusal("log_full", limit=limits.LOG_ENTRIES)
    return checked


def _require(sound: bool) -> None:
    if not sound:
        raise Refusal("inconsistent_encounter")


def _checked(event: ev.Event, position: int, events: Sequence[ev.Event]) -> ev.Event:
    if isinstance(event, ev.Amendment):
        _require(0 <= event.entry < position)
    match event:
        case ev.Named():
            limits.check_name("name", event.name)
        case ev.Resumed():
            return ev.Resumed(0)
        case ev.Rested():
            return ev.Rested()
        case ev.Arrived(combatant=combatant):
            check_sheet(combatant.sheet)
            limits.check_range("health", combatant.max_health, 1, limits.HEALTH)
            _require(0 < combatant.id < 1 << 31 and 0 <= combatant.health <= combatant.max_health)
            _check_tag(combatant.tag)
            _check_conditions(combatant.conditions)
            return ev.Arrived(replace(combatant, hero=""))
        case ev.SheetEdited():
            check_sheet(event.sheet)
            limits.check_range("health", event.max_health, 1, limits.HEALTH)
            return replace(event, hero="")
        case ev.Retagged() | ev.VisibilityChanged():
            _check_tag(event.tag)
        case ev.Wounded():
            _require(event.severity in WOUNDS and 0 < event.amount <= limits.HEALTH)
        case ev.Healed():
            _require(0 < event.amount <= limits.HEALTH)
        case ev.WoundsCarried():
            _require(0 <= event.wounds <= limits.HEALTH)
        case ev.ConditionGiven():
            _check_conditions([event.condition])
        case ev.ConditionEnded():
            limits.check_name("condition", event.name)
        case ev.Paired():
            _require(event.who != event.opponent)
        case ev.Exchanged():
            _check_exchange(event.exchange)
        case ev.Corrected():
            first = events[event.entry]
            _check_exchange(event.exchange)
            _require(isinstance(first, ev.Exchanged) and _ids(first.exchange) == _ids(event.exchange))
        case ev.Struck():
            _require(isinstance(events[event.entry], STRIKABLE))
        case ev.Noted():
            limits.check_text("notes", event.text, limits.NOTES_LENGTH)
    return event


def _ids(exchange: Exchange) -> tuple[int | None, int | None]:
    return exchange.active.id, exchange.reactive.id


def _check_tag(tag: str) -> None:
    _require(not tag or (len(tag) < 6 and tag.isascii() and (tag.isdigit() or tag.isalpha())))


def _check_conditions(conditions: Sequence[Condition]) -> None:
    for condition in conditions:
        limits.check_name("condition", condition.name)
        limits.check_stat("modifier", condition.modifier)
        _require(0 <= (condition.last_round or 0) <= 2 * limits.LOG_ENTRIES)


def _check_exchange(exchange: Exchange) -> None:
    active, reactive = exchange.parties
    _require(active.id is not None and active.id != reactive.id and active.roll is not None)
    for party in exchange.parties:
        for figure in (party.base, party.skill, party.specialisation, party.penalty, party.weapon, party.armour):
            limits.check_stat("score", figure)
        for name in (party.stance.characteristic, party.stance.skill, party.stance.specialisation, party.stance.weapon):
            limits.check_text("name", name, limits.NAME_LENGTH)
        limits.check_range("damage", party.overrule or 0, 0, limits.HEALTH)
        _check_conditions(party.conditions)
        _require(party.difficulty in ("", *DIFFICULTIES))
    _require(settle(active, reactive, exchange.wounding, check_rules(exchange.rules)) == exchange)
