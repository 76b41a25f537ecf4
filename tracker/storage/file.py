"""Reading and writing the rows of a campaign file.

No connection outlives a call, so between actions the file alone is whole, and a memory stick that is pulled out
and put back simply works again.
"""

import itertools
import operator
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from zlib import crc32

import msgspec

from tracker.base.refusal import Refusal
from tracker.storage import schema
from tracker.storage.atomic import is_writable, once_released, replacing
from tracker.storage.failures import refusing
from tracker.storage.migrations import chain
from tracker.storage.schema import Commit, Contents, StepRow

_MAGIC = b"SQLite format 3\0"


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    with refusing(path):
        path.stat()
        uri = (
            path.absolute().as_uri().replace("file://", "file:////" if path.drive.startswith("\\\\") else "file://", 1)
        )
        with closing(sqlite3.connect(f"{uri}?mode=rw", uri=True, timeout=2, isolation_level=None)) as connection:
            # FULL alone can lose the last commit to a power cut: the removal of the journal must be synced too.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")  # Or macOS leaves a commit in the drive's cache.
            yield connection


def _header(path: Path) -> bytes:
    if path.is_dir():
        raise Refusal("is_folder", path=path)
    with path.open("rb") as file:
        return file.read(100)


def _is_ours(header: bytes) -> bool:
    return header.startswith(_MAGIC) and int.from_bytes(header[68:72]) == schema.APPLICATION_ID


def is_campaign(path: Path) -> bool:
    with refusing(path):
        return path.is_file() and _is_ours(_header(path))


def recognise(path: Path) -> int:
    """The file's format, from its first bytes alone: SQLite never gets to touch what is not ours."""
    with refusing(path):
        header = _header(path)
    if len(header) < 100 and header[:16] == _MAGIC[: len(header)]:
        raise Refusal("damaged", path=path)
    if not _is_ours(header):
        raise Refusal("not_a_campaign", path=path)
    version = int.from_bytes(header[60:64])
    if version > schema.FORMAT:
        raise Refusal("too_new", path=path)
    if version < 1:
        raise Refusal("damaged", path=path)
    return version


def read(path: Path) -> Contents:
    """Check and load a file without changing it. An older format is migrated in memory."""
    recognise(path)
    with connected(path) as connection:
        connection.execute("BEGIN")
        try:
            contents = _load(connection)
        except (ValueError, TypeError):
            raise Refusal("damaged", path=path) from None
    try:
        return chain.upgrade(contents)
    except chain.MALFORMED:
        raise Refusal("damaged", path=path) from None


def _load(connection: sqlite3.Connection) -> Contents:
    version = schema.format_of(connection)
    (campaign,) = connection.execute("SELECT identity, open_encounter FROM campaign")
    identity, open_encounter = msgspec.convert(campaign, tuple[str, int])
    steps = list(_steps(connection))
    journals = connection.execute("SELECT id, body, checksum FROM journals").fetchall()
    if not all(crc32(body, key) == checksum for key, body, checksum in journals):
        raise ValueError
    contents = Contents(identity, [], open_encounter, {key: body for key, body, _ in journals}, steps, {}, version)
    if version > 1:
        tokens = [token for (token,) in connection.execute("SELECT token FROM commits ORDER BY revision")]
        contents.tokens = msgspec.convert(tokens, list[int])
        if not tokens or _last_commit(connection) != (identity, len(tokens), tokens[-1]):
            raise ValueError
        summaries = connection.execute("SELECT id, body, checksum FROM summaries").fetchall()
        contents.summaries = {key: body for key, body, checksum in summaries if crc32(body, key) == checksum}
        contents.portraits = dict(connection.execute("SELECT key, picture FROM portraits"))
        if any(schema.portrait_key(picture) != key for key, picture in contents.portraits.items()):
            raise ValueError
    return contents


def _steps(connection: sqlite3.Connection) -> Iterator[StepRow]:
    """Steps are never deleted, so a gap in their ids is a loss."""
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise ValueError
    # A half-read cursor keeps the file open after its connection is closed, and Windows cannot replace an open file.
    with closing(connection.execute("SELECT id, journal, body, checksum FROM steps ORDER BY id")) as rows:
        for expected, (number, journal, body, checksum) in enumerate(rows, 1):
            if number != expected or crc32(body, journal) != checksum:
                raise ValueError
            yield number, journal, body


