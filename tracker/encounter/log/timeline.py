"""An encounter's events, and the fight and the log that follow from them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple, cast

from msgspec.structs import replace

from tracker.base.refusal import Refusal
from tracker.encounter.actions.amend import Amendment, Noted
from tracker.encounter.actions.events import LoggedEvent
from tracker.encounter.actions.exchanges import Doubt, Exchanged
from tracker.encounter.actions.kinds import Affected, Amended, BaseEvent, Logged, Strikable, Unlogged
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.party import as_lines
from tracker.encounter.state.fight import Fight

_STRIDE = 32
"""The fewest events between two checkpoints. A larger fight gets fewer of them, so that memory stays linear."""


class _Checkpoint(NamedTuple):
    position: int
    entries: int
    fight: Fight

    @property
    def next_position(self) -> int:
        return self.position + max(_STRIDE, self.fight.size() // 4)


def numbered(events: Iterable[BaseEvent], after: int = 0) -> list[BaseEvent]:
    """With the next ids. Among events that already had some, each amendment follows its entry."""
    ids: dict[int, int] = {}
    result = []
    for number, event in enumerate(events, after + 1):
        if isinstance(event, Amendment) and event.entry in ids:
            event = replace(event, entry=ids[event.entry])
        ids[event.id] = number
        result.append(replace(event, id=number))
    return result


class Timeline:
    """`events`, `fight` and `entries` are replaced on each change, never changed, so a reader may keep them."""

    def __init__(self, events: Iterable[BaseEvent] = ()) -> None:
        self.events: list[BaseEvent] = []
        self.fight = Fight()
        self.entries: list[Entry] = []
        self._amendments: dict[int, tuple[Amendment, ...]] = {}
        self._checkpoints = [_Checkpoint(0, 0, Fight())]
        self._lines: list[Entry] = []
        self._in_lines = 0
        """How many of the entries are as they were when the lines were made."""
        self.splice(0, events)

    @property
    def lines(self) -> list[Entry]:
        """The entries as people read them: the rolls of a party test are one."""
        last_id = self.entries[self._in_lines - 1].id if self._in_lines else 0
        kept = max(bisect_right(self._lines, last_id, key=attrgetter("id")) - 1, 0)
        start = bisect_left(self.entries, self._lines[kept].id, key=attrgetter("id")) if self._in_lines else 0
        if (latest := as_lines(self.entries[start:])) != self._lines[kept:]:
            self._lines = self._lines[:kept] + latest
        self._in_lines = len(self.entries)
        return self._lines

    def splice(self, dropped: int, added: Iterable[BaseEvent]) -> None:
        """Take the last `dropped` events away, then add others."""
        known = len(self.events)
        start = kept = known - dropped
        for event in reversed(self.events[kept:]):
            if isinstance(event, Amendment):
                self._amendments[event.entry] = self._amendments[event.entry][:-1]
                start = min(start, self._position(event.entry))
        self.events = self.events[:kept] + list(added)
        for event in self.events[kept:]:
            if isinstance(event, Amendment):
                self._amendments[event.entry] = (*self._amendments.get(event.entry, ()), event)
                start = min(start, self._position(event.entry))
        fight, entries = self.fight, self.entries.copy()
        if start < known:
            del self._checkpoints[self._checkpoints_up_to(start) :]
            start, logged, fight = self._checkpoints[-1]
            del entries[logged:]
            self._in_lines = min(self._in_lines, logged)
        fight, due = fight.copy(), self._checkpoints[-1].next_position
        doubted = self._doubted_after(self.events[start - 1].id) if 0 < start < known else 0
        for position, event in enumerate(self.events[start:], start + 1):
            doubts = self._doubts(fight, event) if event.id < doubted else ()
            if (entry := self._apply(fight, event)) is not None:
                entries.append(replace(entry, doubts=doubts) if doubts else entry)
            if event.id in self._amendments:
                doubted = max(doubted, self._last_change(event.id))
            if position >= due:
                self._checkpoints.append(_Checkpoint(position, len(entries), fight.copy()))
                due = self._checkpoints[-1].next_position
        self.fight, self.entries = fight, entries

    def frozen(self) -> "Timeline":
        """A copy that later play leaves alone, cheap enough to hand to another thread."""
        copy = Timeline()
        copy.events, copy.fight, copy.entries = self.events, self.fight, self.entries
        copy._amendments, copy._checkpoints = self._amendments.copy(), self._checkpoints.copy()
        copy._lines, copy._in_lines = self._lines, self._in_lines
        return copy

    def entry(self, entry_id: int) -> Entry:
        index = bisect_left(self.entries, entry_id, key=attrgetter("id"))
        if index == len(self.entries) or self.entries[index].id != entry_id:
            raise Refusal("no_entry")
        return self.entries[index]

    def amended(self, entry: int) -> Amended:
        found = self.entry(entry)
        return Amended(found.event, found.struck_out, found.note, found.public_note)

    def entries_of(self, events: Iterable[BaseEvent]) -> list[Entry]:
        """The lines that these events made, or amended."""
        found = []
        for event in events:
            with suppress(Refusal):
                found.append(self.entry(event.entry if isinstance(event, Amendment) else event.id))
        return found

    def heading(self, round_number: int) -> Entry | None:
        index = self._first_entry_of(round_number)
        return next((each for each in self.entries[index : index + 1] if each.is_heading), None)

    def before(self, event_id: int) -> Fight:
        """The fight as it stood just before an event, corrections included."""
        position = self._position(event_id)
        start, _, fight = self._checkpoints[self._checkpoints_up_to(position) - 1]
        fight = fight.copy()
        for earlier in self.events[start:position]:
            self._apply(fight, earlier)
        return fight

    def after(self, events: Sequence[BaseEvent]) -> Fight:
        """The fight as it would stand after further events, none of them an amendment."""
        fight = self.fight.copy() if events else self.fight
        for event in events:
            self._apply(fight, event)
        return fight

    def would_log(self, events: Sequence[BaseEvent]) -> list[Entry]:
        """The lines that further events would make, none of them an amendment."""
        fight = self.fight.copy()
        return [entry for event in events if (entry := self._apply(fight, event)) is not None]

    def at_start(self) -> Fight:
        return self.fight if self.fight.begun_at is None else self.before(self.fight.begun_at)

    def at_end_of(self, round_number: int) -> Fight:
        index = self._first_entry_of(round_number + 1)
        return self.fight if index == len(self.entries) else self.before(self.entries[index].id)

    def rounds(self, first: int, last: int) -> Iterator[tuple[Entry, list[Entry], Fight]]:
        """Each round's heading, its entries, and the fight at its end."""
        for number in range(first, last + 1):
            heading, *entries = self.entries[self._first_entry_of(number) : self._first_entry_of(number + 1)]
            yield heading, entries, self.at_end_of(number)

    def _last_change(self, entry: int) -> int:
        """The id of its last amendment that is more than a note, or 0. Lines between the two may no longer hold."""
        return max((each.id for each in self._amendments[entry] if not isinstance(each, Noted)), default=0)

    def _doubted_after(self, event_id: int) -> int:
        return max((self._last_change(entry) for entry in self._amendments if entry <= event_id), default=0)

    def _doubts(self, fight: Fight, first: BaseEvent) -> tuple[Doubt, ...]:
        event, struck_out, *_ = self._amended(first)
        return event.doubts(fight) if isinstance(event, Exchanged) and not struck_out else ()

    def _amended(self, first: BaseEvent) -> Amended:
        amended = Amended(first)
        for amendment in self._amendments.get(first.id, ()):
            amended = amendment.amend(amended)
        return amended

    def _checkpoints_up_to(self, position: int) -> int:
        return bisect_right(self._checkpoints, position, key=attrgetter("position"))

    def _position(self, event_id: int) -> int:
        position = bisect_left(self.events, event_id, key=attrgetter("id"))
        if self.events[position].id != event_id:
            raise KeyError(event_id)
        return position

    def _first_entry_of(self, round_number: int) -> int:
        return bisect_left(self.entries, round_number, key=attrgetter("round"))

    def _apply(self, fight: Fight, event: BaseEvent) -> Entry | None:
        if event.id in self._amendments:
            return self._apply_amended(fight, event)
        if isinstance(event, Logged):
            event = event.as_played(fight)
            affected = event.apply(fight)
            return None if affected is None else Entry(fight.round, cast(LoggedEvent, event), *affected)
        if isinstance(event, Unlogged):
            event.apply(fight)
        return None

    def _apply_amended(self, fight: Fight, first: BaseEvent) -> Entry | None:
        event, struck_out, note, public_note = self._amended(first)
        if not isinstance(event, LoggedEvent):
            raise KeyError(event.id)
        original = first if isinstance(first, Exchanged) and event != first else None
        if struck_out and isinstance(event, Strikable):
            fight.begin(event.id)
            those = tuple(fight.combatants[who] for who in event.as_played(fight).concerned())
            affected: Affected | None = (those, those) if those else None
        else:
            event = event.as_played(fight)
            affected = event.apply(fight)
        if affected is None:
            return None
        entry = Entry(fight.round, event, *affected)
        return replace(entry, original=original, struck_out=struck_out, note=note, public_note=public_note)
