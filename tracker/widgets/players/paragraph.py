"""A text of several lines, as large as its room allows."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from tracker.widgets.parts.fonts import suited_to
from tracker.widgets.parts.labels import breakable

_FLAGS = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
_LONGEST = 3_000
"""More than a screen has room for, so the rest is not measured."""


class Paragraph(NamedTuple):
    text: str
    font: QFont

    def height(self, room: QRect) -> int:
        return QFontMetrics(self.font).boundingRect(room, _FLAGS, self.text).height()

    def paint(self, painter: QPainter, room: QRect) -> None:
        painter.setFont(self.font)
        painter.drawText(room, _FLAGS, self.text)


def fitted(text: str, font: QFont, room: QRect, sizes: Sequence[int]) -> Paragraph:
    """`sizes` are in pixels, largest first. What does not fit in the last is cut."""
    text = breakable(text[:_LONGEST])
    font = QFont(suited_to(text, font))
    for size in sizes:
        font.setPixelSize(size)
        if (whole := Paragraph(text, font)).height(room) <= room.height():
            return whole

    def cut_at(length: int) -> Paragraph:
        return Paragraph(f"{text[:length].rstrip()}…", font)

    return cut_at(bisect_right(range(1, len(text)), room.height(), key=lambda length: cut_at(length).height(room)))
