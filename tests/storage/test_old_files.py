"""A file of an older format is left alone until its first change, and kept as it was from then on."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.support.play import refused, state
from tests.support.processes import run
from tracker.campaign import Campaign
from tracker.storage import file, rows, schema

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(params=range(1, schema.FORMAT))
def old(request, tmp_path):
    return Path(shutil.copyfile(SAMPLES / f"format-{request.param}.opposition", tmp_path / "old.opposition"))


def test_looking_and_being_refused_change_nothing(old, backups, tmp_path):
    before = old.read_bytes()
    (tmp_path / "empty.csv").touch()
    assert run("import", tmp_path / "empty.csv", "--campaign", old).returncode
    for _ in range(2):
        with Campaign.open(old, backups) as campaign:
            assert campaign.missing_backup(backups) is None
            campaign.check_file()
            backups.keep(campaign.snapshot())
    with refused("read_only"):
        Campaign.view(old).undo()
    assert old.read_bytes() == before


def test_the_original_is_kept_listed_and_restored_after_years_of_play(old, backups):
    before, expected = old.read_bytes(), state(Campaign.view(old))
    with Campaign.open(old, backups) as campaign:
        for turn in range(14):
            backups.keep(campaign.snapshot(), datetime.now(UTC) + timedelta(days=60 * turn))
            campaign.redo() if turn % 2 else campaign.undo()
            assert campaign.missing_backup(backups) is None
    assert file.recognise(old) == schema.FORMAT
    *_, first, original = backups.of(old)
    assert original.path.read_bytes() == before
    assert [state(Campaign(backups.load(each))) for each in (first, original)] == [expected] * 2


def test_an_original_is_kept_once_unless_that_copy_has_rotted(old, backups):
    contents = file.read(old)
    for _ in range(2):
        backups.keep_original(old, contents)
    (original,) = backups.of(old)
    original.path.write_bytes(b"rotten")
    backups.keep_original(old, contents)
    assert old.read_bytes() in [each.path.read_bytes() for each in backups.of(old)]


def test_an_old_file_that_vanishes_is_rescued_once(old, backups):
    with Campaign.open(old, backups) as campaign:
        old.unlink()
        for attempt in (campaign.check_file, campaign.undo):
            with refused("vanished"):
                attempt()
        assert [state(Campaign.view(each)) for each in backups.root.glob("rescued/*")] == [state(campaign)]


def test_checking_a_file_of_format_2_reads_no_step(tmp_path, backups, monkeypatch):
    path = Path(shutil.copyfile(SAMPLES / "format-2.opposition", tmp_path / "old.opposition"))
    with Campaign.open(path, backups) as campaign:
        monkeypatch.delattr(rows, "stored_steps")
        campaign.check_file()
        monkeypatch.undo()
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("INSERT INTO commits VALUES (NULL, 7)")
        with refused("changed_elsewhere"):
            campaign.check_file()


def test_a_file_of_format_1_played_on_by_its_release_is_no_older_copy(tmp_path, backups):
    later = (SAMPLES / "format-1.opposition").read_bytes()
    (path := tmp_path / "old.opposition").write_bytes(later)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "INSERT INTO steps SELECT id + 1, journal, body, checksum FROM steps ORDER BY id DESC LIMIT 1"
        )
    earlier, later = later, path.read_bytes()
    for backed_up, found, warned in ((earlier, later, False), (later, earlier, True)):
        path.write_bytes(backed_up)
        backups.take(path)
        path.write_bytes(found)
        assert (Campaign.view(path).missing_backup(backups) is not None) == warned
