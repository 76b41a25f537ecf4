"""A state machine over every command, with undo, redo, corrections and reopening."""

import shutil
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.support import properties, strategies
from tests.support.play import LUCILE, SCHMURF, SPEAKERS, check_megas, health, play_on, state
from tracker.base.refusal import Refusal
from tracker.campaign import Campaign, Change
from tracker.demo import add_demo
from tracker.encounter.actions.encounter import Resumed
from tracker.encounter.actions.exchanges import Exchanged, Resolve
from tracker.encounter.actions.moving_on import NEXT_ENCOUNTER
from tracker.encounter.actions.showing import Shown
from tracker.encounter.log.imported import check_imported
from tracker.encounter.log.timeline import Timeline
from tracker.models.undoing import Undoing
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules
from tracker.storage.backups import Backups
from tracker.text.entries import describe


class Evening(RuleBasedStateMachine):
    """The model is a plain list, for each encounter, of how it stood after each step since the heroes came or went."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.campaign = Campaign.open(self.folder / "c.opposition", Backups(self.folder))
        add_demo(self.campaign, SPEAKERS[0])
        self.past, self.future = {1: [self.now()]}, {1: []}

    def teardown(self):
        self.campaign.close()
        shutil.rmtree(self.folder)

    def now(self):
        return state(self.campaign)[:2]

    def step(self, action):
        head = self.campaign.history().cursor.head
        with suppress(Refusal):
            action()
        if self.campaign.history().cursor.head != head:
            self.past[self.campaign.encounter].append(self.now())
            self.future[self.campaign.encounter].clear()

    def do(self, command):
        before = self.campaign.timeline.frozen()
        self.campaign.do(command)
        properties.check_command(command, before, self.campaign.timeline, self.campaign.rules)
        properties.lines_are_the_entries_grouped(self.campaign.timeline)

    @rule(data=st.data(), often_scenes=st.booleans())
    def commands(self, data, often_scenes):
        for _ in range(4):
            command = data.draw(strategies.commands(self.campaign.timeline, often_scenes=often_scenes))
            self.step(partial(self.do, command))

    @rule(data=st.data())
    def next_encounter(self, data):
        """The heroes are there once each and up to date; one undo takes it all back, and one redo plays it again."""
        campaign, left = self.campaign, self.campaign.encounter
        heroes = {each.hero for each in campaign.timeline.fight.combatants.values()} - {""}
        before = (self.everything(), left)
        campaign.next_encounter(data.draw(st.sampled_from([*campaign.prepared_next(), "Later"])))
        there = [each.hero for each in campaign.timeline.fight.combatants.values() if each.hero]
        assert heroes <= set(there) and len(there) == len(set(there))
        assert not campaign.catching_up()
        after = (self.everything(), campaign.encounter)
        campaign.undo()
        assert (self.everything(), campaign.encounter) == before
        campaign.redo()
        assert (self.everything(), campaign.encounter) == after
        for encounter in (left, campaign.encounter):
            timeline = campaign.timeline_of(encounter)
            self.past[encounter], self.future[encounter] = [(timeline.fight, timeline.entries)], []

    @precondition(lambda self: len(self.past[self.campaign.encounter]) > 1)
    @rule(steps=st.integers(1, 6))
    def undo(self, steps):
        past = self.past[self.campaign.encounter]
        for _ in range(min(steps, len(past) - 1)):
            self.campaign.undo()
            self.future[self.campaign.encounter].append(past.pop())
            properties.lines_are_the_entries_grouped(self.campaign.timeline)

    @precondition(lambda self: self.future[self.campaign.encounter])
    @rule()
    def redo(self):
        self.campaign.redo()
        self.past[self.campaign.encounter].append(self.future[self.campaign.encounter].pop())

    @precondition(lambda self: self.campaign.history().set_aside())
    @rule(data=st.data())
    def bring_back(self, data):
        line = data.draw(st.sampled_from(self.campaign.history().set_aside()))
        self.step(lambda: self.campaign.bring_back(line[-1].id))

    @rule(rules=strategies.house_rules)
    def change_rules(self, rules):
        self.campaign.change_rules(rules)

    @rule(encounter=st.integers(1, 3))
    def go_to(self, encounter):
        if encounter in self.past:
            self.campaign.open_encounter(encounter)
        else:
            self.campaign.duplicate_encounter(self.campaign.encounter)
            self.past[self.campaign.encounter], self.future[self.campaign.encounter] = [self.now()], []

    @rule()
    def reopen(self):
        before = (state(self.campaign), self.campaign.encounters)
        self.campaign.close()
        self.campaign = Campaign.open(self.campaign.path, Backups(self.folder))
        assert (state(self.campaign), self.campaign.encounters) == before

    @invariant()
    def every_encounter_is_as_the_model_says(self):
        for encounter, past in self.past.items():
            timeline = self.campaign.timeline_of(encounter)
            assert (timeline.fight, timeline.entries) == past[-1]

    @precondition(lambda self: not any(self.future.values()))
    @rule()
    def undo_everything_and_redo_it(self):
        campaign, undoing = self.campaign, Undoing(self.campaign)
        opened, stages = campaign.encounter, []
        while move := undoing.next(forward=False):
            stages.append((move, self.everything()))
            undoing.make(move, forward=False)
        for move, stage in reversed(stages):
            again = undoing.next(forward=True)
            assert again == move or again.action == move.action == NEXT_ENCOUNTER
            undoing.make(again, forward=True)
            assert self.everything() == stage
        campaign.open_encounter(opened)

    def everything(self):
        campaign = self.campaign
        fights = [campaign.timeline_of(key).fight for key, each in campaign.encounters.items() if not each.deleted]
        return fights, campaign.library.sheets, campaign.rules, campaign.players_encounter

    @invariant()
    def the_table_is_as_it_must_be(self):
        properties.check_all(self.campaign.timeline, self.campaign.rules)

    @invariant()
    def the_players_see_the_heroes_as_they_are(self):
        if shown := self.campaign.players_encounter:
            statuses = self.campaign.hero_statuses()
            for each in self.campaign.up_to_date(shown).fight.combatants.values():
                if each.hero in statuses:
                    assert each.health == each.carrying(statuses[each.hero].wounds).health

    @invariant()
    def checkpoints_agree_with_a_full_replay(self):
        timeline = self.campaign.timeline
        replayed = Timeline(timeline.events)
        assert (replayed.fight, replayed.entries) == self.now()
        assert all(0 <= each.health <= each.max_health for each in timeline.fight.combatants.values())
        check_megas(timeline.fight, self.campaign.rules)
        assert all(describe(SPEAKERS[0], entry).headline for entry in timeline.entries + timeline.lines)
        assert len(Timeline(check_imported(timeline.events, "key")).entries) == len(timeline.entries)


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=30)


@settings(max_examples=40)
@given(data=st.data(), rules=strategies.house_rules, often_megas=st.booleans(), often_scenes=st.booleans())
def test_what_must_always_hold_does_through_a_long_fight(demo_events, data, rules, often_megas, often_scenes):
    """The machine above spends most of its steps on undo and on files."""
    timeline = Timeline(demo_events)
    for _ in range(30):
        with suppress(Refusal):
            before = timeline.frozen()
            command = data.draw(strategies.commands(timeline, often_megas=often_megas, often_scenes=often_scenes))
            play_on(timeline, command, rules)
            properties.check_command(command, before, timeline, rules)
            properties.check_all(timeline, rules)


@pytest.fixture
def demo_events(campaign):
    return campaign.timeline.events


def test_a_group_is_undone_whole_or_step_by_step(campaign):
    group = campaign.round_group()
    for _ in range(3):
        campaign.do(Resolve(LUCILE, SCHMURF, Roll(5)), group)
    campaign.undo()
    assert health(campaign, SCHMURF) == [15]
    campaign.undo(whole_group=True)
    assert health(campaign, SCHMURF) == [21]
    campaign.redo(whole_group=True)
    assert health(campaign, SCHMURF) == [12]


def test_each_action_returns_its_change(campaign):
    played = campaign.do(Resolve(LUCILE, SCHMURF, Roll(9)))
    assert [type(event) for event in played.added] == [Shown, Resumed, Exchanged]
    assert campaign.undo() == Change(added=[], undone=played.added)
    assert campaign.change_rules(HouseRules(penalties=True)) == Change([], [])
    assert campaign.duplicate_encounter(1).reopened
