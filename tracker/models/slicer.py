"""Long work on the GUI thread, cut into slices that never hold up a key.

Unlike a thread, it answers a small question at once, so that the answer is painted with whatever asked it.
"""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.base.progress import Work

_AFTER_PAINTING = 20
"""Milliseconds."""


class Slicer(QObject):
    """Does one piece of work at a time. Starting another drops the last."""

    advanced = Signal(int)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject, seconds: float) -> None:
        """`seconds` is the length of a slice."""
        super().__init__(parent)
        self.busy = False
        """Whether some work has outlasted its first slice."""
        self._seconds = seconds
        self._job: tuple[Work[Any], Callable[[Any], object]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._slice)

    def start(self, work: Work[Any], then: Callable[[Any], object] = lambda _: None, at_once: bool = True) -> None:
        self._job = work, then
        if at_once:
            self._slice(_AFTER_PAINTING)
        else:
            self._pause(_AFTER_PAINTING, 0)

    def cancel(self) -> None:
        self._job = None
        self._timer.stop()
        self._set_busy(False)

    def _slice(self, pause: int = 0) -> None:
        job, deadline = self._job, time.perf_counter() + self._seconds
        while job is not None and job is self._job:
            work, then = job
            try:
                share = next(work)
            except StopIteration as done:
                if job is self._job:
                    self.cancel()
                    then(done.value)
                return
            if time.perf_counter() > deadline:
                self._pause(pause, share)
                return

    def _pause(self, milliseconds: int, share: float) -> None:
        self._timer.start(milliseconds)
        self.advanced.emit(int(share * 100))
        self._set_busy(True)

    def _set_busy(self, busy: bool) -> None:
        if busy != self.busy:
            self.busy = busy
            self.busy_changed.emit(busy)
