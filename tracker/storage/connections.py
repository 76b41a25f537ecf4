"""Every connection to a campaign file.

SQLite plays any hot rollback journal into whatever file has the matching name, and a sync client may have replaced
that file since the crash. A read-only connection plays nothing, and tells a hot journal from that of a commit under
way. So a file is opened for writing only after a read-only connection has found no hot journal, or to play one that
is known to belong.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from tracker.base.refusal import Refusal
from tracker.storage import rollback
from tracker.storage.atomic import is_writable, once_released
from tracker.storage.failures import refusing

_ATTEMPTS = 3
"""Another program may change the file or its journal while the two are examined."""


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Changes nothing in the file's folder. Beside a hot journal, what is read is a scratch copy."""
    with refusing(path):
        for _ in range(_ATTEMPTS):
            with _connect(path, "ro") as connection:
                if _begin_reading(connection):
                    yield connection
                    return
            if found := rollback.Found.at(path):
                with TemporaryDirectory() as folder:
                    copy = Path(folder, "campaign")
                    copy.write_bytes(found.rolled_back() or found.file)
                    with _connect(copy, "ro") as connection:
                        yield connection
                        return
    raise Refusal("busy", path=path)


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    settle(path)
    with refusing(path), _connect_to_write(path) as connection:
        yield connection


def settle(path: Path) -> None:
    """Play a hot journal that belongs to the file. Any other is kept, under a name that SQLite ignores."""
    with refusing(path):
        for _ in range(_ATTEMPTS):
            with _connect(path, "ro") as connection:
                if _begin_reading(connection):
                    return
            if not is_writable(path) or not os.access(rollback.journal_of(path).parent, os.W_OK):
                raise Refusal("read_only", path=path)
            if found := rollback.Found.at(path):
                _settle(path, found)
    raise Refusal("busy", path=path)


def _settle(path: Path, found: rollback.Found) -> None:
    belongs = found.rolled_back() is not None
    if not belongs and not found.is_readable_alone():
        raise Refusal("damaged", path=path)
    if rollback.Found.at(path) != found:
        return
    if belongs:
        with _connect_to_write(path) as connection:
            _begin_reading(connection)
    else:
        journal = rollback.journal_of(path)
        once_released(lambda: journal.replace(journal.with_name(f"{journal.name}-{found.nonce:08x}")))


def _connect(path: Path, mode: Literal["ro", "rw"]) -> AbstractContextManager[sqlite3.Connection]:
    path.stat()
    uri = path.absolute().as_uri().replace("file://", "file:////" if path.drive.startswith("\\\\") else "file://", 1)
    return closing(sqlite3.connect(f"{uri}?mode={mode}", uri=True, timeout=2, isolation_level=None))


@contextmanager
def _connect_to_write(path: Path) -> Iterator[sqlite3.Connection]:
    with _connect(path, "rw") as connection:
        connection.execute("PRAGMA fullfsync = ON")  # Or macOS leaves a commit in the drive's cache.
        # FULL alone can lose the last commit to a power cut: the removal of the journal must be synced too.
        connection.execute("PRAGMA synchronous = EXTRA")
        yield connection


def _begin_reading(connection: sqlite3.Connection) -> bool:
    """False if a hot journal is in the way."""
    try:
        connection.execute("BEGIN")
        connection.execute("PRAGMA user_version").fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
            return False
        raise
    return True
