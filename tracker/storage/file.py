"""Reading and writing a campaign file.

No connection outlives a call, so between actions the file alone is whole, and a memory stick that is pulled out
and put back simply works again.
"""

import itertools
import operator
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.storage import rows, schema
from tracker.storage.atomic import is_writable, replacing
from tracker.storage.connections import reading, settle, writing
from tracker.storage.failures import refusing
from tracker.storage.migrations import chain
from tracker.storage.rollback import token_for_commit
from tracker.storage.schema import Commit, Contents

_MAGIC = b"SQLite format 3\0"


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
    with reading(path) as connection:
        try:
            contents = rows.load(connection)
        except (ValueError, TypeError):
            raise Refusal("damaged", path=path) from None
    try:
        return chain.upgrade(contents)
    except chain.MALFORMED:
        raise Refusal("damaged", path=path) from None


def check_copy(path: Path, contents: Contents) -> None:
    """Read back what was just written, without holding it in memory a second time."""
    with reading(path) as connection, suppress(ValueError, TypeError):
        if all(itertools.starmap(operator.eq, zip(rows.stored_steps(connection), contents.steps, strict=True))):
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
        rows.insert(connection, whole)
        connection.execute("COMMIT")


def _check_format(path: Path, contents: Contents) -> None:
    with refusing(path):
        if not path.exists():
            raise Refusal("vanished", path=path)
        header = b"" if path.is_dir() else _header(path)
    if not _is_ours(header) or int.from_bytes(header[60:64]) != contents.stored_format:
        raise Refusal("changed_elsewhere", path=path)


def _check_history(connection: sqlite3.Connection, path: Path, contents: Contents) -> None:
    if rows.last_commit(connection) != (contents.identity, len(contents.tokens), contents.tokens[-1]):
        raise Refusal("changed_elsewhere", path=path)


def check_unchanged(path: Path, contents: Contents) -> None:
    """Refuses unless the file is still the very one that `contents` was read from and written to."""
    _check_format(path, contents)
    if contents.stored_format > 1:
        with reading(path) as connection:
            _check_history(connection, path, contents)
    elif read(path).tokens != contents.tokens:
        raise Refusal("changed_elsewhere", path=path)


def recover(path: Path, contents: Contents) -> None:
    """Make the file whole on its own, if a commit was interrupted. For the holder of the lock."""
    _check_format(path, contents)
    settle(path)


def append(path: Path, contents: Contents, commit: Commit) -> None:
    """Commit one action to the file, then to `contents`. A file with any other history is not touched."""
    _check_format(path, contents)
    with refusing(path):
        if not is_writable(path) or contents.stored_format != schema.FORMAT:
            check_unchanged(path, contents)
            raise Refusal("read_only", path=path)
    with writing(path) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        _check_history(connection, path, contents)
        rows.insert(connection, commit)
        token = token_for_commit(path)
        connection.execute("INSERT INTO commits VALUES (?, ?)", (len(contents.tokens) + 1, token))
    contents.tokens.append(token)
    contents.open_encounter = commit.open_encounter
    contents.steps.extend(commit.steps)
    contents.journals.update(commit.journals)
    contents.summaries.update(commit.summaries)
    if commit.portraits:
        contents.portraits = {**contents.portraits, **commit.portraits}
