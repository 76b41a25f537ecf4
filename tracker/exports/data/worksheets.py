"""Tables as the sheets of a workbook. Text stays text, and what passes one of Excel's limits goes on further."""

import io
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import zip_longest
from math import ceil
from typing import Any, NamedTuple

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from tracker.base.progress import Progress, unwatched, watched
from tracker.text.language import Language

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
_LONGEST_TEXT = 32_767
"""In UTF-16 units, of which an emoji takes two."""
_WIDEST = 72
_PRINTED_WIDTH = 400
"""Characters. Only a sheet wider than this, such as the health of a very long fight, takes a second page across."""
_LINE, _TALLEST = 15, 409
"""Points."""
_ROWS_MEASURED = 500

Value = str | int | float | bool | date | None


class Worksheet(NamedTuple):
    name: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Value]]
    frozen: int = 1
    """How many columns say what a row is about, and so stay in sight."""
    printed: int | None = None
    """How many columns go on paper, where all of them would be too small to read."""
    note: str = ""
    """A comment on the first heading, and the foot of each printed page."""


def _pieces(value: Value) -> list[Value]:
    if not isinstance(value, str) or len(value.encode("utf-16-le")) <= 2 * _LONGEST_TEXT:
        return [value]
    size = _LONGEST_TEXT // 2
    return [value[start : start + size] for start in range(0, len(value), size)]


def _continued(row: Sequence[Value]) -> list[Sequence[Value]]:
    """A text too long for its cell goes on in the cells below."""
    if all(len(value) <= _LONGEST_TEXT // 2 for value in row if isinstance(value, str)):
        return [row]
    return list(zip_longest(*map(_pieces, row)))


def _within_limits(sheet: Worksheet) -> Iterator[Worksheet]:
    """Too many rows or columns go on in further sheets, under the same headings and beside the same frozen columns."""
    rows, kept = [part for row in sheet.rows for part in _continued(row)], sheet.frozen
    across, down = MOST_COLUMNS - kept, MOST_ROWS - 1
    corners = [(x, y) for x in range(kept, len(sheet.headings), across) for y in range(0, len(rows) or 1, down)]
    for rank, (x, y) in enumerate(corners, 1):
        yield sheet._replace(
            name=f"{sheet.name} ({rank})" if rank > 1 else sheet.name,
            headings=[*sheet.headings[:kept], *sheet.headings[x : x + across]],
            rows=[[*row[:kept], *row[x : x + across]] for row in rows[y : y + down]],
        )


def _width(heading: str, values: Sequence[Value]) -> int:
    """A heading may take two lines, and leaves room for its filter's button."""
    lines = (line for value in values if value is not None for line in _shown(value).splitlines())
    longest_word = max(map(len, heading.split(" ")))
    return min(max(longest_word + 4, len(heading) // 2 + 6, max(map(len, lines), default=0) + 3), _WIDEST)


def _lines(text: str, width: int) -> int:
    return sum(len(line) // (width - 1) + 1 for line in text.split("\n"))


def _shown(value: Value) -> str:
    return f"{value:.1f}" if isinstance(value, float) else str(value)


class _Writer:
    def __init__(self, book: Any, lang: Language) -> None:
        self._book = book
        heading = {"bold": True, "font_color": "#ffffff", "bg_color": "#262b35", "text_wrap": True, "valign": "top"}
        cell = {"valign": "top"}
        left, figure = {"align": "left", "indent": 1}, cell | {"align": "center"}
        self._over_text = book.add_format(heading | left)
        self._over_figures = book.add_format(heading | {"align": "center"})
        self._text = book.add_format(cell | left | {"text_wrap": True, "num_format": "@"})
        # Without words for it, LibreOffice shows 1 or 0.
        self._truth = book.add_format(figure | {"num_format": f'"{lang.tr("yes")}";;"{lang.tr("no")}"'})
        self._whole = book.add_format(figure)
        self._decimal = book.add_format(figure | {"num_format": "0.0"})
        self._date = book.add_format(figure | {"num_format": 14})  # The short date of the reader's own system.

    def add(self, sheet: Worksheet, progress: Progress) -> None:
        page = self._book.add_worksheet(sheet.name)
        page.freeze_panes(1, sheet.frozen)
        page.autofilter(0, 0, len(sheet.rows), len(sheet.headings) - 1)
        page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        page.set_row(0, 34)
        page.set_landscape()
        page.hide_gridlines(0)
        page.repeat_rows(0)
        measured = sheet.rows[:: len(sheet.rows) // _ROWS_MEASURED + 1]
        widths = []
        for x, heading in enumerate(sheet.headings):
            values = [row[x] for row in measured if x < len(row)]
            widths.append(_width(heading, values))
            page.set_column(x, x, widths[x])
            worded = all(isinstance(value, str) for value in values if value is not None)
            self._write_text(page, 0, x, heading, self._over_text if worded else self._over_figures)
        page.set_margins(0.4, 0.4, 0.5, 0.7)
        page.fit_to_pages(across := ceil(sum(widths[: sheet.printed]) / _PRINTED_WIDTH), 0)
        if across > 1:
            page.repeat_columns(0, sheet.frozen - 1)
        if sheet.printed:
            page.print_area(0, 0, len(sheet.rows), sheet.printed - 1)
        if sheet.note:
            page.write_comment(0, 0, sheet.note, {"x_scale": 2})
            page.set_footer(f"&L{sheet.note}")
        for y, row in enumerate(watched(sheet.rows, progress), 1):
            lines = max((_lines(value, widths[x]) for x, value in enumerate(row) if isinstance(value, str)), default=1)
            page.set_row(y, min(lines * _LINE + 2, _TALLEST))  # LibreOffice does not always fit rows to their text.
            for x, value in enumerate(row):
                if value is not None and value != "":
                    self._write(page, y, x, value)

    def _write(self, page: Any, y: int, x: int, value: str | float | date) -> None:
        if isinstance(value, str):
            self._write_text(page, y, x, value, self._text)
        elif isinstance(value, bool):
            page.write_boolean(y, x, value, self._truth)
        elif isinstance(value, date):
            page.write_datetime(y, x, value, self._date)
        else:
            page.write_number(y, x, value, self._decimal if isinstance(value, float) else self._whole)

    def _write_text(self, page: Any, y: int, x: int, text: str, style: Any) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy it into the file as XML.
            page.write_rich_string(y, x, text[0], text[1], text[2:], style)
        else:
            page.write_string(y, x, text, style)


def xlsx(lang: Language, title: str, sheets: Sequence[Worksheet], progress: Progress = unwatched) -> bytes:
    """Its progress is that of the first sheet, which is by far the longest."""
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        # With a fixed date, the same report gives the same bytes.
        book.set_properties({"title": "".join(filter(str.isprintable, title)), "created": datetime(2000, 1, 1)})
        writer = _Writer(book, lang)
        for sheet in sheets:
            for part in _within_limits(sheet):
                writer.add(part, progress if sheet is sheets[0] else unwatched)
    return out.getvalue()
