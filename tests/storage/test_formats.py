"""Campaigns of every released format open whole. The files in `samples/` are never written again."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.play import health, refused, state
from tracker.campaign import Campaign
from tracker.exports import report_json
from tracker.exports.building import build_report
from tracker.exports.report import Options
from tracker.imports.reading import read_file
from tracker.storage import file, schema
from tracker.text.language import Language

SAMPLES = Path(__file__).parent / "samples"
WORDING = ("text", "details", "marks", "language")


def holds(actual, released):
    """Keys may be added and sentences reworded, but every figure stays."""
    if isinstance(released, dict):
        return all(key in WORDING or holds(actual[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(actual) == len(released) and all(map(holds, actual, released))
    return actual == released


@pytest.fixture
def released(tmp_path):
    return Path(shutil.copyfile(SAMPLES / "format-1.opposition", tmp_path / "old.opposition"))


def test_format_1_opens_whole(released, backups):
    expected = json.loads((SAMPLES / "format-1.json").read_text(encoding="utf-8"))
    with Campaign.open(released, backups) as campaign:
        exported = json.loads(report_json.write(build_report(campaign.timeline, Language(), Options())))
        assert holds(exported, {key: expected[key] for key in ("format", "encounter", "combatants", "rounds")})
        assert [(campaign.status(key), each.deleted) for key, each in campaign.encounters.items()] == [
            ("in_play", False),
            ("paused", True),
        ]
        assert (len(campaign.library.sheets), campaign.rules.penalties, len(campaign.history().set_aside())) == (
            3,
            True,
            1,
        )
        campaign.redo()
        assert campaign.timeline.fight.round == 5
        while campaign.history().undoable():
            campaign.undo()
        assert health(campaign, 1, 2, 3) == [15, 18, 21]


def test_an_encounter_exported_by_format_1_opens(campaign):
    sent = read_file(SAMPLES / "format-1.json")
    campaign.new_encounter(sent.name, sent.events)
    assert (campaign.timeline.fight.round, health(campaign, 3)) == (4, [14])


def test_a_migration_is_backed_up_first_and_spares_readers(released, backups, monkeypatch):
    before, expected = released.read_bytes(), state(Campaign.view(released))
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, lambda db: db.execute("CREATE TABLE maps (name)")])
    assert (state(Campaign.view(released)), released.read_bytes()) == (expected, before)
    with Campaign.open(released, backups) as campaign:
        assert state(campaign) == expected
    assert file.recognise(released) == schema.current_format()
    assert [file.recognise(each.path) for each in backups.of(released)] == [1]


def test_a_failing_migration_leaves_the_file_alone(released, backups, monkeypatch):
    before = released.read_bytes()
    monkeypatch.setattr(
        schema, "MIGRATIONS", [lambda db: db.execute("DROP TABLE steps"), lambda db: db.execute("nonsense")]
    )
    with refused("damaged"):
        Campaign.open(released, backups)
    assert released.read_bytes() == before
