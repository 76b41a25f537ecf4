"""Backups on opening, during play and on closing. Play sets them off, so an idle window needs no timer."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer

from tracker.base.refusal import Refusal
from tracker.models.job import Worker
from tracker.models.session import Session
from tracker.storage.backups import Backups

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
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self._take)
        session.changed.connect(self._when_due)
        self._when_due()

    def finish(self) -> Callable[[], None]:
        """Take no more, and return the work of making the last one, which any thread may do."""
        self._timer.stop()
        self.worker.stop()
        return self._last_backup

    def _last_backup(self) -> None:
        with suppress(Refusal):  # There is no window left to say it in, and the campaign itself is stored.
            self._backups.keep(self._session.campaign.snapshot())

    def _when_due(self) -> None:
        if abs(time.time() - self._last) >= INTERVAL:
            self._last = time.time()
            self._timer.start()

    def _take(self) -> None:
        """From memory, so that it is of the window's history even if the file has just been replaced."""
        self._session.check_file()
        self.worker.start(partial(self._backups.keep, self._session.campaign.snapshot(), None), lambda _: None)
