"""A campaign's histories, kept in step with its file: a change counts only once it is committed."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.characters.library import Library, LibraryEvent
from tracker.encounter.actions.events import Event
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.encounter.state.heroes import Summary, summarise
from tracker.history.steps import Cursor, History, Step
from tracker.storage import file, schema
from tracker.storage.schema import LIBRARY, Contents, JournalRow, SummaryRow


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
    def __init__(self, path: Path, contents: Contents) -> None:
        self.path = path
        self.contents = contents
        self.open_encounter = contents.open_encounter
        self.library = Library()
        self._timelines: dict[int, Timeline] = {}
        self._histories: dict[int, History[Any]] = {}
        self._pending: _Pending | None = None
        self.before_writing: Callable[[], object] = lambda: None
        self.journals = {LIBRARY: Journal()}
        with self._decoding():
            for key, body in contents.journals.items():
                row = msgspec.json.decode(body, type=JournalRow)
                self.journals[key] = Journal(row.cursor, deleted=row.deleted)
            orphans = {journal for _, journal, _ in contents.steps} - contents.journals.keys()
            if orphans or any(each.cursor.tip > len(contents.steps) for each in self.journals.values()):
                raise Refusal("damaged", path=path)
            self.history(LIBRARY)
            for key in self.journals.keys() - {LIBRARY}:
                self._load_summary(key)
            if self.open_encounter:
                self.history(self.open_encounter)

    def _load_summary(self, encounter: int) -> None:
        journal = self.journals[encounter]
        with suppress(KeyError, msgspec.DecodeError):
            row = msgspec.json.decode(self.contents.summaries[encounter], type=SummaryRow)
            if row.head == journal.cursor.head:
                self.journals[encounter] = replace(journal, summary=row.summary)
                return
        self.history(encounter)
        self.contents.summaries[encounter] = _summary_row(self.journals[encounter])
        self._forget(encounter)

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
                self._summarise(journal)
        return self._histories[journal]

    def timeline(self, encounter: int) -> Timeline:
        self.history(encounter)
        return self._timelines[encounter]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything inside is stored together or put back as it was. Its steps share a link."""
        if self._pending is not None:
            yield
            return
        pending = _Pending(self.journals.copy(), self.open_encounter, link=self.next_step)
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

    def set_deleted(self, encounter: int, deleted: bool) -> None:
        self.journals[encounter] = replace(self.journals[encounter], deleted=deleted)

    def record(self, journal: int, action: str, events: Sequence[Any], group: int = 0, restores: int = 0) -> None:
        with self.transaction():
            assert self._pending is not None
            history, link = self.history(journal), self._pending.link
            if journal != LIBRARY:
                latest = (step.events[-1].id for step in reversed(history.steps.values()) if step.events)
                events = numbered(events, after=next(latest, 0))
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
                self._summarise(journal)

    def _summarise(self, encounter: int) -> None:
        summary = summarise(self._timelines[encounter].fight)
        if summary != self.journals[encounter].summary:
            self.journals[encounter] = replace(self.journals[encounter], summary=summary)

    def _forget(self, journal: int) -> None:
        self._histories.pop(journal, None)
        self._timelines.pop(journal, None)

    def _commit(self, pending: _Pending) -> None:
        encode = msgspec.json.encode
        changed = {key: each for key, each in self.journals.items() if each is not pending.journals.get(key)}
        if changed or self.open_encounter != pending.open_encounter:
            self.before_writing()
            file.append(
                self.path,
                self.contents,
                [(step.id, journal, encode(step)) for journal, step in pending.steps],
                {key: encode(JournalRow(each.cursor, each.deleted)) for key, each in changed.items()},
                {key: _summary_row(each) for key, each in changed.items() if key != LIBRARY},
                self.open_encounter,
            )

    def _roll_back(self, pending: _Pending) -> None:
        """Whatever was touched is replayed from what is stored, so no half-made change can survive."""
        touched = [key for key, each in self.journals.items() if each is not pending.journals.get(key)]
        self.journals, self.open_encounter = pending.journals, pending.open_encounter
        for journal in touched:
            self._forget(journal)
        if LIBRARY in touched:
            self.library = Library()
            self.history(LIBRARY)

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, LookupError, Refusal) as error:
            if isinstance(error, Refusal) and error.code == "too_new":
                raise
            code = "too_new" if schema.is_from_newer_version(error) else "damaged"
            raise Refusal(code, path=self.path) from error


def _summary_row(journal: Journal) -> bytes:
    return msgspec.json.encode(SummaryRow(journal.cursor.head, journal.summary))
