import json
import random

import pytest

from tests.support.oversized import OVERSIZED
from tests.support.play import SAMPLES, SPEAKERS, play_rich_fight, refused
from tests.support.rosters import KINDS
from tracker.base.refusal import Refusal
from tracker.characters.sheet import check_sheet
from tracker.encounter.actions.encounter import Named
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.exports.data import report_json
from tracker.exports.report import Options, build_report
from tracker.imports.reading import read_file, read_pasted
from tracker.imports.sheets import read_sheets
from tracker.imports.table import Table
from tracker.text.refusals import explain

JUNK = [
    b'"',
    b";",
    b",",
    b"\t",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"-",
    b"+",
    b":",
    b"'",
    b"{",
    b"[",
    b"9" * 30,
    b"Nom",
    *(b"|", b"(", b")", b"**", b"## ", b"  ", b"\n\n", b"}"),
    b"\\",
]


@pytest.mark.parametrize("name", OVERSIZED)
def test_past_the_limits(tmp_path, name):
    write, code = OVERSIZED[name]
    write(tmp_path / "roster")
    with refused(code):
        read_file(tmp_path / "roster")
    (tmp_path / "roster").unlink()


@pytest.mark.parametrize("sample", sorted([*SAMPLES.iterdir(), *KINDS.iterdir()]), ids=lambda path: path.name)
def test_a_fuzzed_roster_gives_sheets_or_a_refusal(sample, tmp_path):
    dice, path, outcomes = random.Random(sample.name), tmp_path / "fuzzed", set()
    for _ in range(500 if sample.parent == SAMPLES else 60):
        data = bytearray(sample.read_bytes())
        for _ in range(dice.randint(1, 4)):
            place = dice.randrange(len(data) + 1)
            junk = dice.choice([*JUNK, b"", dice.randbytes(1)])
            data[place : place + dice.choice([0, len(junk), len(junk), 40])] = junk
        path.write_bytes(data)
        try:
            source = read_file(path)
            assert all(map(check_sheet, read_sheets(source) if isinstance(source, Table) else source))
            outcomes.add("read")
        except Refusal as refusal:
            assert all(explain(lang, refusal) for lang in SPEAKERS)
            outcomes.add(refusal.code)
    assert len(outcomes) > 1 or sample.suffix in (".ods", ".xlsx")


def test_a_tampered_encounter_opens_soundly_or_is_refused(campaign):
    play_rich_fight(campaign)
    events = json.dumps(
        json.loads(report_json.write(build_report(campaign.timeline, SPEAKERS[0], Options())))["events"]
    )
    dice, outcomes = random.Random(4), set()
    for _ in range(400):
        tampered = json.loads(events)
        holder, key = tampered, dice.randrange(len(tampered))
        while isinstance(holder[key], dict) and holder[key] and dice.random() < 0.9:
            holder, key = holder[key], dice.choice(list(holder[key]))
        holder[key] = dice.choice([0, -1, 3, 99, 10**30, None, "", "x", True, dice.choice(json.loads(events))])
        try:
            sent = read_pasted(json.dumps({"format": 1, "events": tampered}))
        except Refusal as refusal:
            outcomes.add(refusal.code)
        else:
            timeline = Timeline(numbered([Named(sent.name), *sent.events]))
            assert all(build_report(timeline, SPEAKERS[0], Options(players)).rounds for players in (False, True))
            outcomes.add("opened")
    assert {"opened", "inconsistent_encounter", "bad_json"} <= outcomes
