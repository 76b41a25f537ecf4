"""Long work, off the GUI thread."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from tracker.base.progress import Cancelled, Progress
from tracker.base.refusal import Refusal


class _Run(QThread):
    advanced = Signal(int)

    def __init__(self, parent: QObject, work: Callable[[Progress], object], then: Callable[[Any], object]) -> None:
        super().__init__(parent)
        self.then = then
        self.result: object = None
        self.error: Exception | None = None
        self.cancelled = False
        self._work = work
        self._percent = 0

    def run(self) -> None:
        try:
            self.result = self._work(self._progress)
        except Exception as error:
            self.error = error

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
        self._current: _Run | None = None
        self._runs: list[_Run] = []

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(self, work: Callable[[Progress], object], then: Callable[[Any], object]) -> None:
        if self._current is not None:
            self._current.cancelled = True
        self._current = run = _Run(self, work, then)
        self._runs.append(run)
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
        if not isinstance(run, _Run):
            return
        run.wait()
        self._runs.remove(run)
        run.deleteLater()
        if run is not self._current:
            return
        self._current = None
        self.busy_changed.emit(False)
        try:
            if run.error is not None:
                raise run.error
            run.then(run.result)
        except Refusal as refusal:
            self.refused.emit(refusal)
