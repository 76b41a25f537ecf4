"""Campaigns of every released format open whole. The files in `samples/` are never written again."""

import json
import re
import shutil
import zlib
from pathlib import Path
from typing import get_args, get_origin

import msgspec
import pytest

from tests.support.campaign_files import rewrite
from tests.support.play import LUCILE, SCHMURF, exchange, health, play_rich_fight, refused, state
from tracker.base import limits
from tracker.campaign import Campaign
from tracker.characters.library import LibraryEvent
from tracker.encounter.actions.amend import Annotate
from tracker.encounter.actions.events import Event
from tracker.encounter.actions.kinds import BaseEvent
from tracker.exports.data import report_json
from tracker.exports.report import Options, build_report
from tracker.history.steps import Step
from tracker.imports.reading import read_file, read_pasted
from tracker.rules.house import ExchangeRules
from tracker.storage import file, schema
from tracker.storage.schema import LIBRARY, JournalRow
from tracker.text.language import Language

SAMPLES = Path(__file__).parent / "samples"
WORDING = ("text", "details", "marks", "language")
RELEASED_KEYS = """
    id name side player health max_health conditions start statistics hidden removed state number note entries won lost
    tied both_hit neither_hit damage_dealt damage_taken rolls dice_total mean_roll kind outcome who wounds target damage
    severity look knocked_out condition balance simultaneous wounding neither_hits corrected already_out active reactive
    score parts weapon armour defending threshold roll faces rolled margin overruled characteristic skill specialisation
    penalty modifier dice
""".split()  # noqa: SIM905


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


def figures(campaign, keys=RELEASED_KEYS):
    """A digest of every figure of both versions of the export, under the keys that a release gave."""

    def released_part(value):
        if isinstance(value, dict):
            return {key: released_part(each) for key, each in value.items() if key in keys}
        return [*map(released_part, value)] if isinstance(value, list) else value

    exports = (
        report_json.write(build_report(campaign.timeline, Language(), Options(players), rules=campaign.rules))
        for players in (0, 1)
    )
    kept = [released_part([each["combatants"], each["rounds"]]) for each in map(json.loads, exports)]
    return zlib.crc32(json.dumps(kept, sort_keys=True).encode())


def test_a_long_campaign_of_format_1_gives_the_same_figures_at_every_step(tmp_path, backups):
    """Random play, with every kind of event. The digests were made by the release that wrote it."""
    path = Path(shutil.copyfile(SAMPLES / "format-1-random.opposition", tmp_path / "old.opposition"))
    expected = json.loads((SAMPLES / "format-1-random.json").read_text(encoding="utf-8"))
    with Campaign.open(path, backups) as campaign:
        for encounter, digests in enumerate(expected, 1):
            campaign.open_encounter(encounter)
            assert figures(campaign) == digests[0]
            for digest in digests[1:]:
                campaign.undo()
                assert figures(campaign) == digest
            for _ in digests[1:]:
                campaign.redo()
            assert figures(campaign) == digests[0]


def test_a_campaign_of_format_2_with_every_kind_of_event_gives_the_same_figures_at_every_step(tmp_path, backups):
    path = Path(shutil.copyfile(SAMPLES / "format-2.opposition", tmp_path / "old.opposition"))
    expected = json.loads((SAMPLES / "format-2.json").read_text(encoding="utf-8"))
    pinned = re.findall(r"^([a-z_]+)\(", (SAMPLES / "format-2.txt").read_text(encoding="utf-8"), re.MULTILINE)
    assert {each["type"] for *_, body in file.read(path).steps for each in json.loads(body)["events"]} >= set(pinned)
    with Campaign.open(path, backups) as campaign:
        assert [campaign.status(key) for key in campaign.encounters] == ["ended", "in_play", "prepared"]
        assert campaign.encounters[3].deleted
        assert campaign.library.side_colours["foes"] == "violet"
        assert [sheet.name for sheet in campaign.library.sheets.values() if sheet.portrait in campaign.portraits] == [
            "Lucile"
        ]
        for encounter, digests in enumerate(expected["digests"], 1):
            campaign.open_encounter(encounter)
            assert figures(campaign, expected["keys"]) == digests[0]
            for digest in digests[1:]:
                campaign.undo()
                assert figures(campaign, expected["keys"]) == digest
            for _ in digests[1:]:
                campaign.redo()


def test_a_campaign_of_format_3_with_every_kind_of_event_gives_the_same_figures_at_every_step(tmp_path, backups):
    """It is the sample of format 2, migrated, and a fourth encounter that has all that format 3 adds."""
    path = Path(shutil.copyfile(SAMPLES / "format-3.opposition", tmp_path / "old.opposition"))
    expected = json.loads((SAMPLES / "format-3.json").read_text(encoding="utf-8"))
    pinned = re.findall(r"^([a-z_]+)\(", (SAMPLES / "format-3.txt").read_text(encoding="utf-8"), re.MULTILINE)
    stored = b"".join(body for *_, body in file.read(path).steps).decode()
    assert [tag for tag in pinned if f':"{tag}"' not in stored] == []
    with Campaign.open(path, backups) as campaign:
        campaign.open_encounter(4)
        assert figures(campaign, expected["keys"]) == expected["digests"][0]
        for digest in expected["digests"][1:]:
            campaign.undo()
            assert figures(campaign, expected["keys"]) == digest


