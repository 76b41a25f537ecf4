"""A campaign in a synced folder, where any copy can replace any other at any time."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.support.play import LUCILE, SCHMURF, exchange, health, names, refused, state
from tracker.base.refusal import Refusal
from tracker.campaign import Campaign
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.rounds import NextRound
from tracker.storage.backups import Backups


def replace_with_a_rival(campaign, backups):
    """Each copy gets one change, so both have the same revision."""
    with Campaign.open(Path(shutil.copy(campaign.path, campaign.path.with_name("copy"))), backups) as rival:
        exchange(rival, LUCILE, SCHMURF, 2)
    exchange(campaign, LUCILE, SCHMURF, 9)
    rival.path.replace(campaign.path)


def test_a_write_never_enters_another_history(campaign, backups):
    replace_with_a_rival(campaign, backups)
    theirs, ours = campaign.path.read_bytes(), state(campaign)
    for _ in range(2):
        with refused("changed_elsewhere"):
            campaign.do(NextRound())
    assert (campaign.path.read_bytes(), state(campaign)) == (theirs, ours)
    assert [*backups.root.glob("rescued/*")] == [campaign.rescue_copy]
    assert state(Campaign.view(campaign.rescue_copy)) == ours


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data[:63] + b"\x09" + data[64:],
        lambda data: b"Dear diary",
        lambda data: b"",
        lambda data: data[:5000],
        lambda data: (Path(__file__).parent / "samples" / "format-1.opposition").read_bytes(),
    ],
    ids=["newer", "foreign", "empty", "half synced", "older format"],
)
def test_whatever_takes_the_files_place_is_left_as_it_was(campaign, change):
    campaign.path.write_bytes(theirs := change(campaign.path.read_bytes()))
    with pytest.raises(Refusal):
        campaign.do(NextRound())
    assert (campaign.path.read_bytes(), state(Campaign.view(campaign.rescue_copy))) == (theirs, state(campaign))


def test_closing_rescues_too(campaign, backups):
    replace_with_a_rival(campaign, backups)
    campaign.close()
    assert health(Campaign.view(campaign.rescue_copy), SCHMURF) == [14]


class TwoComputers(RuleBasedStateMachine):
    """Each acknowledged action adds a combatant whose name is never used again."""

    sides = st.integers(0, 1)

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.paths = [self.folder / f"{side}.opposition" for side in (0, 1)]
        self.backups = [Backups(self.folder / f"data-{side}") for side in (0, 1)]
        self.windows, self.acknowledged, self.trash = [None, None], set(), {}
        with Campaign.open(self.paths[0], self.backups[0]) as campaign:
            campaign.new_encounter("Fight")
        shutil.copy(*self.paths)

    @rule(side=sides)
    def play(self, side):
        stored = self.paths[side].read_bytes() if self.paths[side].exists() else None
        name = f"Extra{'x' * len(self.acknowledged)}"
        try:
            self.windows[side] = self.windows[side] or Campaign.open(self.paths[side], self.backups[side], create=False)
            self.windows[side].add_character(Sheet(name))
            self.acknowledged.add(name)
        except Refusal as refusal:
            assert refusal.code in ("no_file", "vanished", "changed_elsewhere")
            assert stored == (self.paths[side].read_bytes() if self.paths[side].exists() else None)
            if window := self.windows[side]:
                assert names(Campaign.view(window.rescue_copy)) == names(window)

    @rule(side=sides)
    def quit(self, side):
        if window := self.windows[side]:
            self.backups[side].keep(window.snapshot())
            window.close()
            self.windows[side] = None

    @rule(side=sides)
    def sync(self, side):
        if self.paths[side].exists():
            Path(shutil.copy(self.paths[side], self.folder / "incoming")).replace(self.paths[1 - side])

    @rule()
    def swap(self):
        if all(path.exists() for path in self.paths):
            aside = self.paths[0].replace(self.folder / "aside")
            self.paths[1].replace(self.paths[0])
            aside.replace(self.paths[1])

    @rule(side=sides)
    def delete(self, side):
        if self.paths[side].exists():
            self.trash[side] = self.paths[side].read_bytes()
            self.paths[side].unlink()

    @rule(side=sides)
    def restore_from_the_trash(self, side):
        if side in self.trash:
            self.paths[side].write_bytes(self.trash[side])

    @rule(side=sides)
    def restore_a_backup(self, side):
        if not self.paths[side].exists() and (good := self.backups[side].newest_good(self.paths[side])):
            Campaign(self.backups[side].load(good[0])).save_copy(self.paths[side])

    @invariant()
    def every_acknowledged_action_is_in_a_file_that_opens(self):
        for window in filter(None, self.windows):
            with suppress(Refusal):
                window.check_file()  # As the window does when it is looked at.
        found = {name for path in self.folder.rglob("*.opposition") for name in names(Campaign.view(path))}
        for backups in self.backups:
            packed = (each for each in backups.of_all() if each.packed_path.exists())
            found |= {name for each in packed for name in names(Campaign(backups.load(each)))}
        assert self.acknowledged <= found

    def teardown(self):
        for window in filter(None, self.windows):
            window.close()
        shutil.rmtree(self.folder)


TestTwoComputers = TwoComputers.TestCase
TestTwoComputers.settings = settings(max_examples=30, stateful_step_count=25)
