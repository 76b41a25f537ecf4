"""A commit is interrupted, and the file beside its rollback journal may then be any other."""

import itertools
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.play import LUCILE, SCHMURF, exchange, health, refused, state
from tests.support.processes import ROOT, environment, run
from tracker.campaign import Campaign
from tracker.encounter.actions.rounds import NextRound
from tracker.storage import file, schema
from tracker.storage.rollback import journal_of
from tracker.storage.schema import Commit

SAMPLES = Path(__file__).parent / "samples"
PAGE, SECTOR = 4096, 512


def commit(path, size=0):
    """One more step, like the last, as the release that wrote this format commits it."""
    contents = file.read(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        number, owner, body = connection.execute("SELECT max(id) + 1, journal, body FROM steps").fetchone()
        body = body.replace(b'"id":%d' % (number - 1), b'"id":%d' % number, 1) + b" " * size
        (row,) = connection.execute(
            "SELECT CAST(json_set(CAST(body AS TEXT), '$.cursor.tip', ?) AS BLOB) FROM journals WHERE id = ?",
            (number, owner),
        ).fetchone()
        if contents.stored_format == schema.FORMAT:
            file.append(path, contents, Commit([(number, owner, body)], {owner: row}, {}, contents.open_encounter, {}))
            return
        if contents.stored_format == 1:
            connection.execute("UPDATE campaign SET revision = revision + 1")
        else:
            connection.execute("INSERT INTO commits VALUES (NULL, ?)", (schema.new_token(),))
        connection.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (number, owner, body, zlib.crc32(body, owner)))
        connection.execute("INSERT OR REPLACE INTO journals VALUES (?, ?, ?)", (owner, row, zlib.crc32(row, owner)))


def journal_left_by(action, path):
    """SQLite writes into the empty journal that it finds, and a second name keeps it from being deleted."""
    journal_of(path).touch()
    os.link(journal_of(path), kept := path.with_name("kept"))
    action()
    journal = kept.read_bytes()
    kept.unlink()
    return journal


def put(path, data, journal):
    path.write_bytes(data)
    journal_of(path).write_bytes(journal)


def changed(before, after, unit):
    return [
        start for start in range(0, len(after), unit) if before[start : start + unit] != after[start : start + unit]
    ]


def partly_written(before, after, starts, unit):
    data = bytearray(before.ljust(max(starts, default=0) + unit, b"\0"))
    for start in starts:
        data[start : start + unit] = after[start : start + unit]
    return bytes(data)


def play_in(path):
    contents = file.read(path)
    return contents.steps, contents.journals, contents.open_encounter


