"""Backups on opening, during play and on closing. Play sets them off, so an idle window needs no timer."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer

from tracker.base.progress import Progress, unwatched
from tracker.base.refusal import Refusal
from tracker.models.job import Worker
from tracker.models.session import Session
from tracker.storage.backups import Backups
from tracker.storage.ledger import Snapshot

INTERVAL = 600
"""Seconds of play between two backups."""
_DELAY = 400
"""Milliseconds to wait, so that the window is painted first."""


class AutoBackup(QObject):
    def __init__(self, session: Session, backups: Backups) -> None:
        super().__init__(session)
        self.worker = Worker(self)
        self._session, self._backups = session, backups
        self._last = 0.0
        self._one_at_a_time = threading.Lock()
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self._take)
        session.changed.connect(self._when_due)
        self._when_due()

    def finish(self, wait_for: Callable[[Callable[[], None]], object]) -> None:
        """`wait_for` runs the last backup, on any thread."""
        self._timer.stop()
        self.worker.cancel()
        with suppress(Refusal):  # There is no window left to say it in, and the campaign itself is stored.
            wait_for(partial(self._keep, self._session.campaign.snapshot()))
        self.worker.stop()

    def _keep(self, snapshot: Snapshot, progress: Progress = unwatched) -> None:
        with self._one_at_a_time:
            self._backups.keep(snapshot, None, progress)

    def _when_due(self) -> None:
        if abs(time.time() - self._last) >= INTERVAL:
            self._last = time.time()
            self._timer.start()

    def _take(self) -> None:
        """From memory, so that it is of the window's history even if the file has just been replaced."""
        self._session.check_file()
        self.worker.start(partial(self._keep, self._session.campaign.snapshot()), lambda _: None)