@pytest.mark.parametrize("sample", ["format-1-random", "format-2"])
def test_a_migration_leaves_nothing_to_todays_defaults(sample):
    for _, journal, body in file.read(SAMPLES / f"{sample}.opposition").steps:
        step = msgspec.json.decode(body, type=Step[LibraryEvent] if journal == LIBRARY else Step[Event])
        assert json.loads(msgspec.json.encode(step)) == json.loads(body)


def test_a_migration_is_backed_up_first_and_spares_readers(released, backups):
    before = released.read_bytes()
    expected = state(Campaign.view(released))
    assert released.read_bytes() == before
    with Campaign.open(released, backups) as campaign:
        assert (state(campaign), released.read_bytes()) == (expected, before)
        campaign.undo()
        campaign.redo()
    assert (file.recognise(released), state(Campaign.view(released))) == (schema.FORMAT, expected)
    (backup,) = backups.of(released)
    assert (file.recognise(backup.path), state(Campaign.view(backup.path))) == (1, expected)


def test_an_old_file_that_cannot_be_migrated_yet_opens_and_is_left_alone(released, backups):
    before = released.read_bytes()
    released.chmod(0o444)
    with Campaign.open(released, backups) as campaign:
        with refused("read_only"):
            campaign.redo()
        assert (campaign.timeline.fight.round, released.read_bytes()) == (4, before)
        released.chmod(0o644)
        campaign.redo()
    assert (file.recognise(released), Campaign.view(released).timeline.fight.round) == (schema.FORMAT, 5)


def described(kind, found):
    """A line for each stored record, with the tag and the type of each field."""
    if isinstance(kind, msgspec.inspect.StructType):
        fields = ", ".join(f"{each.encode_name}: {described(each.type, found)}" for each in kind.fields)
        assert kind.forbid_unknown_fields and not (get_origin(kind.cls) or kind.cls).__struct_config__.omit_defaults
        found.add(f"{kind.tag or kind.cls.__name__}({fields})")
        return kind.tag or kind.cls.__name__
    if isinstance(kind, msgspec.inspect.LiteralType):
        return "|".join(map(repr, kind.values))
    if isinstance(kind, msgspec.inspect.UnionType):
        return "|".join(sorted(described(each, found) for each in kind.types))
    inner = [getattr(kind, name) for name in ("key_type", "value_type", "item_type") if hasattr(kind, name)]
    inner = ", ".join(described(each, found) for each in (*inner, *getattr(kind, "item_types", ())))
    return type(kind).__name__.removesuffix("Type").lower() + (f"[{inner}]" if inner else "")


def stored_schema():
    found = set()
    for kind in (Step[Event], Step[LibraryEvent], JournalRow):
        described(msgspec.inspect.type_info(kind), found)
    return [*schema.TABLES, *sorted(found)]


def test_the_stored_schema_is_pinned():
    """If this fails on a released format, the change needs a new format number and a migration."""
    assert stored_schema() == (SAMPLES / f"format-{schema.FORMAT}.txt").read_text(encoding="utf-8").splitlines()


def test_every_event_can_be_read_back():
    def tagged(kind):
        return {each for sub in kind.__subclasses__() for each in tagged(sub)} or {kind}

    assert tagged(BaseEvent) == set(get_args(Event))


NEWER = [(b'"type":"paired"', b'"type":"teleported"'), (b'"opponent":', b'"grudge":1,"opponent":')]


@pytest.mark.parametrize(("old", "new"), NEWER)
def test_an_unknown_event_or_field_means_a_newer_version(campaign, backups, old, new):
    exported = msgspec.json.format(report_json.write(build_report(campaign.timeline, Language(), Options())), indent=-1)
    with refused("newer_json"):
        read_pasted(exported.replace(old.decode(), new.decode()))
    campaign.close()
    rewrite(campaign.path, "steps", old, new)
    stored = campaign.path.read_bytes()
    with refused("too_new"):
        Campaign.open(campaign.path, backups)
    assert campaign.path.read_bytes() == stored


@pytest.mark.parametrize(("old", "new"), [(b'"head":', b'"head":9'), (b'"name"', b'"title"'), (b"{", b"")])
def test_summaries_are_only_a_cache(campaign, old, new):
    exchange(campaign, LUCILE, SCHMURF, 2)
    campaign.duplicate_encounter(1)
    rewrite(campaign.path, "summaries", old, new)
    assert Campaign.view(campaign.path).encounters == campaign.encounters


def test_an_entrys_id_is_never_given_again(campaign):
    first = exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.undo()
    assert exchange(campaign, LUCILE, SCHMURF, 2).id > first.id
    with refused("no_entry"):
        campaign.do(Annotate(first.id, "about the exchange that was undone"))


def test_an_imported_exchange_keeps_its_damage_whatever_todays_code(campaign, monkeypatch):
    monkeypatch.setattr(ExchangeRules, "damage", lambda *_: 1)
    sent = read_file(SAMPLES / "format-1.json")
    campaign.new_encounter(sent.name, sent.events)
    assert health(campaign, 3) == [14]


def test_an_exported_encounter_imports_again_whatever_its_size(campaign, tmp_path, monkeypatch):
    play_rich_fight(campaign)
    path = tmp_path / "fight.json"
    path.write_text(report_json.write(build_report(campaign.timeline, Language(), Options())), encoding="utf-8-sig")
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000)
    played, sent = health(campaign, 1, 2, 3), read_file(path)
    campaign.new_encounter(sent.name, sent.events)
    assert health(campaign, 1, 2, 3) == played
