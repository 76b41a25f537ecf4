"""The players' screen. What paints it is given a `PublicView`, and nothing else."""

import sys
from typing import cast

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
)
from PySide6.QtWidgets import QWidget

from tracker.models.players import players_view
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.theme import DARK, Theme
from tracker.widgets.players.picture import PlayersPicture

_WINDOWED = QSize(1024, 576)
_FULL_SCREEN = QKeySequence("Meta+Ctrl+F" if sys.platform == "darwin" else "F11")
"""macOS keeps F11 for itself."""


def other_displays(gms: QScreen) -> list[QRect]:
    """One that mirrors the GM's is no place for the players' screen."""
    return [each.geometry() for each in QGuiApplication.screens() if not each.geometry().intersects(gms.geometry())]


class PlayersScreen(QWidget):
    closed = Signal()

    def __init__(self, context: Context, gms_window: QWidget) -> None:
        super().__init__()
        self._gms_window = gms_window
        self._displays: list[QRect] = []
        # A system announces a display in several steps, and moves windows about meanwhile.
        self.settling = QTimer(self, singleShot=True, interval=300)
        self.settling.timeout.connect(self._follow_displays)
        application = cast(QGuiApplication, QGuiApplication.instance())
        application.screenAdded.connect(self._watch)
        application.screenRemoved.connect(self._displays_changed)
        for screen in application.screens():
            screen.geometryChanged.connect(self._displays_changed)
        self._theme = Theme(DARK)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.resize(_WINDOWED)
        self.follow(context)

    def follow(self, context: Context) -> None:
        self._context = context
        context.matchup.changed.connect(self._refresh, Qt.ConnectionType.UniqueConnection)
        context.sharing.changed.connect(self._refresh, Qt.ConnectionType.UniqueConnection)
        key = _FULL_SCREEN.toString(QKeySequence.SequenceFormat.NativeText)
        self.setWindowTitle(context.lang.tr("Players’ screen ({key} or a double click for full screen)", key=key))
        self.setAccessibleName(context.lang.tr("Players’ screen"))
        self._look()

    def _look(self) -> None:
        self.view = players_view(self._context.session, self._context.matchup)
        self.update()

    def _refresh(self) -> None:
        if self.isVisible():
            self._look()

    def present(self) -> None:
        """Where it was last time, unless a display has come or gone since."""
        self._look()
        preferences, self._displays = self._context.style.preferences, other_displays(self._gms_window.screen())
        known = self.restoreGeometry(preferences.layout("players"))
        (screens,) = preferences.sizes("layout/screens", [1]) if known else [1]
        if len(self._displays) + 1 > screens:
            self._fill(self._displays[-1])
        elif not self._displays and screens > 1:
            self._come_back()
        self.show()
        self.raise_()

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._displays_changed)
        self._displays_changed()

    def _displays_changed(self) -> None:
        if self.isVisible():
            self.settling.start()

    def _follow_displays(self) -> None:
        before, self._displays = self._displays, other_displays(self._gms_window.screen())
        away = any(each.contains(self.geometry().center()) for each in self._displays)
        if away or len(before) == len(self._displays) or not self.isVisible():
            return
        self.hide()  # A window manager will not move a window that is full screen.
        if self._displays:
            self._fill(self._displays[-1])
        else:
            self._come_back()
        self.show()
        self._gms_window.raise_()
        self._gms_window.activateWindow()

    def _fill(self, display: QRect) -> None:
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(QGuiApplication.screenAt(display.center()) or self.screen())
        self.setGeometry(display)
        self.setWindowState(Qt.WindowState.WindowFullScreen)

    def _come_back(self) -> None:
        """As a window: full screen, it would hide the GM's."""
        room = self._gms_window.screen().availableGeometry()
        box = QRect(room.topLeft(), _WINDOWED.boundedTo(room.size() * 0.7))
        box.moveCenter(room.center())
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(self._gms_window.screen())
        self.setGeometry(box)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            self._context.style.preferences.set("layout/players", self.saveGeometry())
            self._context.style.preferences.set("layout/screens", str(len(self._displays) + 1))
        self.hide()
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if QKeySequence(event.keyCombination()) == _FULL_SCREEN or (
            event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        ):
            self._toggle_full_screen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            portraits, sharing = self._context.session.campaign.portraits, self._context.sharing
            picture = PlayersPicture(painter, self.size(), self._theme, self._context.lang, self.view, portraits)
            picture.paint(sharing.url if sharing.on_players_screen else "")
