"""Real failures: of the disk, of other processes, and of the file itself."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.killing import kill_repeatedly
from tests.support.play import LUCILE, SAMPLES, SCHMURF, exchange, health, play_rich_fight, refused, state
from tests.support.processes import ROOT, environment, run, running
from tracker.base.refusal import Refusal
from tracker.campaign import Campaign
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.health import Wound
from tracker.exports.formats import save


def test_sigkill_loses_no_acknowledged_action(tmp_path):
    acknowledged, _ = kill_repeatedly(tmp_path / "c.opposition", 6, random.Random(1))
    assert acknowledged >= 6


def test_a_full_disk_refuses_the_action_and_play_goes_on_after(campaign):
    resource = pytest.importorskip("resource")
    before, usual = state(campaign), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (campaign.path.stat().st_size, usual[1]))
    try:
        with pytest.raises(Refusal) as caught:
            campaign.add_character(Sheet("Windbag", player=True, notes="x" * 20_000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert caught.value.code in ("disk_full", "disk_failure")
    assert state(campaign) == state(Campaign.view(campaign.path)) == before
    exchange(campaign, LUCILE, SCHMURF, 9)
    assert health(Campaign.view(campaign.path), SCHMURF) == [14]


def test_a_read_only_file(campaign):
    exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.path.chmod(0o444)
    for action in (campaign.undo, lambda: campaign.new_encounter("More")):
        with refused("read_only"):
            action()
    assert (health(campaign, SCHMURF), list(campaign.encounters)) == ([14], [1])


def test_a_vanished_file_can_be_saved_elsewhere_with_its_history(campaign, tmp_path, backups):
    exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.path.unlink()
    with refused("vanished"):
        exchange(campaign, LUCILE, SCHMURF, 9)
    assert not campaign.path.exists()
    campaign.save_copy(tmp_path / "copy.opposition")
    with Campaign.open(tmp_path / "copy.opposition", backups) as copy:
        assert state(copy) == state(campaign)
        copy.undo()
        assert health(copy, SCHMURF) == [21]
    with refused("exists"):
        campaign.save_copy(tmp_path / "copy.opposition")


def test_a_second_process_is_told_and_its_crash_leaves_no_lock(tmp_path, backups):
    path = tmp_path / "c.opposition"
    command = [sys.executable, "-m", "tests.support.killing", path]
    with running(command, stdout=subprocess.PIPE, env=environment(), cwd=ROOT) as writer:
        writer.stdout.readline()
        with refused("already_open"):
            Campaign.open(path, backups)
        assert "Lucile" in run("export", path, "--format", "txt").stdout
    with Campaign.open(path, backups) as campaign:
        # The writer died at any point of its work: all that is sure is that we can write after it.
        campaign.do(Wound((SCHMURF,), 7))
        assert health(Campaign.view(path), SCHMURF) == [14]
    assert [each.name for each in tmp_path.iterdir()] == [path.name]


def test_the_lock_survives_a_look_at_its_file(campaign, tmp_path):
    """A file dialog opens every file that it lists."""
    assert len([path.read_bytes() for path in tmp_path.iterdir()]) == 2
    assert "already open" in run("import", SAMPLES / "plain.csv", "--campaign", campaign.path).stderr


def test_histories_never_mix_even_without_the_lock(campaign):
    intruder = Campaign.view(campaign.path)
    exchange(intruder, LUCILE, SCHMURF, 9)
    with refused("changed_elsewhere"):
        exchange(campaign, LUCILE, SCHMURF, 2)
    assert health(Campaign.view(campaign.path), LUCILE, SCHMURF) == [15, 14]


def sql(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return change


def edit(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (edit(lambda data: b""), "damaged"),
        (edit(lambda data: data[:50]), "damaged"),
        (edit(lambda data: data[: len(data) // 2]), "damaged"),
        (edit(lambda data: data[:-4096] + b"\xa5" * 4096), "damaged"),
        (edit(lambda data: data.replace(b'"total":12', b'"total":11')), "damaged"),
        (sql("DELETE FROM steps WHERE id = 4"), "damaged"),
        (sql("DELETE FROM steps"), "damaged"),
        (sql("DELETE FROM journals WHERE id = 0"), "damaged"),
        (sql("DROP TABLE journals"), "damaged"),
        (edit(lambda data: b"Dear diary"), "not_a_campaign"),
        (sql("PRAGMA application_id = 7"), "not_a_campaign"),
        (sql("PRAGMA user_version = 99"), "too_new"),
    ],
)
def test_a_bad_file_is_named_and_left_as_it_was(campaign, backups, tmp_path, damage, code):
    play_rich_fight(campaign)
    campaign.close()
    damage(campaign.path)
    damaged = campaign.path.read_bytes()
    with refused(code):
        Campaign.open(campaign.path, backups)
    assert (campaign.path.read_bytes(), list(tmp_path.iterdir())) == (damaged, [campaign.path])


def test_any_flipped_byte_is_refused_or_harmless(campaign, tmp_path):
    play_rich_fight(campaign)
    dice, data, copy = random.Random(2), campaign.path.read_bytes(), tmp_path / "copy.opposition"
    for _ in range(400):
        place = dice.randrange(len(data))
        copy.write_bytes(data[:place] + bytes([data[place] ^ dice.randint(1, 255)]) + data[place + 1 :])
        try:
            assert state(Campaign.view(copy)) == state(campaign)
        except Refusal as refusal:
            assert refusal.code in ("damaged", "not_a_campaign", "too_new")


def test_between_actions_the_file_alone_is_whole(campaign, tmp_path):
    play_rich_fight(campaign)
    assert state(Campaign.view(shutil.copy(campaign.path, tmp_path / "mailed.opposition"))) == state(campaign)


def test_a_damaged_campaign_is_let_go_while_its_refusal_is_shown(campaign):
    """Or Windows would let no backup take its place."""
    campaign.close()
    with closing(sqlite3.connect(campaign.path, timeout=0, isolation_level=None)) as other:
        other.execute("UPDATE steps SET checksum = checksum + 1 WHERE id = 1")
        with pytest.raises(Refusal) as shown:
            Campaign.view(campaign.path)
        other.execute("BEGIN EXCLUSIVE")
    assert shown.value.code == "damaged"


def test_only_our_own_stale_scratch_files_are_swept(campaign, backups, tmp_path):
    backups.keep(campaign.snapshot())
    campaign.close()
    folders = (tmp_path, tmp_path / "reports", backups.folder(campaign.path), backups.root / "rescued")
    stale, in_use, foreign = ".0123456789ab.part", ".ba9876543210.part", ("film.part", ".film.part")
    for folder in folders:
        folder.mkdir(exist_ok=True)
        (folder / in_use).touch()
        for name in (stale, *foreign):
            (folder / name).touch()
            os.utime(folder / name, (1e9, 1e9))
    with Campaign.open(campaign.path, backups) as opened:
        backups.keep(opened.snapshot())
    save(tmp_path / "reports" / "report.md", b"text")
    assert [{each.name for each in folder.glob("*.part")} for folder in folders] == [{in_use, *foreign}] * 4
