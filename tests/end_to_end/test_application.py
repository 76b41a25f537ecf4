"""The application that `launch.py build` leaves in `dist/`."""

import json
import subprocess
import sys

import pytest

from tests.support.phones import Phone, fetch
from tests.support.play import SAMPLES
from tests.support.processes import (
    ROOT,
    assert_demo_was_played,
    environment,
    play_demo_then_kill,
    run,
    running,
    wait_for,
)
from tests.support.rosters import KINDS

pytestmark = pytest.mark.packaged
linux = pytest.mark.skipif(sys.platform != "linux", reason="about Linux")

FOLDER = ROOT / "dist" / ("Opposition Tracker.app/Contents/MacOS" if sys.platform == "darwin" else "opposition-tracker")
PROGRAM = (FOLDER / ("opposition-tracker-console.exe" if sys.platform == "win32" else "opposition-tracker"),)
NO_PYTHON = {"PATH": "", "PYTHONPATH": None, "PYTHONHOME": None}


def test_it_imports_and_exports(tmp_path):
    campaign = tmp_path / "c.opposition"
    assert (
        run(
            "import",
            SAMPLES / "workbook.xlsx",
            "--campaign",
            campaign,
            "--encounter",
            "Gate",
            program=PROGRAM,
            **NO_PYTHON,
        ).returncode
        == 0
    )
    for kind, mark in (("html", "En présence".encode()), ("pdf", b"%PDF"), ("json", b"Schmurf 3"), ("xlsx", b"xl/")):
        result = run(
            "export", campaign, "--format", kind, "--lang", "fr", "-o", tmp_path / kind, program=PROGRAM, **NO_PYTHON
        )
        assert result.returncode == 0, result.stderr
        assert mark in (tmp_path / kind).read_bytes()


@pytest.mark.parametrize("name", ["dashes-cp1252.csv", "sections.md", "merged-cells.xlsx"])
def test_it_carries_every_reader(name):
    result = run("import", KINDS / name, "--json", program=PROGRAM, **NO_PYTHON)
    assert json.loads(result.stdout)[0]["name"] in ("Guard – elite", "Brisemur")


def test_its_window_opens_on_the_demo(tmp_path, home):
    variables = environment(**NO_PYTHON, QT_QPA_PLATFORM="offscreen" if sys.platform == "linux" else None)
    with running([*PROGRAM, tmp_path / "c.opposition", "--demo"], env=variables) as window:
        wait_for(lambda: list(home.glob("backups/*/*.opposition")), "the backup that follows the first painting")
        assert window.poll() is None
    assert not (home / "errors.log").exists()


def test_it_serves_the_phones_page(tmp_path, home):
    variables = environment(**NO_PYTHON, QT_QPA_PLATFORM="offscreen" if sys.platform == "linux" else None)
    command = [*PROGRAM, tmp_path / "c.opposition", "--demo", "--share", "127.0.0.1:0"]
    with running(command, env=variables, stdout=subprocess.PIPE, text=True) as window:
        url = window.stdout.readline().strip()
        assert [fetch(url + name).status for name in ("", "page.js", "page.css", "story.json")] == [200] * 4
        with Phone(url) as phone:
            assert b"Lucile" in phone.receive()
    assert not (home / "errors.log").exists()


@linux
def test_it_plays_the_demo_keys_with_no_python_on_its_path(tmp_path, home):
    assert_demo_was_played(play_demo_then_kill(PROGRAM, tmp_path, also=("F9", "F1", "ctrl+shift+m"), **NO_PYTHON))
    assert not (home / "errors.log").exists()


def test_it_carries_its_fonts_and_reads_every_kind_of_portrait():
    carried = {path.stem.removeprefix("lib") for path in FOLDER.parent.rglob("*")}
    assert {"qjpeg", "qwebp", "qgif", "qsvg", "Inter-Regular", "Inter-SemiBold"} <= carried


@pytest.mark.skipif(sys.platform == "darwin", reason="its bundle has another layout")
def test_its_size_and_licences():
    assert sum(path.stat().st_size for path in FOLDER.rglob("*") if path.is_file()) < 170_000_000
    assert {
        "Qt",
        "ICU",
        "python-calamine",
        "texts",
        "Python",
        "numpy",
        "Jinja2",
        "msgspec",
        "babel",
        "filelock",
        "chardet",
        "markdown-it-py",
        "mdurl",
        "aiohttp",
        "segno",
    } <= {path.name for path in FOLDER.glob("_internal/licences/*")}


@linux
def test_the_deb_declares_its_libraries_and_its_file_type():
    (package,) = (ROOT / "dist").glob("*.deb")
    assert "libxcb-icccm4" in subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    contents = subprocess.check_output(["dpkg-deb", "--contents", package], text=True)
    for path in (
        "bin/opposition-tracker",
        "applications/opposition-tracker.desktop",
        "mime/packages/opposition-tracker.xml",
    ):
        assert path in contents
