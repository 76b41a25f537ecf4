"""Long work, off the GUI thread."""

import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from tracker.base.progress import Cancelled, Progress
from tracker.base.refusal import Refusal


def share_the_interpreter() -> None:
    """Painting gives up Python's lock hundreds of times, and by default a job would keep it 5 ms each time."""
    sys.setswitchinterval(0.0001)


class Run(QThread):
    """One piece of work, on a thread of its own."""

    advanced = Signal(int)

    def __init__(self, parent: QObject, work: Callable[[Progress], object]) -> None:
        super().__init__(parent)
        self.result: object = None
        self.error: Exception | None = None
        self.cancelled = False
        self._work = work
        self._percent = 0

    def run(self) -> None:
        try:
            self.result = self._work(self._progress)
        except Cancelled:
            pass
        except Exception as error:
            self.error = error

    def outcome(self) -> object:
        """Waits, then returns or raises as the work did. It can be asked once."""
        self.wait()
        try:
            if self.error is not None:
                raise self.error
            return self.result
        finally:
            self.forget()

    def forget(self) -> None:
        """An error's frames hold this run and all of the work's data: a cycle, which the collector seldom visits."""
        self.result = self.error = None
        del self._work
        self.deleteLater()

    def _progress(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        if int(share * 100) != self._percent:
            self._percent = int(share * 100)
            self.advanced.emit(self._percent)


class Worker(QObject):
    """Runs one job at a time. Starting another cancels the last, whose answer is then never delivered."""

    advanced = Signal(int)
    busy_changed = Signal(bool)
    refused = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: Run | None = None
        self._runs: dict[Run, Callable[[Any], object]] = {}

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(self, work: Callable[[Progress], object], then: Callable[[Any], object]) -> None:
        if self._current is not None:
            self._current.cancelled = True
        self._current = run = Run(self, work)
        self._runs[run] = then
        run.advanced.connect(self.advanced)
        run.finished.connect(self._finished)
        run.start()
        self.advanced.emit(0)
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self._current is not None:
            self._current.cancelled = True
            self._current = None
            self.busy_changed.emit(False)

    def stop(self) -> None:
        """Cancel and wait: to be called before the owner goes."""
        self.cancel()
        for run in self._runs:
            run.wait()

    def _finished(self) -> None:
        run = self.sender()
        if not isinstance(run, Run):
            return
        then = self._runs.pop(run)
        if run is not self._current:
            run.wait()
            run.forget()
            return
        self._current = None
        self.busy_changed.emit(False)
        try:
            then(run.outcome())
        except Refusal as refusal:
            self.refused.emit(refusal)
