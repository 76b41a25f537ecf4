"""Lists of cards, as the roster and the log are."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QWidget

_MOST_KEPT = 64


class RowCache:
    """Rows painted once and then copied, since a key press changes few of those on screen."""

    def __init__(self, ground: QColor) -> None:
        self._ground = ground
        self._kept: dict[Hashable, tuple[object, QPixmap]] = {}

    def paint(
        self, painter: QPainter, box: QRect, key: Hashable, content: object, draw: Callable[[QPainter, QRect], object]
    ) -> None:
        """`draw` runs again whenever `content` differs from what it last was for this key."""
        ratio = painter.device().devicePixelRatioF()
        content = (content, box.size(), ratio)
        kept = self._kept.pop(key, None)
        if kept is None or kept[0] != content:
            kept = (content, QPixmap(box.size() * ratio))
            kept[1].setDevicePixelRatio(ratio)
            kept[1].fill(self._ground)
            with QPainter(kept[1]) as inner:
                draw(inner, QRect(0, 0, box.width(), box.height()))
        self._kept[key] = kept
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        painter.drawPixmap(box.topLeft(), kept[1])


def set_up_cards(view: QAbstractItemView, name: str) -> None:
    """A borderless list of cards that scrolls smoothly. It fills its own ground, so nothing behind it is painted."""
    view.setObjectName("bare")
    view.setAccessibleName(name)
    view.setViewport(QWidget())  # Asked for one that Qt made, PySide loads every widget class to find its type.
    view.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
    view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


def fill_ground(view: QAbstractItemView, event: QPaintEvent, colour: QColor) -> None:
    with QPainter(view.viewport()) as painter:
        painter.fillRect(event.rect(), colour)
