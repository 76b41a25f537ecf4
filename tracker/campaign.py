"""A campaign, and the only way to change one. Each action stores its change and returns it, or refuses."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self

import msgspec
from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.spelling import fold
from tracker.characters.library import Library, RulesChanged, SheetsRemoved, SheetsSaved, SideColoured
from tracker.characters.sheet import Sheet, check_sheet
from tracker.encounter.actions.carrying import brought_in, catching_up
from tracker.encounter.actions.command import Command, Situation
from tracker.encounter.actions.encounter import Named, Resumed, fresh_copy, unused_name
from tracker.encounter.actions.ending import TakenUp
from tracker.encounter.actions.events import Event
from tracker.encounter.actions.exchanges import Resolve, next_rolled_exchange
from tracker.encounter.actions.roster import Add, Arrived, Edit, Portray, Recruit, sheet_updates
from tracker.encounter.actions.rounds import RoundStarted
from tracker.encounter.actions.showing import Shown
from tracker.encounter.actions.transfert import HostEntered, HostLeft
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.timeline import Timeline
from tracker.encounter.state import heroes, remembered
from tracker.encounter.state.faces import Faces
from tracker.encounter.state.heroes import HeroStatus, Summary
from tracker.history.steps import SETUP, History, Step
from tracker.rules.house import ConditionKind, HouseRules, check_rules
from tracker.storage import file
from tracker.storage.archive import Archive
from tracker.storage.backups import Backup, Backups
from tracker.storage.ledger import Journal, Ledger, Overview, Snapshot
from tracker.storage.schema import LIBRARY, new_key, portrait_key
from tracker.storage.undo import (
    Located,
    keeping_library_in_step,
    last_done,
    last_undone,
    library_steps,
    move_in_encounter,
    move_in_library,
)
from tracker.storage.writer import Writer


class Change(msgspec.Struct):
    """What an action did to the open encounter."""

    added: Sequence[Event] = ()
    undone: Sequence[Event] = ()
    reopened: bool = False
    """Another encounter, or another line of play: nothing on screen carries over."""


Arguments = ParamSpec("Arguments")


def _action(
    method: Callable[Concatenate["Campaign", Arguments], None],
) -> Callable[Concatenate["Campaign", Arguments], Change]:
    """Stores all that a method does or none of it, and returns the change."""

    @wraps(method)
    def act(campaign: "Campaign", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Change:
        with campaign.together() as change:
            method(campaign, *args, **kwargs)
        return change

    return act


class Campaign:
    def __init__(self, ledger: Ledger, writer: Writer | None = None) -> None:
        self._ledger = ledger
        self._writer = writer

    @classmethod
    def open(cls, path: Path, backups: Backups, create: bool = True) -> Self:
        """For writing, which one process at a time may do."""
        writer = Writer(path, backups, new_key() if create else None)
        return cls(writer.ledger, writer)

    @classmethod
    def view(cls, path: Path) -> Self:
        """For reading, even while a window has it open."""
        return cls(Ledger(path, file.read(path)).loaded())

    def check_file(self) -> None:
        """Refuses if it has been replaced or is gone. As after any such refusal, there is then a `rescue_copy`."""
        if self._writer is not None:
            self._writer.check()

    @property
    def rescue_copy(self) -> Path | None:
        return None if self._writer is None else self._writer.rescue_copy

    def close(self) -> None:
        if self._writer is not None:
            self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def save_copy(self, path: Path) -> None:
        """Written from memory, so it works when the campaign's own file is gone. It never replaces a file."""
        if path.exists():
            raise Refusal("exists", path=path)
        file.write_new(path, replace(self._ledger.contents, identity=new_key(), open_encounter=self.encounter))

    def snapshot(self) -> Snapshot:
        return self._ledger.snapshot()

    def overview(self) -> Overview:
        return self._ledger.overview()

    def continues(self, other: "Campaign") -> bool:
        """Whether this copy has everything that the other has."""
        tokens = other._ledger.contents.tokens
        return self._ledger.contents.continues(len(tokens), tokens[-1])

    def missing_backup(self, backups: Backups) -> Backup | None:
        return backups.missing_from(self.path, self._ledger.contents)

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
    def portraits(self) -> Mapping[str, bytes]:
        """JPEG, by key. A reader may keep this: later changes leave it alone."""
        return self._ledger.contents.portraits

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

    def played(self) -> Archive:
        """The encounters that are neither only prepared nor deleted. Later play leaves it alone."""
        journals = self.encounters
        counted = (key for key, status in self.statuses().items() if status != "prepared" and not journals[key].deleted)
        return self._ledger.archive(counted)

    def history(self, library: bool = False) -> History[Any]:
        return self._ledger.history(LIBRARY if library else self.encounter)

    def history_of(self, encounter: int) -> History[Event]:
        return self._ledger.history(encounter)

    @property
    def next_step(self) -> int:
        return self._ledger.next_step

    def find_encounter(self, name: str) -> int | None:
        """By its exact name, else whatever the case and accents."""
        names = {key: each.summary.name for key, each in self.encounters.items() if not each.deleted}
        found = [key for key in names if names[key] == name] or [key for key in names if fold(names[key]) == fold(name)]
        return found[-1] if found else None

    def statuses(self) -> dict[int, str]:
        """prepared, in_play, paused or ended, for each encounter."""
        summaries = {key: journal.summary for key, journal in self.encounters.items()}
        statuses = {key: "paused" if each.resumed_at else "prepared" for key, each in summaries.items()}
        statuses |= {last: "in_play"} if (last := self._last_played()) else {}
        return statuses | {key: "ended" for key, each in summaries.items() if each.ended}

    def _summaries(self) -> list[Summary]:
        """Of the encounters that count, the open one last."""
        counted = [(key == self.encounter, each.summary) for key, each in self.encounters.items() if not each.deleted]
        return [summary for _, summary in sorted(counted, key=lambda each: (each[0], each[1].resumed_at))]

    def condition_kinds(self) -> list[ConditionKind]:
        return remembered.condition_kinds(self._summaries(), self.rules)

    def characteristic_for(self, sheet: Sheet, skill: str) -> str:
        return remembered.characteristic_with(self._summaries(), sheet, skill, self.rules)

    def status(self, encounter: int) -> str:
        return self.statuses()[encounter]

    def _last_played(self, deleted_too: bool = False) -> int:
        counted = (each for each in self._ledger.journals.items() if deleted_too or not each[1].deleted)
        resumed_at, encounter = max((journal.summary.resumed_at, key) for key, journal in counted)
        return encounter if resumed_at else 0

    @property
    def players_encounter(self) -> int:
        """The one that the players see, or 0. Only a campaign's sole encounter shows by itself."""
        encounters = self.encounters
        kept = [(each.summary.showing.step, key) for key, each in encounters.items() if not each.deleted]
        step, encounter = max(kept, default=(0, 0))
        in_sight = encounters[encounter].summary.showing.in_sight if step else len(encounters) == 1
        return encounter if in_sight else 0

    def _chosen_in_play(self) -> bool:
        """Whether what the players see was last chosen here, since play began. Playing on then leaves it alone."""
        fight, steps = self.timeline.fight, (each.summary.showing.step for each in self.encounters.values())
        return max(steps) == fight.showing.step >= fight.resumed_at

    @property
    def is_blank(self) -> bool:
        return self._ledger.is_blank

    def hero_statuses(self) -> dict[str, HeroStatus]:
        return heroes.hero_statuses(
            {key: journal.summary for key, journal in self._ledger.journals.items() if not journal.deleted},
            self.library,
        )

    def catching_up(self) -> Sequence[Event]:
        """What playing in the open encounter would first bring in."""
        return catching_up(self.timeline.fight, self.library, self.hero_statuses())

    def round_group(self) -> int:
        """The group for the steps of a played round: that of the last step if it has one, or else a new one."""
        last = self.history().undoable()
        return (last[0].group if last else 0) or self._ledger.next_step

    # In an encounter

    @contextmanager
    def together(self) -> Iterator[Change]:
        """Makes what is done inside one action, stored whole or not at all. The change is filled in at the end."""
        change, encounter, head = Change(), self.encounter, self.history().cursor.head
        with self._ledger.transaction():
            yield change
        history = self.history()
        if encounter != self.encounter or history.jumps(head, history.cursor.head):
            change.reopened = True
        elif encounter:
            routes = history.route(head, history.cursor.head)
            change.undone, change.added = (
                [event for step in steps for event in step.events] for steps in (routes[0][::-1], routes[1])
            )

    @_action
    def do(self, command: Command, group: int = 0, elsewhere: int | None = None) -> None:
        """In the open encounter, which play resumes; or `elsewhere`, which it does not."""
        encounter = elsewhere or self.encounter
        timeline = self.timeline_of(encounter)
        events: list[Event] = []
        if elsewhere is None and command.is_play(timeline.fight):
            # Step ids only ever rise, so no redo can bring back one that another encounter has passed since.
            resuming = [] if encounter == self._last_played(deleted_too=True) else [Resumed(self._ledger.next_step)]
            events = [*self.catching_up(), *resuming]
            moved = [each.who for each in events if isinstance(each, HostEntered | HostLeft)]
            if moved and isinstance(command, Resolve):  # The dice were meant for another body.
                raise Refusal("resume_first", name=timeline.fight.get(moved[0]).name)
            if command.takes_up():
                events += [TakenUp()] if timeline.fight.outcome else []
                events += [Shown(self.next_step, True)] if resuming or not self._chosen_in_play() else []
        known = self.hero_statuses()
        events += (
            own := command.decide(Situation(timeline.after(events), timeline, self.rules, known, self.next_step))
        )
        if arrivals := {each.combatant.id for each in own if isinstance(each, Arrived) and each.combatant.hero}:
            events += brought_in(timeline.after(events), arrivals, self.rules, known)
        if events:
            self._ledger.record(encounter, command.action, events, group)

    @_action
    def play_round(self, first: Command, group: int, randint: Callable[[int, int], int]) -> None:
        """After `first`, every exchange that is due, up to one that needs a player's dice."""
        command: Command | None = first
        while command is not None:
            self.do(command, group)
            command = next_rolled_exchange(self.timeline.fight, self.rules, randint)

    @_action
    def add_character(self, sheet: Sheet, count: int = 1, hidden: bool = False) -> None:
        """A new player character enters the library too."""
        hero = new_key() if sheet.player else ""
        self.do(Add((Recruit(sheet, count, hero, hidden),)))
        if hero:
            self.save_sheets({hero: sheet})

    @_action
    def add_from_library(self, counts: Mapping[str, int], hidden: bool = False) -> None:
        sheets = self.library.sheets
        recruits = (Recruit(sheets[key], n, key if sheets[key].player else "", hidden) for key, n in counts.items())
        self.do(Add(tuple(recruits)))

    @_action
    def edit_character(self, who: int, sheet: Sheet) -> None:
        """A player character is one person, so their sheet in the library follows."""
        was = self.timeline.fight.get(who)
        hero = (was.hero or new_key()) if sheet.player else ""
        self.do(Edit(who, sheet, hero))
        if hero and (hero in self.library.sheets or not was.hero):
            self.save_sheets({hero: sheet})

    @_action
    def set_portrait(self, who: tuple[int, ...], picture: bytes | None) -> None:
        """The library follows: a hero's sheet, and a template of the same name that looked as they did."""
        those, key = [self.timeline.fight.get(each) for each in who], portrait_key(picture) if picture else ""
        if picture:
            self.keep_portrait(picture)
        self.do(Portray(who, key))
        heroes = {each.hero for each in those}
        looks = {(each.sheet.name, each.sheet.portrait) for each in those if not each.hero}
        self.save_sheets(
            {
                known: replace(sheet, portrait=key)
                for known, sheet in self.library.sheets.items()
                if known in heroes or (not sheet.player and (sheet.name, sheet.portrait) in looks)
            }
        )

    # Undo

    @_action
    def undo(self, whole_group: bool = False, library: bool = False) -> None:
        self._move(library, whole_group, forward=False)

    @_action
    def redo(self, whole_group: bool = False, library: bool = False) -> None:
        self._move(library, whole_group, forward=True)

    @_action
    def bring_back(self, step: int) -> None:
        """Return to a line of play that was set aside. This is a step too, so it can be undone."""
        with keeping_library_in_step(self._ledger, self.encounter):
            self._ledger.record(self.encounter, "bring_back", (), restores=step)

    def last_done(self) -> Located | None:
        return last_done(self._ledger)

    def last_undone(self) -> Located | None:
        return last_undone(self._ledger)

    def step_to_move(self, forward: bool, library: bool = False) -> Step[Any] | None:
        """What undo would take back, or redo play again."""
        if library:
            return next(reversed(library_steps(self._ledger, forward)), None)
        return next(self.history().ahead() if forward else self.history().behind(), None)

    def would_bring_back(self, step: int) -> list[Entry]:
        trial = self.timeline.frozen()
        trial.splice(*self.history().difference(step))
        now = {
            entry.id: (entry.event, entry.note, entry.public_note, entry.struck_out) for entry in self.timeline.entries
        }
        return [
            entry
            for entry in trial.entries
            if now.get(entry.id) != (entry.event, entry.note, entry.public_note, entry.struck_out)
        ]

    def _move(self, library: bool, whole_group: bool, forward: bool) -> None:
        if library:
            move_in_library(self._ledger, self.encounter, forward)
        else:
            move_in_encounter(self._ledger, self.encounter, forward, whole_group)

    # The library

    @_action
    def save_sheets(self, sheets: Mapping[str, Sheet], action: str = "save_sheet") -> None:
        known = self.library.sheets
        changed = {key: check_sheet(sheet) for key, sheet in sheets.items() if known.get(key) != sheet}
        if len(known.keys() | changed.keys()) > limits.LIBRARY:
            raise Refusal("library_full", limit=limits.LIBRARY)
        if changed:
            self._ledger.record(LIBRARY, action, [SheetsSaved(changed, self._ledger.next_step)])
            current = self.encounter and (
                self.status(self.encounter) == "prepared" or self.encounter == self._last_played()
            )
            if current and (edits := sheet_updates(self.timeline.fight, changed, self.rules)):
                self._ledger.record(self.encounter, "edit", edits)

    def already_here(self, sheets: Mapping[str, Sheet]) -> dict[str, Sheet]:
        """Those whose name someone in the open encounter has."""
        present = {fold(each.sheet.name) for each in self.timeline.fight.combatants.values()}
        return {key: sheet for key, sheet in sheets.items() if fold(sheet.name) in present}

    @_action
    def import_sheets(self, sheets: Mapping[str, Sheet], join: bool) -> None:
        """With `join` they enter the open encounter too, but for those already there."""
        self.save_sheets(sheets, "import")
        if join:
            here = self.already_here(sheets)
            if new := {key: 1 if sheet.player else sheet.count for key, sheet in sheets.items() if key not in here}:
                self.add_from_library(new)

    @_action
    def remove_sheets(self, keys: Iterable[str]) -> None:
        if known := tuple(key for key in dict.fromkeys(keys) if key in self.library.sheets):
            self._ledger.record(LIBRARY, "remove_sheet", [SheetsRemoved(known)])

    @_action
    def change_rules(self, rules: HouseRules) -> None:
        if check_rules(rules) != self.rules:
            self._ledger.record(LIBRARY, "rules", [RulesChanged(rules)])

    @_action
    def keep_portrait(self, picture: bytes) -> None:
        """For sheets to name by its `portrait_key`. It is no step: undo takes it off a sheet, and keeps it."""
        self._ledger.keep_portrait(picture)

    @_action
    def colour_side(self, side: str, colour: str) -> None:
        """The other sides here keep theirs. An empty step in the encounter lets its undo take this back."""
        fight, chosen = self.timeline.fight, self.library.side_colours
        now = {key: each for key, (_, each) in Faces(fight, chosen).sides().items()}
        if now.get(side) != colour:
            changes = [SideColoured(*each) for each in (now | {side: colour}).items() if each not in chosen.items()]
            self._ledger.record(self.encounter, "side_colour", ())
            self._ledger.record(LIBRARY, "side_colour", changes)

    # Encounters

    @_action
    def new_encounter(
        self, name: str, events: Sequence[Event] = (RoundStarted(1),), portraits: Iterable[bytes] = ()
    ) -> None:
        """Make an encounter and open it. A name already taken gets a number."""
        for picture in portraits:
            self.keep_portrait(picture)
        taken = [journal.summary.name for journal in self.encounters.values() if not journal.deleted]
        named = Named(unused_name(limits.check_name("name", name.strip()), taken))
        self._ledger.open_encounter = self._ledger.add_journal()
        # Named last too, over any renaming among the events.
        self._ledger.record(self.encounter, SETUP, [named, *events, named])

    def duplicate_encounter(self, encounter: int) -> Change:
        fight = self.timeline_of(encounter).fight
        return self.new_encounter(fight.name, fresh_copy(fight))

    @_action
    def open_encounter(self, encounter: int) -> None:
        """Looking writes nothing to the file."""
        self.timeline_of(encounter)
        self._ledger.open_encounter = encounter

    @_action
    def keep_only(self, encounters: Container[int], opened: int) -> None:
        """Delete every other encounter, and restore any of these."""
        for encounter in self.encounters:
            self._ledger.set_deleted(encounter, encounter not in encounters)
        self.open_encounter(opened)

    @_action
    def delete_encounter(self, encounter: int, spare_name: str = "") -> None:
        """If the open one goes, the latest other opens, or else a new one called `spare_name`."""
        self._ledger.set_deleted(encounter, True)
        if encounter == self.encounter:
            others = [(each.summary.resumed_at, key) for key, each in self.encounters.items() if not each.deleted]
            if others:
                self.open_encounter(max(others)[1])
            else:
                self.new_encounter(spare_name)

    @_action
    def restore_encounter(self, encounter: int) -> None:
        self._ledger.set_deleted(encounter, False)
