"""Inside the probe: the longest time for which the event loop does not answer."""

import time
from functools import partial

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from tracker.models.duel_watch import DuelWatch
from tracker.models.job import Worker
from tracker.models.slicer import Slicer

_QUIET = 0.08
"""Seconds without work after which an action is taken to be over."""


class Stopwatch(QObject):
    """Asks the event loop for a turn every 2 ms. All that comes between two turns counts, on whichever thread."""

    def __init__(self, window):
        super().__init__(window)
        self._window, self._loop = window, QEventLoop(self)
        self._timer = QTimer(self, interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._turn)

    def run(self, action=lambda: None):
        """Until the work that it sets off is done. Returns the longest stall, in seconds."""
        self._longest = 0
        self._last = self._worked = self._looked = time.perf_counter()
        self._timer.start()
        self._acting = True
        QTimer.singleShot(0, self, partial(self._act, action))
        self._loop.exec()
        self._timer.stop()
        return self._longest

    def _act(self, action):
        """It may wait in an event loop of its own, and what it does afterwards counts too."""
        action()
        self._acting, self._worked = False, time.perf_counter()

    def _turn(self):
        now = time.perf_counter()
        gap, self._last = now - self._last, now
        self._longest = max(self._longest, gap)
        if self._acting or gap > 0.02 or (now - self._looked > 0.02 and self._busy(now)):
            self._worked = now
        elif now - self._worked > _QUIET:
            self._loop.quit()

    def _busy(self, now):
        """A duel between healths of 9,999 takes seconds after every action. It goes on, but is not waited for."""
        self._looked = now
        jobs = (each for kind in (Worker, Slicer) for each in self._window.findChildren(kind))
        return any(each.busy and not isinstance(each.parent(), DuelWatch) for each in jobs)


def in_front():
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()
