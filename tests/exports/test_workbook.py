"""Workbooks, read back with openpyxl."""

import io

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from tests.support.play import AWKWARD_NAMES, AWKWARD_NOTE, SPEAKERS, play_rich_fight
from tracker.exports.data import workbook, worksheets
from tracker.exports.data.worksheets import Worksheet, xlsx
from tracker.exports.report import Options, build_report
from tracker.text.language import Language

ENGLISH = Language("en")


def opened(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def records(sheet):
    headings, *rows = sheet.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def test_an_encounter(campaign):
    play_rich_fight(campaign)
    report = build_report(campaign.timeline, ENGLISH, Options())
    book = opened(workbook.write(report))
    assert book.sheetnames == ["Entries", "Combatants", "Health by round", "Statistics"]
    assert [(sheet.freeze_panes, sheet.auto_filter.ref) for sheet in book] == [("B2", each.dimensions) for each in book]
    entries = [each for each in records(book["Entries"]) if each["Kind"] != "Note"]
    assert [each["Entry"] for each in entries] == [n.wording.headline for each in report.rounds for n in each.lines]
    both = next(each for each in entries if each["Note"] == AWKWARD_NOTE)
    assert [both[key] for key in ("Round", "Active: dice", "Reactive: damage taken", "Balance")] == [2, 9, 7, 3]
    lucile, *others = records(book["Combatants"])
    assert (lucile["Player character"] is True, lucile["Reflex"], lucile["Maximum health"]) == (True, 7, 15)
    assert [each["Name"] for each in others[5:9]] == list(AWKWARD_NAMES)
    health = list(book["Health by round"].values)
    assert health[1] == ("Lucile", "Megas", 15, 15, 15, 12, campaign.timeline.fight.get(1).health)
    assert health[7][3:5] == (None, 30)
    counted = records(book["Statistics"])[0]
    assert (counted["Damage dealt"], counted["Mean roll"]) == (7, pytest.approx(16 / 3))
    assert workbook.write(report) == workbook.write(report)


@pytest.mark.parametrize("lang", SPEAKERS)
@pytest.mark.parametrize("players", [False, True])
def test_an_empty_encounter_has_its_headings(campaign, lang, players):
    campaign.new_encounter("Nothing\0 <yet>")
    book = opened(workbook.write(build_report(campaign.timeline, lang, Options(players))))
    assert [sheet.max_row for sheet in book] == [1] * 4
    assert book.sheetnames[1] == {"en": "Combatants", "fr": "Combattants"}[lang.code]


def test_players_get_no_figure_of_a_foe_s(campaign):
    play_rich_fight(campaign)
    book = opened(workbook.write(build_report(campaign.timeline, ENGLISH, Options(players=True))))
    everything = str([list(sheet.values) for sheet in book])
    assert [word for word in ("Lurker", "Shadows", "Night falls", "first line", "Reflex") if word in everything] == []
    assert list(book["Health by round"].values)[3] == ("Schmurf", "Foes", None, "unhurt", "unhurt", "hurt", "hurt")
    assert records(book["Statistics"])[2]["Damage taken"] is None


def test_text_stays_text():
    typed = ["=1+1", "{=1+1}", "+1", "007", "TRUE", "https://example.org", "<r><t>x</t></r>", "<r>&</r>", "a\0\x1bb"]
    (sheet,) = opened(xlsx(ENGLISH, "", [Worksheet("A", ["=A", "B"], [[text, 1] for text in typed])]))
    assert [(unescape(cell.value), cell.data_type, cell.hyperlink) for cell in sheet["A"]] == [
        (text, "s", None) for text in ["=A", *typed]
    ]


@pytest.mark.parametrize("text", ["word " * 14_000, "🎲" * 20_000], ids=["letters", "emoji"])
def test_a_text_too_long_for_a_cell_goes_on_below(text):
    (sheet,) = opened(xlsx(ENGLISH, "", [Worksheet("A", ["A", "B"], [[1, text], [2, "next"]])]))
    *pieces, last = (cell.value for cell in sheet["B"][1:])
    assert ("".join(pieces), last) == (text, "next")
    assert max(len(piece.encode("utf-16-le")) for piece in pieces) <= 2 * 32_767


def test_too_many_rows_or_columns_go_on_in_further_sheets(monkeypatch):
    monkeypatch.setattr(worksheets, "MOST_ROWS", 3)
    monkeypatch.setattr(worksheets, "MOST_COLUMNS", 3)
    book = opened(xlsx(ENGLISH, "", [Worksheet("A", "nxyz", [["a", 1, 2, 3], ["b", 4, 5, 6], ["c", 7, 8, 9]])]))
    assert {sheet.title: list(sheet.values) for sheet in book} == {
        "A": [("n", "x", "y"), ("a", 1, 2), ("b", 4, 5)],
        "A (2)": [("n", "x", "y"), ("c", 7, 8)],
        "A (3)": [("n", "z"), ("a", 3), ("b", 6)],
        "A (4)": [("n", "z"), ("c", 9)],
    }
