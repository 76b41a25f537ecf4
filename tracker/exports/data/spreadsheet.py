"""The log as a table, with a row for each entry, and as CSV that opens by double click."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from msgspec import UNSET
from msgspec.structs import replace

from tracker.base.progress import Progress, unwatched
from tracker.exports.chronicle import Document, LineCounter
from tracker.exports.facts import EntryFacts
from tracker.exports.lines import Line
from tracker.exports.report import Report
from tracker.text.cells import to_cell
from tracker.text.language import Language, phrase
from tracker.text.terms import CATEGORIES

Cell = str | int | date | None
TOLD = (phrase("Round"), phrase("Kind"), phrase("Entry"), phrase("Details"))
"""The first columns, which tell the fight without the others."""


def _side_headings(lang: Language, players: bool) -> list[str]:
    public = [lang.tr("name"), lang.tr("dice"), lang.tr("damage taken"), lang.tr("health left")]
    secret = [lang.tr("score"), lang.tr("threshold"), lang.tr("margin"), lang.tr("typed or rolled")]
    return public if players else public + secret


def _side(lang: Language, facts: EntryFacts, side: int) -> list[Cell]:
    """Under the GM's headings. The margin is the signed one, dice less threshold."""
    name = taken = health = None
    dice = facts.dice or ()
    if side < len(facts.who) and facts.kind != "rest":
        who = facts.who[side]
        name, health = who.name, who.health
        taken = next((wound.damage for wound in facts.wounds if wound.target == who.id), None)
    each = (facts.active, facts.reactive)[side]
    if each is UNSET:
        return [name, dice[side] if side < len(dice) else None, taken, health, None, None, None, None]
    if each.roll is None or each.threshold is None:
        return [name, None, taken, health, each.score, None, None, None]
    source = lang.tr("rolled") if each.rolled else lang.tr("typed")
    return [name, each.roll, taken, health, each.score, each.threshold, each.roll - each.threshold, source]


def _by_target(facts: EntryFacts) -> list[EntryFacts]:
    """An area attack takes a row for each target, so that every wound is in a column."""
    wounds, rows = {each.target: each for each in facts.wounds}, []
    for place, target in enumerate(facts.who[1:]):
        who = [facts.who[0], target]
        own = replace(facts, who=who, wounds=[wounds[each.id] for each in who if each.id in wounds])
        if facts.targets is not UNSET:
            figures = facts.targets[place]
            own = replace(own, active=figures.active, reactive=figures.reactive, balance=figures.balance)
        rows.append(replace(own, details=(), marks=(), note="") if place else own)
    return rows


def entry_headings(lang: Language, players: bool) -> list[str]:
    columns = _side_headings(lang, players)
    headings = [lang.tr(each) for each in TOLD]
    headings += [lang.labelled(role, label) for role in (lang.tr("Active"), lang.tr("Reactive")) for label in columns]
    headings += [] if players else [lang.tr("Balance"), lang.tr("Arithmetic"), lang.tr("Correction")]
    return [*headings, lang.tr("Note")]


def entry_rows(report: Report, counter: LineCounter) -> list[list[Cell]]:
    lang, players = report.lang, report.options.players
    across, each_side = len(entry_headings(lang, players)), len(_side_headings(lang, players))

    def rows_of(number: int, line: Line) -> Iterator[list[Cell]]:
        telling, arithmetic = line.telling, "\n".join(line.arithmetic)
        each_target = _by_target(line.facts) if len(telling.by_target) > 1 else [line.facts]
        for facts, category in zip(each_target, telling.by_target or [telling.category], strict=True):
            kind = lang.tr("Struck out") if line.wording.struck_out else lang.tr(CATEGORIES[category])
            cells: list[Cell] = [number, kind, facts.text, "\n".join(facts.details)]
            for side in (0, 1):
                cells += _side(lang, facts, side)[:each_side]
            if not players:
                cells += [None if facts.balance is UNSET else facts.balance, arithmetic, "\n".join(facts.marks)]
            yield [*cells, facts.note]
            arithmetic = ""

    rows: list[list[Cell]] = []
    for played in report.rounds:
        if played.note:
            rows.append([played.number, lang.tr("Note"), played.title, *[None] * (across - 4), played.note])
        rows += [row for line in counter.through(played.lines) for row in rows_of(played.number, line)]
    return rows


def csv_text(lang: Language, rows: Iterable[Sequence[Cell]], separator: str = "") -> str:
    """With the byte order mark and, unless another is given, the separator that this language's spreadsheets expect."""
    out = io.StringIO(newline="")
    writer = csv.writer(out, delimiter=separator or (";" if lang.code == "fr" else ","))
    writer.writerows([to_cell(cell) if isinstance(cell, str) and cell else cell for cell in row] for row in rows)
    return "\ufeff" + out.getvalue()


def write(document: Document, progress: Progress = unwatched) -> str:
    """A chronicle's columns come after those of a report, which keep their places."""
    lang, counter = document.lang, LineCounter(document, progress)
    headings = entry_headings(lang, document.options.players)
    if isinstance(document, Report):
        rows = entry_rows(document, counter)
    else:
        headings += [lang.tr("Encounter no."), lang.tr("Encounter"), lang.tr("Date")]
        rows = [
            [*row, chapter.number, chapter.report.title, chapter.day]
            for chapter in document.chapters
            for row in entry_rows(chapter.report, counter)
        ]
    return csv_text(lang, [headings, *rows], document.options.separator)
