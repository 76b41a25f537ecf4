"""Long work on the GUI thread, cut into slices that never hold up a key.

Unlike a thread, it answers a small question at once, so that the answer is painted with whatever asked it.
"""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal

from tracker.base.progress import Work


class AfterPainting(QObject):
    """Signals once what has changed is on screen, however many times it was asked meanwhile."""

    done = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pending = False

    def ask(self) -> None:
        """Qt posts its own request to paint at low priority, and this one queues behind it."""
        if not self.pending:
            self.pending = True
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), Qt.EventPriority.LowEventPriority.value - 1)

    def customEvent(self, event: QEvent) -> None:
        self.pending = False
        self.done.emit()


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
        self._painted = AfterPainting(self)
        self._painted.done.connect(self._timer.start)

    def start(self, work: Work[Any], then: Callable[[Any], object] = lambda _: None, at_once: bool = True) -> None:
        self._job = work, then
        if at_once:
            self._slice()
        else:
            self._pause(0)

    def cancel(self) -> None:
        self._job = None
        self._set_busy(False)

    def _slice(self) -> None:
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
                self._pause(share)
                return

    def _pause(self, share: float) -> None:
        """The next slice waits for the painting, and then for the keys that came meanwhile."""
        self._timer.stop()
        self._painted.ask()
        self.advanced.emit(int(share * 100))
        self._set_busy(True)

    def _set_busy(self, busy: bool) -> None:
        if busy != self.busy:
            self.busy = busy
            self.busy_changed.emit(busy)
