"""The public interface, through a real process with no display."""

import json
import sys

import pytest

from tests.support.play import LUCILE, SAMPLES, SCHMURF, exchange, names
from tests.support.processes import run
from tracker import prerequisites
from tracker.campaign import Campaign
from tracker.cli import main

linux = pytest.mark.skipif(sys.platform != "linux", reason="about Linux")


def answer(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_resolve():
    assert answer(
        "resolve", "--active", "12", "--reactive", "9", "--simultaneous", "--roll", "9", "--roll", "12", "--json"
    ) == {
        "balance": 3,
        "outcome": "both",
        "active": {"threshold": 4, "roll": 9, "margin": 5},
        "reactive": {"threshold": 10, "roll": 12, "margin": 2},
        "odds": {"active": "55/72", "reactive": "1/72", "both": "5/72", "tie": "11/72"},
    }
    failed = answer("resolve", "--active", "11", "--difficulty", "Difficile", "--roll", "8", "--json")
    assert (failed["outcome"], failed["reactive"]) == ("reactive", {"threshold": None, "roll": None, "margin": 1})
    assert "Rapport de force +3" in run("resolve", "--active", "12", "--reactive", "9", LC_ALL="fr_FR.UTF-8").stdout


def test_duel():
    result = answer(
        "duel", "--balance", "3", "--health", "15", "21", "--weapon", "2", "2", "--armour", "1", "0", "--json"
    )
    assert (result["active"], result["exchanges"]) == pytest.approx((0.999979136158, 4.9570892672), abs=1e-9)
    stuck = answer("duel", "--balance", "-1", "--health", "5", "5", "--armour", "9", "9", "--json")
    assert (stuck["stalemate"], stuck["exchanges"]) == (1, None)


def test_import_then_export_with_accents_in_a_locale_that_has_none(tmp_path):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    path = tmp_path / "mon été" / "Forêt.opposition"
    path.parent.mkdir()
    shown = answer(
        "import", SAMPLES / "workbook.xlsx", "--campaign", path, "--encounter", "Clairière", "--json", **plain
    )
    (again := tmp_path / "relu é.json").write_text(json.dumps(shown), encoding="utf-8")
    assert answer("import", again, "--campaign", path, "--encounter", "clairiere", "--json", **plain) == shown
    assert len(Campaign.view(path).library.sheets) == 3
    assert names(Campaign.view(path)) == ["Lucile", "Éloïse d’Œuvray", "Schmurf 1", "Schmurf 2", "Schmurf 3"]
    assert answer("export", path, "--format", "json", **plain)["encounter"] == "Clairière"
    result = run("export", path, "--format", "pdf", "-o", path.with_suffix(".pdf"), **plain)
    assert (result.stderr, path.with_suffix(".pdf").read_bytes()[:4]) == ("", b"%PDF")


def test_export_chooses_the_encounter_and_the_version(campaign):
    exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.new_encounter("Later")
    assert answer("export", campaign.path, "--format", "json")["encounter"] == "Later"
    seen = answer(
        "export", campaign.path, "--format", "json", "--players", "--encounter", "Ambush at the transit point"
    )
    assert [each["health"] for each in seen["combatants"][:3]] == [15, 18, None]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("resolve --active 12 --reactive 9 --roll 13", "13"),
        ("resolve --active douze --reactive 9", "douze"),
        ("resolve --active 1 --reactive 9 --roll 3 --roll 4", "--simultaneous"),
        ("resolve --active 1 --lang fr", "il faut l’un de ces arguments"),
        ("duel --balance 0 --health 0 5", "Health"),
        ("export absent.opposition --format md", "absent.opposition"),
        ("export {campaign} --format md --encounter Nowhere -o out.md", "Nowhere"),
        ("export {campaign} --format md -o {campaign}", "never replaces"),
        ("export {campaign} --format md -o missing/out.md", "missing"),
        (
            "import {samples}/refused-word-for-number.csv --campaign new.opposition",
            "Row 3, column “Réflexe”, value “cinq”",
        ),
        ("import {samples}/plain.csv --encounter Gate", "--campaign"),
        ("import {samples}/plain.csv --campaign {campaign}", "already open"),
        pytest.param("new.opposition", "no display", marks=linux),
    ],
)
def test_bad_input_gives_one_line_and_writes_nothing(campaign, tmp_path, command, cause):
    before = {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}
    result = run(
        *(word.format(campaign=campaign.path, samples=SAMPLES) for word in command.split()),
        cwd=tmp_path,
        WAYLAND_DISPLAY=None,
    )
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
    assert {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()} == before


@linux
def test_a_missing_library_is_named_with_its_install_command(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(prerequisites, "_loads", lambda library: "icccm" not in library)
    monkeypatch.setattr(prerequisites.shutil, "which", lambda name: name == "apt-get")
    assert main([]) == 2
    assert "sudo apt-get install libxcb-icccm4\n" in capsys.readouterr().err


def test_a_command_loads_nothing_of_the_others():
    script = "import sys; from tracker.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    loaded = run("duel", "--balance", "0", "--health", "5", "5", program=(sys.executable, "-c", script)).stdout.split()
    assert "tracker.cli.duel" in loaded
    assert not {"tracker.campaign", "tracker.exports", "tracker.imports", "tracker.phones", "numpy"} & {*loaded}
