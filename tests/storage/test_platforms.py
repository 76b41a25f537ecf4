"""What Windows and macOS do to files, played on any system."""

import errno
import os
import shutil
import sys
import unicodedata
from pathlib import Path
from zlib import crc32

import platformdirs
import pytest

from tests.support.play import exchange, refused
from tracker.campaign import Campaign
from tracker.exports.formats import save
from tracker.locations import data_folder
from tracker.models.preferences import Preferences
from tracker.storage import atomic, connections


def windows_error(number):
    error = PermissionError(13, "Access is denied")
    error.winerror = number
    return error


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (99, b"old")])
def test_a_file_that_an_antivirus_holds_is_waited_for(tmp_path, monkeypatch, refusals, content):
    (path := tmp_path / "report.md").write_bytes(b"old")
    replace, errors = Path.replace, [windows_error(32)] * refusals

    def held(source, target):
        if errors:
            raise errors.pop()
        replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(atomic.time, "sleep", float)
    if content == b"new":
        save(path, b"new")
    else:
        with refused("no_access"):
            save(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [content]


@pytest.mark.parametrize("name", ["quoi ?.html", "Acte 1: fin.html", 'le "Chef".html'])
def test_a_name_that_the_disk_forbids_is_not_blamed_on_the_disk(tmp_path, monkeypatch, name):
    def memory_stick(source, target):
        raise OSError(errno.EINVAL, "Invalid argument")

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", memory_stick)
    with refused("forbidden_sign"):
        save(tmp_path / name, b"report")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports it as other faults")
def test_a_name_that_is_too_long_is_not_blamed_on_the_disk(tmp_path, backups):
    path = tmp_path / ("n" * 300)
    for attempt in (lambda: save(path, b"report"), lambda: Campaign.open(path, backups, create=True)):
        with refused("long_path"):
            attempt()


def test_a_campaign_plays_on_a_drive_that_cannot_resolve_paths(campaign, backups, tmp_path, monkeypatch):
    def refuse(path):
        raise windows_error(1005)

    monkeypatch.setattr(Path, "resolve", refuse)
    campaign.save_copy(path := tmp_path / "virtual.opposition")
    with Campaign.open(path, backups) as opened:
        exchange(opened, 1, 3, 9)
        backups.keep(opened.snapshot())
        save(tmp_path / "report.md", b"text", path)
        with refused("already_open"):
            Campaign.open(path, backups)
    assert (len(backups.of(path)), (tmp_path / "report.md").read_bytes()) == (1, b"text")


def test_both_spellings_of_a_path_share_their_backups_and_their_place_among_the_recent(campaign, backups, home):
    composed = campaign.path.resolve()
    decomposed = Path(unicodedata.normalize("NFD", str(composed)))
    assert composed != decomposed
    backups.keep(campaign.snapshot())
    assert backups.of(decomposed) == backups.of(composed) != []
    # Where a release that did not know of this kept them.
    shutil.move(backups.folder(composed), backups.root / f"{decomposed.stem}-{crc32(os.fsencode(decomposed)):08x}")
    assert len(backups.of(composed)) == 1
    for path in (composed, decomposed):
        Preferences(home).remember(path)
    assert Preferences(home).recent == [decomposed]


def test_a_commit_asks_macos_for_a_full_sync(campaign):
    with connections.writing(campaign.path) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.skipif(os.name == "nt", reason="a link stands in for the redirection")
def test_the_data_folder_shown_is_where_the_files_really_are(tmp_path, monkeypatch):
    (tmp_path / "LocalCache").mkdir()
    (tmp_path / "Local").symlink_to(tmp_path / "LocalCache")
    monkeypatch.delenv("OPPOSITION_TRACKER_HOME")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "Local")
    assert data_folder() == (tmp_path / "LocalCache").resolve()
