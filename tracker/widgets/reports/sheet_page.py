"""A character sheet on one page. One that is too full for it is set smaller."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPagedPaintDevice, QPageSize, QPainter

from tracker.exports.sheet_paper import Figure, PaperSheet, Track
from tracker.widgets.parts.theme import LIGHT, Theme
from tracker.widgets.reports.pdf import DPI, MARGIN, written_pdf
from tracker.widgets.reports.typesetting import Strip, Typesetter

_LINE = 17
_GUTTER = 32
_TRACK_NAME = 210
_BOX = 13
_MOST_BOXES = 60


class _SheetSetter(Typesetter):
    def strips(self, sheet: PaperSheet) -> Iterator[Strip]:
        yield from self._text(sheet.title, 26, bold=True) + self._text(sheet.subtitle, 13, "muted")
        columns = max(self._width // 330, 2)
        for rank, (title, figures) in enumerate(sheet.figures):
            # The characteristics come first, and stay in the book's pairs.
            yield from self._figures(title, figures, columns if rank else 2)
        yield from self._figures(*sheet.weapons, 1)
        yield from self._heading(sheet.tracks[0]).strips
        for track in sheet.tracks[1]:
            yield from self._track(track)
        if sheet.notes[1]:
            yield from self._heading(sheet.notes[0]).strips + self._text(sheet.notes[1], 12)
        yield from (Strip(18), *self._text(sheet.credit, 10, "muted"))

    def _figures(self, title: str, figures: Sequence[Figure], columns: int) -> Iterator[Strip]:
        """Down each column in turn."""
        if not figures:
            return
        yield from self._heading(title).strips
        depth, width = -(-len(figures) // columns), (self._width + _GUTTER) // columns - _GUTTER
        for down in range(depth):
            yield self._line([(x * (width + _GUTTER), width, each) for x, each in enumerate(figures[down::depth])])
            yield Strip(6, self._rule)

    def _line(self, figures: Sequence[tuple[int, int, Figure]]) -> Strip:
        """Each with its left edge and its width. A long label wraps."""
        plain, bold = self._font(13), self._font(13, bold=True)
        cells = []
        for left, width, (label, value) in figures:
            room = width - round(QFontMetricsF(bold).horizontalAdvance(value))
            cells.append((0, (left + room, value, bold, "text")))
            lines = self._wrap(" ".join(label.split()), plain, room - 10)
            cells += [(down, (left, line, plain, "text")) for down, line in enumerate(lines)]

        def paint(painter: QPainter, top: int) -> None:
            for down, cell in cells:
                self._draw([cell], painter, top + down * _LINE)

        return Strip(_LINE * (max(down for down, _ in cells) + 1), paint)

    def _track(self, track: Track) -> Iterator[Strip]:
        """A box for each point, in fives; or one to write in, for a level or too many points."""
        left, points = _TRACK_NAME + 16, track.maximum or 0
        five = 5 * (_BOX + 2) + 7
        across = max((self._width - left + 9) // five, 1) * 5
        boxes = [
            QRectF(left + x // 5 * five + x % 5 * (_BOX + 2), 2 + y * _LINE, _BOX, _BOX)
            for y, x in (divmod(point, across) for point in range(points if points <= _MOST_BOXES else 0))
        ] or [QRectF(left, 0, five - 9, _LINE)]
        label = self._line([(0, _TRACK_NAME, (track.name, str(points or "")))])
        yield Strip(0, partial(self._boxes, boxes))
        yield label._replace(height=max(label.height, round(boxes[-1].bottom()) + 2))
        yield Strip(7, self._rule)

    def _boxes(self, boxes: Sequence[QRectF], painter: QPainter, top: int) -> None:
        painter.setPen(self._theme.colour("muted"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for box in boxes:
            painter.drawRect(box.translated(0, top))


class SheetPage:
    def __init__(self, sheet: PaperSheet, paper: QPageSize) -> None:
        self._title, self._paper = sheet.title, paper
        size, theme = paper.sizePixels(DPI), Theme(LIGHT)
        width, height = max(size.width() - 2 * MARGIN, MARGIN), max(size.height() - 2 * MARGIN, MARGIN)
        self.scale = min(width / (2 * _TRACK_NAME), 1.0)
        while True:
            self._strips = list(_SheetSetter(theme, round(width / self.scale)).strips(sheet))
            share = height / (sum(strip.height for strip in self._strips) * self.scale)
            if share >= 1:
                break
            # Smaller type also makes longer lines, so the height can fall as fast as the square of the scale.
            self.scale *= min(share**0.5, 0.98)

    def print(self, device: QPagedPaintDevice) -> bool:
        """False if the device cannot be started."""
        painter = QPainter()
        if not painter.begin(device):
            return False
        try:
            painter.scale(device.logicalDpiX() / DPI, device.logicalDpiY() / DPI)
            painter.translate(MARGIN, MARGIN)
            painter.scale(self.scale, self.scale)
            top = 0
            for strip in self._strips:
                if strip.paint is not None:
                    strip.paint(painter, top)
                top += strip.height
        finally:
            painter.end()
        return True

    def pdf(self) -> bytes:
        return written_pdf(self._title, self._paper, self.print)
