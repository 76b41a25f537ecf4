"""Rows, columns and frames, in a line each."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""With a number, how much it stretches. None is a spring."""
Box = TypeVar("Box", bound=QBoxLayout)


def _filled(box: Box, parts: tuple[Part, ...], spacing: int, margin: int | tuple[int, int]) -> Box:
    across, down = (margin, margin) if isinstance(margin, int) else margin
    box.setSpacing(spacing)
    box.setContentsMargins(across, down, across, down)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box


def row(*parts: Part, spacing: int = 6, margin: int | tuple[int, int] = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int | tuple[int, int] = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def framed(layout: QLayout, name: str = "") -> QFrame:
    """`name` picks a look from the style sheet."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(framed(layout, "page"))
    return area


def show_only(parts: Mapping[QWidget, bool]) -> None:
    """Leaves alone those that are already so. Before the window is up, `setVisible` would style them a first time."""
    for part, visible in parts.items():
        if part.isHidden() == visible:
            part.setVisible(visible)


def tab_as_laid_out(layout: QLayout) -> None:
    """Make Tab follow the layout, and not the order in which its widgets were made."""
    for earlier, later in pairwise(_focusable(layout)):
        QWidget.setTabOrder(earlier, later)


def _focusable(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout is not None else ()):
        widget = item.widget()
        widget = widget.widget() if isinstance(widget, QScrollArea) else widget
        if widget is not None and widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
            yield widget
        else:
            yield from _focusable(item.layout() if widget is None else widget.layout())
