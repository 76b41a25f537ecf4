"""A character sheet on one page. One that is too full for it is set smaller."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter

from tracker.characters.faces import Face, initials
from tracker.exports.sheets.sheet_paper import Figure, PaperSheet, Track
from tracker.widgets.reports.pdf import DPI, MARGIN, written_pdf
from tracker.widgets.reports.typesetting import Strip, Typesetter, height_of, paint_strips

_LINE = 17
_FACE = 84
_TRACK_NAME = 210
_BOX = 13
_MOST_BOXES = 60


class _SheetSetter:
    def __init__(self, setter: Typesetter, width: int) -> None:
        self._set, self._width = setter, width

    def strips(self, sheet: PaperSheet, face: Face) -> Iterator[Strip]:
        text, width = self._set.text, self._width
        room = width - _FACE * 5 // 4
        yield self._set.beside(
            face, _FACE, text(sheet.title, room, 26, bold=True) + text(sheet.subtitle, room, 13, "muted")
        )
        columns = max(width // 330, 2)
        for rank, (title, figures) in enumerate(sheet.figures):
            # The characteristics come first, and stay in the book's pairs.
            yield from self._figures(title, figures, columns if rank else 2)
        yield from self._figures(*sheet.weapons, 1)
        yield from self._heading(sheet.tracks[0])
        for track in sheet.tracks[1]:
            yield from self._track(track)
        if sheet.notes[1]:
            yield from self._heading(sheet.notes[0]) + text(sheet.notes[1], width, 12)
        yield from (Strip(18), *text(sheet.credit, width, 10, "muted"))

    def _heading(self, title: str) -> list[Strip]:
        return [Strip(18), *self._set.text(title, self._width, 16, bold=True), Strip(6)]

    def _figures(self, title: str, figures: Sequence[Figure], columns: int) -> Iterator[Strip]:
        if figures:
            yield from self._heading(title)
            yield from self._set.figures(figures, self._width, columns, 13)

    def _track(self, track: Track) -> Iterator[Strip]:
        """A box for each point, in fives; or one to write in, for a level or too many points."""
        left, points = _TRACK_NAME + 16, track.maximum or 0
        five = 5 * (_BOX + 2) + 7
        across = max((self._width - left + 9) // five, 1) * 5
        boxes = [
            QRectF(left + x // 5 * five + x % 5 * (_BOX + 2), 2 + y * _LINE, _BOX, _BOX)
            for y, x in (divmod(point, across) for point in range(points if points <= _MOST_BOXES else 0))
        ] or [QRectF(left, 0, five - 9, _LINE)]
        label = self._set.figure((track.name, str(points or "")), _TRACK_NAME, 13)
        yield Strip(0, partial(self._boxes, boxes))
        yield label._replace(height=max(label.height, round(boxes[-1].bottom()) + 2))
        yield self._set.rule(self._width)

    def _boxes(self, boxes: Sequence[QRectF], painter: QPainter, top: int) -> None:
        painter.setPen(self._set.theme.colour("muted"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for box in boxes:
            painter.drawRect(box.translated(0, top))


class SheetPage:
    def __init__(
        self,
        sheet: PaperSheet,
        paper: QPageSize,
        face: Face | None = None,
        portraits: Mapping[str, bytes] | None = None,
    ) -> None:
        self._title, self._paper = sheet.title, paper
        size, setter, face = paper.sizePixels(DPI), Typesetter(portraits or {}), face or Face(initials(sheet.title))
        width, height = max(size.width() - 2 * MARGIN, MARGIN), max(size.height() - 2 * MARGIN, MARGIN)
        self.scale = min(width / (2 * _TRACK_NAME), 1.0)
        while True:
            self._strips = list(_SheetSetter(setter, round(width / self.scale)).strips(sheet, face))
            share = height / (height_of(self._strips) * self.scale)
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
            paint_strips(self._strips, painter, 0)
        finally:
            painter.end()
        return True

    def pdf(self) -> bytes:
        return written_pdf(self._title, self._paper, self.print)
