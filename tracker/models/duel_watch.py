"""Keeping a duel forecast current without ever holding up a key.

The work is cut into slices on the GUI thread. A thread would be worse: plain Python there keeps the interpreter's
lock, and each of the hundred calls that paint the window would wait its turn for it.
"""

import time
from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.base.progress import Work
from tracker.forecasts.duel import Duel, Forecast, forecasting
from tracker.forecasts.lineup import duel_between
from tracker.models.matchup import Matchup
from tracker.models.session import Session

_SLICE = 0.001
"""Seconds."""
_AFTER_PAINTING = 20
"""Milliseconds."""
_SMALL = 1_000
"""A duel with no more pairs of healths than this may fit in one slice, and so be painted with the result."""


def current_duel(session: Session, matchup: Matchup) -> Duel | None:
    participants, pair = matchup.participants(), [matchup.combatant(side) for side in (0, 1)]
    plain = matchup.setup.purpose == "attack" and not matchup.setup.intent.area
    if participants is None or not all(each and each.standing for each in pair) or not plain:
        return None
    return duel_between(session.fight, participants, matchup.simultaneous, session.rules)


class DuelWatch(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.duels: Sequence[Duel] = ()
        self.results: list[Forecast] = []
        """For the first of `duels`: as many as are ready, and never any for an earlier question."""
        self._work: Work[Forecast] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)

    def ask(self, duels: Sequence[Duel]) -> None:
        if duels != self.duels:
            self.duels, self.results, self._work = duels, [], None
            if duels and duels[0].active.health * duels[0].reactive.health > _SMALL:
                self._timer.start(_AFTER_PAINTING)
            else:
                self._slice(_AFTER_PAINTING)
        self.changed.emit()

    def _go_on(self) -> None:
        ready = len(self.results)
        self._slice(0)
        if len(self.results) != ready:
            self.changed.emit()

    def _slice(self, pause: int) -> None:
        deadline = time.perf_counter() + _SLICE
        while len(self.results) < len(self.duels):
            if time.perf_counter() > deadline:
                self._timer.start(pause)
                return
            self._work = self._work or forecasting(self.duels[len(self.results)])
            try:
                next(self._work)
            except StopIteration as done:
                self.results.append(done.value)
                self._work = None
        self._timer.stop()