def folder(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


@pytest.fixture(params=range(1, schema.FORMAT + 1))
def path(request, tmp_path):
    path = tmp_path / "c.opposition"
    if request.param == schema.FORMAT:
        file.write_new(path, file.read(SAMPLES / "format-2.opposition"))
    else:
        shutil.copyfile(SAMPLES / f"format-{request.param}.opposition", path)
    return path


@pytest.mark.parametrize("size", [0, 5000])
def test_whichever_pages_were_written_a_commit_counts_whole_or_not_at_all(path, backups, size):
    before, earlier = path.read_bytes(), play_in(path)
    journal = journal_left_by(lambda: commit(path, size), path)
    after, later, dice = path.read_bytes(), play_in(path), random.Random(1)
    pages, sectors = changed(before, after, PAGE), changed(before, after, SECTOR)
    cases = [(some, PAGE) for count in range(len(pages) + 1) for some in itertools.combinations(pages, count)]
    cases = dice.sample(cases, min(len(cases), 32))
    cases += [(dice.sample(sectors, len(sectors) - lost), SECTOR) for lost in (1, 2, 3) * 4]
    for starts, unit in cases:
        put(path, partly_written(before, after, starts, unit), journal)
        found, read = folder(path), play_in(path)
        assert folder(path) == found
        Campaign.open(path, backups).close()
        assert not journal_of(path).exists()
        assert play_in(path) == read
        assert read in (earlier, later)
        if file.recognise(path) == schema.FORMAT and unit == PAGE:
            assert path.read_bytes() == before


@pytest.mark.parametrize("kind", ["newer", "one commit on", "older", "divergent", "another campaign"])
def test_a_journal_is_never_played_into_another_copy(path, backups, kind):
    older = path.read_bytes()
    commit(path)
    before = path.read_bytes()
    journal = journal_left_by(lambda: commit(path, 10), path)
    other = (SAMPLES / "format-1-random.opposition").read_bytes()
    start, commits = {
        "newer": (before, 3),
        "one commit on": (before, 1),
        "older": (older, 0),
        "divergent": (older, 2),
        "another campaign": (other, 0),
    }[kind]
    path.write_bytes(start)
    for _ in range(commits):
        commit(path, 20)
    theirs, expected = path.read_bytes(), play_in(path)
    put(path, theirs, journal)
    assert play_in(path) == expected
    backups.take(path)
    assert folder(path) == {path.name: theirs, journal_of(path).name: journal}
    Campaign.open(path, backups).close()
    assert not journal_of(path).exists()
    assert (path.read_bytes(), set(folder(path).values())) == (theirs, {theirs, journal})


def test_a_damaged_newer_copy_and_the_journal_are_left_as_they_were(path, backups):
    journal = journal_left_by(lambda: commit(path, 5000), path)
    for _ in range(3):
        commit(path, 5000)
    put(path, path.read_bytes()[:-PAGE], journal)
    found = folder(path)
    with refused("damaged"):
        Campaign.open(path, backups)
    assert folder(path) == found


def test_a_read_only_campaign_is_read_as_it_was_before_the_commit(path, backups):
    before, expected = path.read_bytes(), state(Campaign.view(path))
    journal = journal_left_by(lambda: commit(path, 5000), path)
    put(path, partly_written(before, path.read_bytes(), [0], PAGE), journal)
    found = folder(path)
    path.chmod(0o444)
    with Campaign.open(path, backups) as campaign:
        campaign.check_file()
        assert state(campaign) == expected
        with refused("read_only"):
            campaign.undo()
    assert folder(path) == found


def test_a_window_plays_on_after_its_own_commit_failed_at_the_last_moment(campaign):
    """As when a memory stick is pulled out before the journal is deleted."""
    journal = journal_left_by(lambda: exchange(Campaign.view(campaign.path), LUCILE, SCHMURF, 2), campaign.path)
    journal_of(campaign.path).write_bytes(journal)
    exchange(campaign, LUCILE, SCHMURF, 9)
    assert health(Campaign.view(campaign.path), LUCILE, SCHMURF) == [15, 14]


@pytest.mark.parametrize("attempt", [Campaign.check_file, lambda campaign: campaign.do(NextRound())])
def test_a_window_leaves_whole_a_copy_that_arrives_beside_its_journal(campaign, attempt):
    before = campaign.path.read_bytes()
    journal = journal_left_by(lambda: commit(campaign.path), campaign.path)
    campaign.path.write_bytes(before)
    exchange(Campaign.view(campaign.path), LUCILE, SCHMURF, 9)
    put(campaign.path, theirs := campaign.path.read_bytes(), journal)
    with refused("changed_elsewhere"):
        attempt(campaign)
    assert (campaign.path.read_bytes(), state(Campaign.view(campaign.rescue_copy))) == (theirs, state(campaign))


def test_an_export_leaves_alone_the_journal_of_a_commit_under_way(campaign):
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as writer:
        writer.execute("PRAGMA synchronous = OFF")  # The journal then looks hot from its first byte.
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("DELETE FROM steps")
        journal = journal_of(campaign.path).read_bytes()
        assert "Lucile" in run("export", campaign.path, "--format", "txt").stdout
        campaign.check_file()
        assert journal_of(campaign.path).read_bytes() == journal != b""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_process_killed_between_two_pages_loses_nothing_even_through_a_link(campaign, backups, tmp_path):
    campaign.close()
    before, link = campaign.path.read_bytes(), tmp_path / "link.opposition"
    link.symlink_to(campaign.path)
    command = [sys.executable, "-m", "tests.support.killing", link, "as the file grows"]
    assert subprocess.run(command, env=environment(), cwd=ROOT).returncode == -signal.SIGXFSZ
    assert campaign.path.read_bytes() != before
    assert state(Campaign.view(link)) == state(campaign)
    Campaign.open(link, backups).close()
    assert campaign.path.read_bytes() == before
