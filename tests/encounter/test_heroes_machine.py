"""Heroes through several encounters, the library and both undo histories, against a simple model."""

import itertools
import shutil
import tempfile
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE
from tracker.campaign import Campaign
from tracker.demo import add_demo
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.rounds import NextRound
from tracker.storage.backups import Backups
from tracker.text.language import Language

HEROES = (LUCILE, FERNAND)


class Step(NamedTuple):
    """Of an encounter, in the model: how it stands after it, and the edit that it made."""

    played_at: int
    wounds: tuple[int, int]
    edit: int | None = None


class Heroes(RuleBasedStateMachine):
    """A hero's armour is that of the last edit that counts, and their wounds those of the last encounter played.

    An edit counts until it is undone, from wherever, and counts again when it is redone.
    """

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.campaign = Campaign.open(self.folder / "c.opposition", Backups(self.folder))
        add_demo(self.campaign, Language())
        self.keys = [self.campaign.timeline.fight.get(who).hero for who in HEROES]
        self.past, self.future, self.deleted = {1: [Step(0, (0, 0))]}, {1: []}, set()
        self.clock, self.edits, self.undone = itertools.count(10), {}, set()
        self.floor = self.campaign.history(library=True).cursor.head

    def teardown(self):
        self.campaign.close()
        shutil.rmtree(self.folder)

    @property
    def here(self):
        return self.past[self.campaign.encounter]

    def wounds(self):
        return max((steps[-1] for key, steps in self.past.items() if key not in self.deleted), key=itemgetter(0)).wounds

    def armours(self):
        return [self.campaign.library.sheets[key].armour for key in self.keys]

    def add(self, step):
        self.here.append(step)
        self.future[self.campaign.encounter].clear()

    def play(self, command, change=(0, 0)):
        wounds = tuple(
            min(max(had + more, 0), most) for had, more, most in zip(self.wounds(), change, (15, 18), strict=True)
        )
        latest = max(steps[-1].played_at for steps in self.past.values())
        self.campaign.do(command)
        self.add(Step(latest if self.here[-1].played_at == latest != 0 else next(self.clock), wounds))
        fight = self.campaign.timeline.fight
        assert tuple(fight.get(who).wounds for who in HEROES) == wounds
        assert [fight.get(who).sheet.armour for who in HEROES] == self.armours()

    @rule()
    def next_round(self):
        self.play(NextRound())

    @rule(hero=st.integers(0, 1), amount=st.integers(1, 3))
    def wound(self, hero, amount):
        self.play(Wound((HEROES[hero],), amount), (amount * (1 - hero), amount * hero))

    @precondition(lambda self: len(self.edits) < 30)
    @rule(hero=st.integers(0, 1), in_library=st.booleans())
    def edit(self, hero, in_library):
        armour, head = 10 + len(self.edits), self.campaign.history().cursor.head
        sheet = replace(self.campaign.library.sheets[self.keys[hero]], armour=armour)
        if in_library:
            self.campaign.save_sheets({self.keys[hero]: sheet})
        else:
            self.campaign.edit_character(HEROES[hero], sheet)
        self.edits[armour] = hero
        if self.campaign.history().cursor.head != head:
            self.add(self.here[-1]._replace(edit=armour))

    @rule()
    def change_a_rule(self):
        self.campaign.change_rules(replace(self.campaign.rules, penalties=not self.campaign.rules.penalties))

    def mark(self, edit, forward):
        if edit is not None:
            (self.undone.discard if forward else self.undone.add)(edit)

    def follow(self, forward):
        source, target = (self.future[self.campaign.encounter], self.here)[:: 1 if forward else -1]
        target.append(source.pop())
        return target[-1].edit

    @rule(forward=st.booleans(), times=st.integers(1, 3))
    def travel(self, forward, times):
        for _ in range(times):
            if self.campaign.step_to_move(forward):
                self.campaign.redo() if forward else self.campaign.undo()
                edit = self.follow(forward)
                self.mark(edit, forward)
                if forward and edit in self.edits and self.armours()[self.edits[edit]] == edit:
                    self.edits[edit] = self.edits.pop(edit)  # Redone after the library moved on, it is the latest.

    @rule(forward=st.booleans())
    def travel_in_the_library(self, forward):
        step, head = self.campaign.step_to_move(forward, library=True), self.campaign.history().cursor.head
        if step and step.id != self.floor:
            self.campaign.redo(library=True) if forward else self.campaign.undo(library=True)
            for sheet in getattr(step.events[0], "sheets", {}).values():
                self.mark(sheet.armour, forward)
            if self.campaign.history().cursor.head != head:
                self.follow(forward)

    @rule(encounter=st.integers(1, 3))
    def go_to(self, encounter):
        if encounter in self.past:
            self.campaign.restore_encounter(encounter)
            self.campaign.open_encounter(encounter)
            self.deleted.discard(encounter)
        else:
            self.campaign.duplicate_encounter(self.campaign.encounter)
            self.past[self.campaign.encounter], self.future[self.campaign.encounter] = [Step(0, (0, 0))], []

    @precondition(lambda self: len(self.past) - len(self.deleted) > 1)
    @rule()
    def delete(self):
        self.deleted.add(self.campaign.encounter)
        self.campaign.delete_encounter(self.campaign.encounter)

    @rule()
    def reopen(self):
        self.campaign.close()
        self.campaign = Campaign.open(self.campaign.path, Backups(self.folder))

    @invariant()
    def each_hero_is_as_the_model_says(self):
        counting = {hero: armour for armour, hero in self.edits.items() if armour not in self.undone}
        assert self.armours() == [counting.get(0, 1), counting.get(1, 0)]
        known = self.campaign.hero_statuses()
        assert (
            tuple(
                min(known[key].wounds, most) if key in known else 0
                for key, most in zip(self.keys, (15, 18), strict=True)
            )
            == self.wounds()
        )


TestHeroes = Heroes.TestCase
TestHeroes.settings = settings(max_examples=60, stateful_step_count=40)
