"""A report laid out in blocks for paper. A block is never cut unless it is taller than a page."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTextLayout, QTextOption

from tracker.exports.report import Chart, Line, Report, Series, Table
from tracker.widgets.parts.theme import Theme, category_tone
from tracker.widgets.reports.chart import STRIP, paint_axis, paint_series

_TABLE_ROWS = 12


class Strip(NamedTuple):
    """The smallest piece that goes on one page: a line of text, a row of a table."""

    height: int
    paint: Callable[[QPainter, int], object] | None = None
    """Given the top of the strip."""


class Block(NamedTuple):
    strips: list[Strip]
    keep_with_next: bool = False

    @property
    def height(self) -> int:
        return sum(strip.height for strip in self.strips)


class Typesetter:
    """Works in units of 1/96 inch."""

    def __init__(self, theme: Theme, width: int) -> None:
        self._theme, self._width = theme, width
        self._wrapping = QTextOption()
        self._wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

    def blocks(self, report: Report) -> Iterator[Block]:
        yield Block(self._text(report.title, 24, bold=True) + self._text(report.subtitle, 12, "muted"))
        yield from self._table(report.roster)
        for played in report.rounds:
            yield self._heading(played.title)
            if played.note:
                yield Block([*self._text(report.note(played.note), 12, italic=True), Strip(6)], keep_with_next=True)
            for line in played.lines:
                yield self._entry(report, line)
            yield Block(self._text(played.closing, 11, "muted"))
        yield self._heading(report.lang.tr("Outcome"))
        yield Block(self._text(report.outcome, 13, bold=True))
        yield from self._table(report.statistics)
        yield from self._chart(report.chart())
        yield Block([Strip(18), *self._text(report.credit, 10, "muted")])

    def _font(self, size: int, bold: bool = False, italic: bool = False, struck: bool = False) -> QFont:
        font = QFont(self._theme.font(size, bold))
        font.setItalic(italic)
        font.setStrikeOut(struck)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Ligatures and contextual shapes would come out of the PDF as other letters.
        font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        return font

    def _wrap(self, text: str, font: QFont, width: int) -> list[str]:
        lines = []
        for paragraph in text.splitlines():
            layout, units = QTextLayout(paragraph, font), paragraph.encode("utf-16-le")
            layout.setTextOption(self._wrapping)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width)
                lines.append(
                    units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le")
                )
            layout.endLayout()
        return lines

    def _draw(self, cells: Sequence[tuple[int, str, QFont, str]], painter: QPainter, top: int) -> None:
        for left, text, font, tone in cells:
            painter.setFont(font)
            painter.setPen(self._theme.colour(tone))
            painter.drawText(QPointF(left, top + font.pixelSize()), text)

    def _text(self, text: str, size: int, tone: str = "text", left: int = 0, **style: bool) -> list[Strip]:
        font = self._font(size, **style)
        lines = self._wrap(text, font, self._width - left)
        return [Strip(round(size * 1.38), partial(self._draw, [(left, line, font, tone)])) for line in lines]

    def _heading(self, text: str) -> Block:
        return Block([Strip(18), *self._text(text, 16, bold=True), Strip(6)], keep_with_next=True)

    def _entry(self, report: Report, line: Line) -> Block:
        wording = line.wording

        def icon(painter: QPainter, top: int) -> None:
            self._theme.draw_vector(
                painter, QRect(1, top + 2, 13, 13), wording.category, category_tone(wording.category)
            )

        strips = [Strip(0, icon), *self._text(wording.headline, 13, left=22, bold=True, struck=wording.struck_out)]
        for texts, size, tone in (
            (wording.details, 12, "text"),
            (line.arithmetic, 11, "muted"),
            (wording.marks, 12, "warning"),
        ):
            strips += [strip for text in texts for strip in self._text(text, size, tone, 22)]
        if wording.note:
            strips += self._text(report.note(wording.note), 12, left=22, italic=True)
        return Block([*strips, Strip(8)])

    def _widths(self, table: Table) -> list[int]:
        """Each column gets its longest word, and the rest goes to those with the most text."""
        advance = QFontMetrics(self._font(11, bold=True)).horizontalAdvance
        columns = list(zip(table.headings, *table.rows, strict=True))
        whole = [max(map(advance, cells[1:])) + 10 for cells in columns]
        words = [max(advance(word) for cell in cells for word in cell.split() or [""]) + 10 for cells in columns]
        least = [min(max(word, min(full, 120)), 140) for word, full in zip(words, whole, strict=True)]
        wishes = [max(full - needed, 0) ** 0.5 + 1 for full, needed in zip(whole, least, strict=True)]
        spare = self._width - sum(least)
        if spare < 0:
            return [needed * self._width // sum(least) for needed in least]
        return [needed + int(spare * wish / sum(wishes)) for needed, wish in zip(least, wishes, strict=True)]

    def _rule(self, painter: QPainter, top: int) -> None:
        painter.setPen(self._theme.colour("line"))
        painter.drawLine(QPoint(0, top + 3), QPoint(self._width, top + 3))

    def _table(self, table: Table) -> Iterator[Block]:
        if not table.rows:
            return
        yield self._heading(table.title)
        widths = self._widths(table)
        lefts = [0, *accumulate(widths)]
        # Each batch of rows stays on one page, under its own headings.
        batches = [table.rows[start : start + _TABLE_ROWS] for start in range(0, len(table.rows), _TABLE_ROWS)]
        for place, cells, last in (
            (place, cells, len(batch)) for batch in batches for place, cells in enumerate((table.headings, *batch))
        ):
            tone, fonts = (
                "text" if place else "muted",
                [self._font(11, bool(place) and not x) for x in range(len(cells))],
            )
            wrapped = [
                self._wrap(cell, font, width - 8) for cell, font, width in zip(cells, fonts, widths, strict=True)
            ]
            lines = (
                [(lefts[x], texts[y], fonts[x], tone) for x, texts in enumerate(wrapped) if y < len(texts)]
                for y in range(max(map(len, wrapped)))
            )
            yield Block([*(Strip(15, partial(self._draw, line)) for line in lines), Strip(7, self._rule)], place < last)

    def _chart(self, chart: Chart) -> Iterator[Block]:
        def axis(painter: QPainter, top: int) -> None:
            paint_axis(painter, self._theme, QRect(0, top, self._width, 16), chart.labels)

        def strip(series: Series, painter: QPainter, top: int) -> None:
            paint_series(painter, self._theme, QRect(0, top, self._width, STRIP), series)

        if chart.series:
            yield self._heading(chart.title)
            yield Block([Strip(16, axis), *(Strip(STRIP, partial(strip, series)) for series in chart.series)])
