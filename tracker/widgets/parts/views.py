"""What the roster's and the log's views have in common."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QAbstractItemView, QWidget


def set_up_cards(view: QAbstractItemView, name: str) -> None:
    """A borderless list of cards that scrolls smoothly."""
    view.setObjectName("bare")
    view.setAccessibleName(name)
    # Asked for a viewport that Qt made, PySide loads every widget class to find its type: 10 ms of the launch.
    view.setViewport(QWidget())
    view.viewport().setBackgroundRole(QPalette.ColorRole.Base)
    view.viewport().setAutoFillBackground(True)
    view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
