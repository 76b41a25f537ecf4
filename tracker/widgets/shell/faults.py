"""What happens to an exception that nobody expected: it is written down, told once, and play goes on."""

import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from tracker import __version__
from tracker.locations import readable
from tracker.text.language import phrase
from tracker.widgets.shell.main_window import MainWindow

_LARGEST_LOG = 1_000_000


class FaultReporter(QObject):
    _happened = Signal()

    def __init__(self, log: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._log = log
        self._seen: set[object] = set()
        self._window: MainWindow | None = None
        # Queued, since the fault may have come in the middle of painting.
        self._happened.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def report_in(self, window: MainWindow) -> None:
        self._window = window

    def record(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`. One broken method can fail dozens of times a second, so each place counts once."""
        place = (kind, *((frame.filename, frame.lineno) for frame in traceback.extract_tb(trace)[-1:]))
        if place in self._seen:
            return
        self._seen.add(place)
        details = "".join(traceback.format_exception(error))
        report = f"{time.strftime('%Y-%m-%d %H:%M:%S')} version {__version__}\n{details}\n"
        with suppress(OSError):
            self._log.parent.mkdir(parents=True, exist_ok=True)
            if self._log.exists() and self._log.stat().st_size > _LARGEST_LOG:
                self._log.replace(self._log.with_suffix(".old.log"))
            with self._log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(report)
        if self._window is None and sys.stderr is not None:
            sys.stderr.write(report)
        self._happened.emit()

    def _tell(self) -> None:
        if self._window is not None:
            text = phrase("Something went wrong. What the log shows is saved, and you can play on. Details: {path}")
            path = readable(str(self._log))
            self._window.context.notices.post_once("fault", lambda lang: lang.tr(text, path=path), look="alarm")
