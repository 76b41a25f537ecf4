"""A campaign's histories, kept in step with its file: a change counts only once it is committed."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.encounter.events import Event
from tracker.encounter.heroes import Summary, summarise
from tracker.encounter.history import Cursor, History, Step
from tracker.encounter.library import Library, LibraryEvent
from tracker.encounter.timeline import Timeline
from tracker.rules.record import Record
from tracker.rules.refusal import Refusal
from tracker.storage import file

LIBRARY = 0
"""The journal of the library and the house rules. Every other journal is an encounter."""


class Journal(Record, frozen=True):
    cursor: Cursor = Cursor()
    summary: Summary = Summary("")
    deleted: bool = False


class _Pending(msgspec.Struct):
    """A transaction in progress: what it will write, and what to go back to if it cannot."""

    journals: dict[int, Journal]
    open_encounter: int
    steps: list[tuple[int, Step[Any]]] = []
    link: int = 0


class Ledger:
    def __init__(self, path: Path, contents: file.Contents) -> None:
        self.path = path
        self.contents = contents
        self.open_encounter = contents.open_encounter
        self.library = Library()
        self._timelines: dict[int, Timeline] = {}
        self._histories: dict[int, History[Any]] = {}
        self._pending: _Pending | None = None
        with self._decoding():
            self.journals = {key: msgspec.json.decode(body, type=Journal) for key, body in contents.journals.items()}
            orphans = {journal for _, journal, _ in contents.steps} - self.journals.keys()
            if orphans or any(each.cursor.tip > len(contents.steps) for each in self.journals.values()):
                raise Refusal("damaged", path=path)
            self.journals.setdefault(LIBRARY, Journal())
            self.history(LIBRARY)
            if self.open_encounter:
                self.history(self.open_encounter)

    @property
    def next_step(self) -> int:
        return len(self.contents.steps) + (len(self._pending.steps) if self._pending else 0) + 1

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing in it that a GM would miss."""
        return not self.library.sheets and not any(each.summary.combatants for each in self.journals.values())

    def history(self, journal: int) -> History[Any]:
        """An encounter is decoded and replayed when first asked for."""
        if journal not in self._histories:
            state = self.library if journal == LIBRARY else Timeline()
            kind: Any = Step[LibraryEvent] if journal == LIBRARY else Step[Event]
            decode = msgspec.json.Decoder(kind).decode
            with self._decoding():
                steps = [decode(body) for _, owner, body in self.contents.steps if owner == journal]
                self._histories[journal] = History[Any](state, steps, self.journals[journal].cursor)
            if isinstance(state, Timeline):
                self._timelines[journal] = state
        return self._histories[journal]

    def timeline(self, encounter: int) -> Timeline:
        self.history(encounter)
        return self._timelines[encounter]

    @contextmanager
    def transaction(self, linked: bool = False) -> Iterator[None]:
        """Everything inside is stored together or put back as it was. Linked steps are also undone together."""
        if self._pending is not None:
            yield
            return
        pending = _Pending(self.journals.copy(), self.open_encounter, link=self.next_step if linked else 0)
        self._pending = pending
        try:
            yield
            self._commit(pending)
        except BaseException:
            self._roll_back(pending)
            raise
        finally:
            self._pending = None

    def add_journal(self) -> int:
        journal = max(self.journals) + 1
        self.journals[journal] = Journal()
        return journal

    def record(self, journal: int, action: str, events: Sequence[Any], group: int = 0, restores: int = 0) -> None:
        with self.transaction():
            assert self._pending is not None
            history, link = self.history(journal), self._pending.link
            step = Step(
                self.next_step, history.cursor.head, action, int(time.time()), (*events,), group, link, restores
            )
            history.steps[step.id] = step
            self._pending.steps.append((journal, step))
            self.move(journal, Cursor(step.id, step.id))

    def move(self, journal: int, cursor: Cursor) -> None:
        with self.transaction():
            self.journals[journal] = replace(self.journals[journal], cursor=cursor)
            self.history(journal).move(cursor)
            if journal != LIBRARY:
                summary = summarise(self._timelines[journal].fight)
                self.journals[journal] = replace(self.journals[journal], summary=summary)

    def _commit(self, pending: _Pending) -> None:
        encode = msgspec.json.encode
        changed = {key: encode(each) for key, each in self.journals.items() if each is not pending.journals.get(key)}
        if changed or self.open_encounter != pending.open_encounter:
            steps = [(step.id, journal, encode(step)) for journal, step in pending.steps]
            file.append(self.path, self.contents, steps, changed, self.open_encounter)

    def _roll_back(self, pending: _Pending) -> None:
        """Whatever was touched is replayed from what is stored, so no half-made change can survive."""
        touched = [key for key, each in self.journals.items() if each is not pending.journals.get(key)]
        self.journals, self.open_encounter = pending.journals, pending.open_encounter
        for journal in touched:
            self._histories.pop(journal, None)
            self._timelines.pop(journal, None)
        if LIBRARY in touched:
            self.library = Library()
            self.history(LIBRARY)

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, LookupError) as error:
            raise Refusal("damaged", path=self.path) from error
