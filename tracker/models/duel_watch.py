"""Keeping a duel forecast current without ever holding up a key."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from tracker.base.progress import Work
from tracker.forecasts.duel import Duel, Forecast, forecasting
from tracker.forecasts.matchup import NoDuel, duel_of
from tracker.models.matchup import Matchup
from tracker.models.session import Session
from tracker.models.slicer import Slicer

_SLICE = 0.001
"""Seconds."""
_SMALL = 1_000
"""A duel with no more pairs of healths than this may fit in one slice, and so be painted with the result."""


def current_duel(session: Session, matchup: Matchup) -> Duel | NoDuel:
    return duel_of(matchup.setup, session.fight, session.rules, session.campaign.condition_kinds())


class DuelWatch(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.duels: Sequence[Duel] = ()
        self.results: list[Forecast] = []
        """For the first of `duels`: as many as are ready, and never any for an earlier question."""
        self._slicer = Slicer(self, _SLICE)

    def ask(self, duels: Sequence[Duel]) -> None:
        if duels != self.duels:
            self.duels, self.results = duels, []
            small = not duels or duels[0].active.reserve * duels[0].reactive.reserve <= _SMALL
            self._slicer.cancel()
            self._slicer.start(self._forecasting(), at_once=small)
        self.changed.emit()

    def _forecasting(self) -> Work[None]:
        for duel in self.duels:
            result = yield from forecasting(duel)
            self.results.append(result)
            if self._slicer.busy:
                self.changed.emit()
