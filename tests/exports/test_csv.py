"""A CSV file holds no formula, whichever separator it is opened with."""

import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.play import LUCILE, SCHMURF, SPEAKERS, exchange
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.amend import Annotate
from tracker.exports.data import spreadsheet
from tracker.exports.report import Options, build_report
from tracker.exports.sheets import sheet_csv
from tracker.text.cells import defused, from_cell, to_cell
from tracker.text.language import Language

NOTE = 'see\n=1+1\r=2+2\r\n@SUM(1),=3+3;+4+4\t-5+5,"=6+6; =7+7|=8+8\n\0=9+9'
texts = st.text("=+-@,;|\t\r\n\"' a", min_size=1, max_size=10)


def formulas(text):
    """Under each separator, and under all at once with no regard for quotation marks."""
    cells = re.split(r"[,;|\t\r\n]", text[1:])
    for separator in ",;|\t":
        cells += [cell for row in csv.reader(io.StringIO(text[1:], newline=""), delimiter=separator) for cell in row]
    bare = (cell.lstrip(' "\0') for cell in cells)
    return [cell for cell in bare if cell.startswith(tuple("=+-@")) and not re.fullmatch(r"-\d+", cell)]


@pytest.mark.parametrize("lang", SPEAKERS)
def test_no_separator_makes_a_formula_of_what_was_typed(campaign, lang):
    campaign.add_character(Sheet('"=1+1,=2+2', score=9))
    exchange(campaign, 7, LUCILE, 9)
    campaign.do(Annotate(exchange(campaign, LUCILE, SCHMURF, 9).id, NOTE))
    text = spreadsheet.write(build_report(campaign.timeline, lang, Options()))
    assert formulas(text) == []
    *_, last = csv.reader(io.StringIO(text[1:], newline=""), delimiter=";" if lang.code == "fr" else ",")
    assert last[-1].replace("'", "") == NOTE


@settings(max_examples=300)
@given(st.lists(st.lists(texts, min_size=1, max_size=3), max_size=3), st.sampled_from(",;"))
def test_any_text_is_defused_and_can_be_restored(rows, separator):
    assert formulas(spreadsheet.csv_text(Language(), rows, separator)) == []
    assert [[from_cell(to_cell(cell)) for cell in row] for row in rows] == rows


@pytest.mark.parametrize("lang", SPEAKERS)
def test_the_library_holds_no_formula_either(lang):
    assert formulas(sheet_csv.write([Sheet("a,=1;=2", skills={"b,=3;=4": 1}, notes=NOTE)], lang)) == []


def test_ordinary_text_is_left_alone():
    text = 'Jean-Luc, dit "le Borgne"; Sabre +2\n7 + 4 = 11'
    assert defused(text) == text


@pytest.mark.parametrize(
    ("code", "separator", "start"),
    [("en", "", "Round,Kind,"), ("fr", "", "Round;Type;"), ("en", ";", "Round;Kind;"), ("fr", ",", "Round,Type,")],
)
def test_the_separator_is_the_language_s_unless_one_is_given(campaign, code, separator, start):
    report = build_report(campaign.timeline, Language(code), Options(separator=separator))
    assert spreadsheet.write(report).startswith("\ufeff" + start)
