"""CSV that opens by double click: a report or a chronicle, a row for each entry."""

import csv
import io
from collections.abc import Iterable, Sequence

from tracker.exports.entry_rows import Cell, entry_headings, entry_rows
from tracker.exports.report import Document, Report
from tracker.text.cells import to_cell
from tracker.text.language import Language


def csv_text(lang: Language, rows: Iterable[Sequence[Cell]], separator: str = "") -> str:
    """With the byte order mark and, unless another is given, the separator that this language's spreadsheets expect."""
    out = io.StringIO(newline="")
    writer = csv.writer(out, delimiter=separator or (";" if lang.code == "fr" else ","))
    writer.writerows([to_cell(cell) if isinstance(cell, str) and cell else cell for cell in row] for row in rows)
    return "\ufeff" + out.getvalue()


def write(document: Document) -> str:
    """A chronicle's columns come after those of a report, which keep their places."""
    lang = document.lang
    headings = entry_headings(lang, document.options.players)
    if isinstance(document, Report):
        rows = entry_rows(document)
    else:
        headings += [lang.tr("Encounter no."), lang.tr("Encounter"), lang.tr("Date")]
        rows = [
            [*row, chapter.number, chapter.report.title, chapter.day]
            for chapter in document.chapters
            for row in entry_rows(chapter.report)
        ]
    return csv_text(lang, [headings, *rows], document.options.separator)