def check_copy(path: Path, contents: Contents) -> None:
    """Read back what was just written, without holding it in memory a second time."""
    with connected(path) as connection, suppress(ValueError, TypeError):
        if all(itertools.starmap(operator.eq, zip(_steps(connection), contents.steps, strict=True))):
            return
    raise Refusal("damaged", path=path)


def write_new(path: Path, contents: Contents) -> None:
    with replacing(path) as scratch, closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN")
        schema.create(connection)
        connection.execute("INSERT INTO campaign VALUES (?, 0)", (contents.identity,))
        connection.executemany("INSERT INTO commits VALUES (?, ?)", enumerate(contents.tokens, 1))
        whole = Commit(
            contents.steps, contents.journals, contents.summaries, contents.open_encounter, contents.portraits
        )
        _insert(connection, whole)
        connection.execute("COMMIT")
        # SQLite would play a journal left by an earlier file of this name into the new one.
        once_released(lambda: path.with_name(f"{path.name}-journal").unlink(missing_ok=True))


def _last_commit(connection: sqlite3.Connection) -> object:
    query = (
        "SELECT identity, revision, token FROM campaign, commits WHERE revision = (SELECT max(revision) FROM commits)"
    )
    return connection.execute(query).fetchone()


def _check_format(path: Path, contents: Contents) -> None:
    with refusing(path):
        if not path.exists():
            raise Refusal("vanished", path=path)
        header = b"" if path.is_dir() else _header(path)
    if not _is_ours(header) or int.from_bytes(header[60:64]) != contents.stored_format:
        raise Refusal("changed_elsewhere", path=path)


def _check_history(connection: sqlite3.Connection, path: Path, contents: Contents) -> None:
    if _last_commit(connection) != (contents.identity, len(contents.tokens), contents.tokens[-1]):
        raise Refusal("changed_elsewhere", path=path)


def check_unchanged(path: Path, contents: Contents) -> None:
    """Refuses unless the file is still the very one that `contents` was read from and written to."""
    _check_format(path, contents)
    if contents.stored_format == schema.FORMAT:
        with connected(path) as connection:
            _check_history(connection, path, contents)
    elif read(path).tokens != contents.tokens:
        raise Refusal("changed_elsewhere", path=path)


def append(path: Path, contents: Contents, commit: Commit) -> None:
    """Commit one action to the file, then to `contents`. A file with any other history is not touched."""
    _check_format(path, contents)
    with connected(path) as connection, connection:
        if not is_writable(path):
            _check_history(connection, path, contents)
            raise Refusal("read_only", path=path)
        connection.execute("BEGIN IMMEDIATE")
        _check_history(connection, path, contents)
        connection.execute("INSERT INTO commits VALUES (?, ?)", (len(contents.tokens) + 1, token := schema.new_token()))
        _insert(connection, commit)
    contents.tokens.append(token)
    contents.open_encounter = commit.open_encounter
    contents.steps.extend(commit.steps)
    contents.journals.update(commit.journals)
    contents.summaries.update(commit.summaries)
    if commit.portraits:
        contents.portraits = {**contents.portraits, **commit.portraits}


def _insert(connection: sqlite3.Connection, commit: Commit) -> None:
    connection.execute("UPDATE campaign SET open_encounter = ?1 WHERE open_encounter != ?1", (commit.open_encounter,))
    connection.executemany(
        "INSERT INTO steps VALUES (?, ?, ?, ?)",
        ((step, journal, body, crc32(body, journal)) for step, journal, body in commit.steps),
    )
    if commit.portraits:
        connection.executemany("INSERT INTO portraits VALUES (?, ?)", commit.portraits.items())
    for table, rows in (("journals", commit.journals), ("summaries", commit.summaries)):
        connection.executemany(
            f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)",
            ((journal, body, crc32(body, journal)) for journal, body in rows.items()),
        )
