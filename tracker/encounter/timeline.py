"""An encounter's events, and the fight and the log that follow from them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.encounter import events as ev
from tracker.encounter.apply import apply, concerned
from tracker.encounter.entry import Entry
from tracker.encounter.fight import Fight
from tracker.rules.refusal import Refusal

_STRIDE = 32
"""Events between two checkpoints: no undo replays more than this, however long the log."""


class Timeline:
    """`fight` and `entries` are replaced on each change, never changed, so a reader may keep them."""

    def __init__(self, events: Iterable[ev.Event] = ()) -> None:
        self.events: list[ev.Event] = []
        self.fight = Fight()
        self.entries: list[Entry] = []
        self._amendments: dict[int, tuple[ev.Amendment, ...]] = {}
        self._checkpoints: list[tuple[Fight, int]] = [(Fight(), 0)]
        self.splice(0, events)

    def splice(self, dropped: int, added: Iterable[ev.Event]) -> None:
        """Take the last `dropped` events away, then add others."""
        known = len(self.events)
        start = kept = known - dropped
        for event in reversed(self.events[kept:]):
            if isinstance(event, ev.Amendment):
                self._amendments[event.entry] = self._amendments[event.entry][:-1]
                start = min(start, event.entry)
        self.events = self.events[:kept] + list(added)
        for event in self.events[kept:]:
            if isinstance(event, (ev.Corrected, ev.Struck, ev.Noted)):
                self._amendments[event.entry] = (*self._amendments.get(event.entry, ()), event)
                start = min(start, event.entry)
        fight, entries = self.fight, self.entries.copy()
        if start < known:
            del self._checkpoints[start // _STRIDE + 1 :]
            fight, logged = self._checkpoints[-1]
            del entries[logged:]
            start -= start % _STRIDE
        fight = fight.copy()
        for position in range(start, len(self.events)):
            if (entry := self._apply(fight, position)) is not None:
                entries.append(entry)
            if (position + 1) % _STRIDE == 0:
                self._checkpoints.append((fight.copy(), len(entries)))
        self.fight, self.entries = fight, entries

    def frozen(self) -> "Timeline":
        """A copy that later play leaves alone, cheap enough to hand to another thread."""
        copy = Timeline()
        copy.events, copy.fight, copy.entries = self.events, self.fight, self.entries
        copy._amendments, copy._checkpoints = self._amendments.copy(), self._checkpoints.copy()
        return copy

    def entry(self, entry_id: int) -> Entry:
        index = bisect_left(self.entries, entry_id, key=lambda entry: entry.id)
        if index == len(self.entries) or self.entries[index].id != entry_id:
            raise Refusal("no_entry")
        return self.entries[index]

    def before(self, position: int) -> Fight:
        """The fight as it stood just before an event, corrections included."""
        fight = self._checkpoints[position // _STRIDE][0].copy()
        for earlier in range(position - position % _STRIDE, position):
            self._apply(fight, earlier)
        return fight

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

    def _first_entry_of(self, round_number: int) -> int:
        return bisect_left(self.entries, round_number, key=lambda entry: entry.round)

    def _apply(self, fight: Fight, position: int) -> Entry | None:
        first = event = self.events[position]
        amendments = self._amendments.get(position)
        if not amendments:
            return apply(fight, event, position)
        struck, note = False, ""
        for amendment in amendments:
            match amendment:
                case ev.Corrected():
                    event = ev.Exchanged(amendment.exchange)
                case ev.Struck():
                    struck = amendment.struck
                case ev.Noted():
                    note = amendment.text
        entry: Entry | None
        if struck:
            if fight.begun_at is None:
                fight.begun_at = position
            those = concerned(fight, event)
            entry = Entry(position, fight.round, event, those, those)
        else:
            entry = apply(fight, event, position)
        original = first.exchange if isinstance(first, ev.Exchanged) and event != first else None
        return None if entry is None else replace(entry, original=original, struck=struck, note=note)
