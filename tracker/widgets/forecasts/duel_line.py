"""The duel forecast, in one line at the foot of the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from tracker.models.duel_watch import DuelWatch, current_duel
from tracker.text.forecasts import duel_line
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.labels import Line


class DuelLine(Line):
    def __init__(self, context: Context, actions: Actions) -> None:
        super().__init__(context.theme, size=13)
        self._context, self._action = context, actions["duel_forecast"]
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.watch = DuelWatch(self)
        self.watch.changed.connect(self._show)
        context.matchup.changed.connect(self._ask)
        self._ask()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._action.trigger()

    def _ask(self) -> None:
        duel = current_duel(self._context.session, self._context.matchup)
        self.watch.ask([] if duel is None else [duel])

    def _show(self) -> None:
        lang, names = self._context.lang, self._context.matchup.names()
        if self.watch.results:
            self.say(duel_line(lang, self.watch.results[0], names) + "  ›")
        else:
            self.say(lang.labelled(lang.tr("If they fight to the end"), "…") if self.watch.duels else "")
