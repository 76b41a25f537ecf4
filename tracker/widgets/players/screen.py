"""The players' screen. What paints it is given a `PublicView`, and nothing else."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QWidget

from tracker.encounter.log.public import WAITING, public_view
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.theme import DARK, Theme
from tracker.widgets.players.picture import PlayersPicture


class PlayersScreen(QWidget):
    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._theme = Theme(DARK)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.resize(1024, 576)
        self.follow(context)

    def follow(self, context: Context) -> None:
        self._context = context
        context.matchup.changed.connect(self._refresh, Qt.ConnectionType.UniqueConnection)
        self.setWindowTitle(context.lang.tr("Players’ screen (F11 or a double click for full screen)"))
        self.setAccessibleName(context.lang.tr("Players’ screen"))
        self._look()

    def _look(self) -> None:
        session, matchup = self._context.session, self._context.matchup
        campaign, pair = session.campaign, [each.id if each else None for each in map(matchup.combatant, (0, 1))]
        shown = campaign.players_encounter
        transfer = matchup.setup.intent.transfer
        if matchup.idle or shown != campaign.encounter or (transfer is not None and transfer.secret):
            pair = [None, None]
        colours = campaign.library.side_colours
        self.view = (
            public_view(campaign.timeline_of(shown), session.rules, pair[0], pair[1], colours) if shown else WAITING
        )
        self.update()

    def _refresh(self) -> None:
        if self.isVisible():
            self._look()

    def present(self, gms_screen: QScreen) -> None:
        """Where it was last time; the first time, full screen on another display if there is one."""
        self._context.session.campaign.show_to_players(only_if_first=True)
        self._look()
        others = [screen for screen in QGuiApplication.screens() if screen is not gms_screen]
        if not self.restoreGeometry(self._context.style.preferences.layout("players")) and others:
            self.setGeometry(others[0].geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        self.show()
        self.raise_()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._context.style.preferences.set("layout/players", self.saveGeometry())
        self.hide()
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            portraits = self._context.session.campaign.portraits
            PlayersPicture(painter, self.size(), self._theme, self._context.lang, self.view, portraits).paint()
