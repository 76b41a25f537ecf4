"""A campaign, and the only way to change one. Each method stores its change before it returns, or refuses."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from tracker.encounter import events as ev
from tracker.encounter import heroes
from tracker.encounter.commands.command import Command, Scene
from tracker.encounter.commands.roster import Add, Edit, Recruit
from tracker.encounter.entry import Entry
from tracker.encounter.history import SETUP, Cursor, History
from tracker.encounter.library import Library, RulesChanged, SheetsRemoved, SheetsSaved
from tracker.encounter.preparation import fresh_copy, unused_name
from tracker.encounter.sheet import Sheet, check_sheet
from tracker.encounter.spelling import fold
from tracker.encounter.timeline import Timeline
from tracker.rules import limits
from tracker.rules.house import HouseRules, check_rules
from tracker.rules.refusal import Refusal
from tracker.storage import file, opening
from tracker.storage.backups import Backups
from tracker.storage.ledger import LIBRARY, Journal, Ledger
from tracker.storage.lock import Lock


def new_key() -> str:
    return os.urandom(8).hex()


class Campaign:
    def __init__(self, ledger: Ledger, lock: Lock | None = None) -> None:
        self._ledger = ledger
        self._lock = lock

    @classmethod
    def open(cls, path: Path, backups: Backups, create: bool = True) -> Self:
        """For writing, which one process at a time may do."""
        return cls(*opening.for_writing(path, backups, new_key() if create else None))

    @classmethod
    def view(cls, path: Path) -> Self:
        """For reading, even while a window has it open."""
        return cls(opening.for_reading(path))

    def close(self) -> None:
        if self._lock is not None:
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def save_copy(self, path: Path) -> None:
        """Written from memory, so it works when the campaign's own file is gone. It never replaces a file."""
        if path.exists():
            raise Refusal("exists", path=path)
        file.write_new(path, replace(self._ledger.contents, identity=new_key(), open_encounter=self.encounter))

    # What there is

    @property
    def path(self) -> Path:
        return self._ledger.path

    @property
    def library(self) -> Library:
        return self._ledger.library

    @property
    def rules(self) -> HouseRules:
        return self._ledger.library.rules

    @property
    def encounter(self) -> int:
        """The open one, or 0."""
        return self._ledger.open_encounter

    @property
    def encounters(self) -> dict[int, Journal]:
        """The deleted ones too."""
        return {key: journal for key, journal in self._ledger.journals.items() if key != LIBRARY}

    @property
    def timeline(self) -> Timeline:
        return self._ledger.timeline(self.encounter)

    def timeline_of(self, encounter: int) -> Timeline:
        return self._ledger.timeline(encounter)

    def history(self, library: bool = False) -> History[Any]:
        return self._ledger.history(LIBRARY if library else self.encounter)

    def find_encounter(self, name: str) -> int | None:
        """By its exact name, else whatever the case and accents."""
        names = {key: each.summary.name for key, each in self.encounters.items() if not each.deleted}
        found = [key for key in names if names[key] == name] or [key for key in names if fold(names[key]) == fold(name)]
        return found[-1] if found else None

    def status(self, encounter: int) -> str:
        """prepared, in_play or paused."""
        stamps = {key: journal.summary.stamp for key, journal in self._ledger.journals.items()}
        if not stamps[encounter]:
            return "prepared"
        return "in_play" if stamps[encounter] == max(stamps.values()) else "paused"

    @property
    def on_stage(self) -> int:
        """The encounter that the players see: the one in play, so that another can be prepared unseen."""
        stamp, latest = max((journal.summary.stamp, key) for key, journal in self.encounters.items())
        return latest if stamp and not self.encounters[latest].deleted else self.encounter

    @property
    def is_blank(self) -> bool:
        return self._ledger.is_blank

    def whereabouts(self) -> dict[str, heroes.Whereabouts]:
        return heroes.whereabouts({key: journal.summary for key, journal in self._ledger.journals.items()})

    def catching_up(self) -> list[ev.Event]:
        """What playing in the open encounter would first bring in."""
        return heroes.catching_up(self.timeline.fight, self.library, self.whereabouts())

    def next_group(self) -> int:
        return self._ledger.next_step

    # In an encounter

    def together(self) -> AbstractContextManager[None]:
        """Makes what is done inside one action: stored whole or not at all."""
        return self._ledger.transaction(linked=True)

    def do(self, command: Command, group: int = 0, elsewhere: int | None = None) -> None:
        """In the open encounter, which play resumes; or `elsewhere`, which it does not."""
        encounter = elsewhere or self.encounter
        timeline = self.timeline_of(encounter)
        events: list[ev.Event] = []
        if elsewhere is None and command.is_play(timeline.fight):
            # Step ids only ever rise, so no redo can bring back a stamp that another encounter has taken since.
            resuming = [] if self.status(encounter) == "in_play" else [ev.Resumed(self._ledger.next_step)]
            events = [*self.catching_up(), *resuming]
        if events:
            timeline = timeline.frozen()
            timeline.splice(0, events)
        events += command.decide(Scene(timeline.fight, timeline, self.rules, self.whereabouts()))
        with self._ledger.transaction():
            if events:
                self._ledger.record(encounter, command.action, events, group)
            if len(self.timeline_of(encounter).entries) > limits.LOG_ENTRIES:
                raise Refusal("log_full", limit=limits.LOG_ENTRIES)

    def add_character(self, sheet: Sheet, count: int = 1, hidden: bool = False) -> None:
        """A new player character enters the library too."""
        hero = new_key() if sheet.player else ""
        with self.together():
            self.do(Add((Recruit(sheet, count, hero, hidden),)))
            if hero:
                self.save_sheets({hero: sheet})

    def add_from_library(self, counts: Mapping[str, int], hidden: bool = False) -> None:
        sheets = self.library.sheets
        recruits = (Recruit(sheets[key], n, key if sheets[key].player else "", hidden) for key, n in counts.items())
        self.do(Add(tuple(recruits)))

    def edit_character(self, who: int, sheet: Sheet) -> None:
        """A player character is one person, so their sheet in the library follows."""
        was = self.timeline.fight.get(who)
        hero = (was.hero or new_key()) if sheet.player else ""
        with self.together():
            self.do(Edit(who, sheet, hero))
            if hero and (hero in self.library.sheets or not was.hero):
                self.save_sheets({hero: sheet})

    # Undo

    def undo(self, whole_group: bool = False, library: bool = False) -> None:
        self._travel(library, whole_group, forward=False)

    def redo(self, whole_group: bool = False, library: bool = False) -> None:
        self._travel(library, whole_group, forward=True)

    def bring_back(self, step: int) -> None:
        """Return to a line of play that was set aside. This is a step too, so it can be undone."""
        self._ledger.record(self.encounter, "bring_back", (), restores=step)

    def would_bring_back(self, step: int) -> list[Entry]:
        trial = self.timeline.frozen()
        trial.splice(*self.history().difference(step))
        now = {entry.id: (entry.event, entry.note, entry.struck) for entry in self.timeline.entries}
        return [entry for entry in trial.entries if now.get(entry.id) != (entry.event, entry.note, entry.struck)]

    def _travel(self, library: bool, whole_group: bool, forward: bool) -> None:
        with self._ledger.transaction():
            link = 0
            for journal in (LIBRARY, self.encounter) if library else (self.encounter, LIBRARY):
                history = self._ledger.history(journal)
                steps = history.redoable(whole_group) if forward else history.undoable(whole_group)
                if link and not (steps and steps[0].link == link):
                    return
                if not steps:
                    raise Refusal("nothing_to_redo" if forward else "nothing_to_undo")
                self._ledger.move(journal, Cursor(steps[-1].id if forward else steps[-1].parent, history.cursor.tip))
                link = steps[0].link
                if not link:
                    return

    # The library

    def save_sheets(self, sheets: Mapping[str, Sheet], action: str = "save_sheet") -> None:
        known = self.library.sheets
        changed = {key: check_sheet(sheet) for key, sheet in sheets.items() if known.get(key) != sheet}
        if len(known.keys() | changed.keys()) > limits.LIBRARY:
            raise Refusal("library_full", limit=limits.LIBRARY)
        if not changed:
            return
        with self.together():
            self._ledger.record(LIBRARY, action, [SheetsSaved(changed)])
            current = self.encounter and self.status(self.encounter) != "paused"
            if current and (edits := heroes.sheet_updates(self.timeline.fight, changed, self.rules)):
                self._ledger.record(self.encounter, "edit", edits)

    def import_sheets(self, sheets: Mapping[str, Sheet], join: bool) -> list[str]:
        """With `join` they enter the open encounter too, but for those already there, whose names are returned."""
        with self.together():
            self.save_sheets(sheets, "import")
            if not join:
                return []
            present = {fold(each.sheet.name) for each in self.timeline.fight.combatants.values()}
            new = {key: 1 if s.player else s.count for key, s in sheets.items() if fold(s.name) not in present}
            if new:
                self.add_from_library(new)
            return [sheet.name for key, sheet in sheets.items() if key not in new]

    def remove_sheets(self, keys: Iterable[str]) -> None:
        if known := tuple(key for key in dict.fromkeys(keys) if key in self.library.sheets):
            self._ledger.record(LIBRARY, "remove_sheet", [SheetsRemoved(known)])

    def change_rules(self, rules: HouseRules) -> None:
        if check_rules(rules) != self.rules:
            self._ledger.record(LIBRARY, "rules", [RulesChanged(rules)])

    # Encounters

    def new_encounter(self, name: str, events: Sequence[ev.Event] = (ev.RoundStarted(1),)) -> None:
        """Make an encounter and open it. A name already taken gets a number."""
        taken = [journal.summary.name for journal in self.encounters.values() if not journal.deleted]
        named = ev.Named(unused_name(limits.check_name("name", name.strip()), taken))
        with self._ledger.transaction():
            self._ledger.open_encounter = self._ledger.add_journal()
            # Named last too, over any renaming among the events.
            self._ledger.record(self.encounter, SETUP, [named, *events, named])

    def duplicate_encounter(self, encounter: int) -> None:
        fight = self.timeline_of(encounter).fight
        self.new_encounter(fight.name, fresh_copy(fight))

    def open_encounter(self, encounter: int) -> None:
        """Looking changes nothing that matters, so it works on a file that cannot be written."""
        self.timeline_of(encounter)
        with suppress(Refusal), self._ledger.transaction():
            self._ledger.open_encounter = encounter
        self._ledger.open_encounter = encounter

    def set_deleted(self, encounter: int, deleted: bool, spare_name: str = "") -> None:
        """If the open one goes, the latest other opens, or else a new one called `spare_name`."""
        with self._ledger.transaction():
            self._ledger.journals[encounter] = replace(self._ledger.journals[encounter], deleted=deleted)
            if deleted and encounter == self.encounter:
                others = [(each.summary.stamp, key) for key, each in self.encounters.items() if not each.deleted]
                if others:
                    self.open_encounter(max(others)[1])
                else:
                    self.new_encounter(spare_name)
