"""One writer at a time.

The lock is an open SQLite transaction on an empty file beside the campaign. The system drops it when its
process dies, on every platform, so a crash leaves nothing to clear.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from tracker.rules.refusal import Refusal


class Lock:
    def __init__(self, campaign: Path) -> None:
        target = campaign.resolve()
        self._path = target.with_name(f".{target.name}.lock")
        self._connection: sqlite3.Connection | None = None
        try:
            self._connection = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._close()
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise Refusal("already_open", path=campaign) from None
            # Where no lock can be made, the revision that every write checks still keeps histories apart.

    def release(self) -> None:
        if self._connection is not None:
            self._close()
            with suppress(OSError):
                self._path.unlink()

    def _close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None
