"""Making new encounters out of old ones."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from tracker.encounter import events as ev
from tracker.encounter.fight import Fight
from tracker.rules import limits


def fresh_copy(fight: Fight) -> list[ev.Event]:
    """The same roster, order and pairings, unhurt and with nothing played."""
    present = fight.combatants
    events: list[ev.Event] = [ev.RoundStarted(1)]
    events += [ev.Arrived(replace(each, health=each.max_health, conditions=())) for each in present.values()]
    pinned = (who for who in present if who in fight.pinned and fight.opponents[who] in present)
    events += [ev.Paired(who, fight.opponents[who]) for who in pinned]
    if fight.order:
        events.append(ev.Reordered(tuple(who for who in fight.order if who in present)))
    return events


def unused_name(name: str, taken: Iterable[str]) -> str:
    names = set(taken)
    numbered = (f"{name[: limits.NAME_LENGTH - 8]} ({number})" for number in count(2))
    return name if name not in names else next(each for each in numbered if each not in names)
