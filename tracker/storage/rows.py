"""The rows of a campaign file, as they are stored. Reading raises ValueError or TypeError on damage."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from zlib import crc32

import msgspec

from tracker.storage import schema
from tracker.storage.schema import Commit, Contents, StepRow


def load(connection: sqlite3.Connection) -> Contents:
    version = schema.format_of(connection)
    (campaign,) = connection.execute("SELECT identity, open_encounter FROM campaign")
    identity, open_encounter = msgspec.convert(campaign, tuple[str, int])
    steps = list(stored_steps(connection))
    journals = connection.execute("SELECT id, body, checksum FROM journals").fetchall()
    if not all(crc32(body, key) == checksum for key, body, checksum in journals):
        raise ValueError
    contents = Contents(identity, [], open_encounter, {key: body for key, body, _ in journals}, steps, {}, version)
    if version > 1:
        tokens = [token for (token,) in connection.execute("SELECT token FROM commits ORDER BY revision")]
        contents.tokens = msgspec.convert(tokens, list[int])
        if not tokens or last_commit(connection) != (identity, len(tokens), tokens[-1]):
            raise ValueError
        summaries = connection.execute("SELECT id, body, checksum FROM summaries").fetchall()
        contents.summaries = {key: body for key, body, checksum in summaries if crc32(body, key) == checksum}
        contents.portraits = dict(connection.execute("SELECT key, picture FROM portraits"))
        if any(schema.portrait_key(picture) != key for key, picture in contents.portraits.items()):
            raise ValueError
    return contents


def stored_steps(connection: sqlite3.Connection) -> Iterator[StepRow]:
    """Steps are never deleted, so a gap in their ids is a loss."""
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise ValueError
    # A half-read cursor keeps the file open after its connection is closed, and Windows cannot replace an open file.
    with closing(connection.execute("SELECT id, journal, body, checksum FROM steps ORDER BY id")) as rows:
        for expected, (number, journal, body, checksum) in enumerate(rows, 1):
            if number != expected or crc32(body, journal) != checksum:
                raise ValueError
            yield number, journal, body


def last_commit(connection: sqlite3.Connection) -> object:
    query = (
        "SELECT identity, revision, token FROM campaign, commits WHERE revision = (SELECT max(revision) FROM commits)"
    )
    return connection.execute(query).fetchone()


def insert(connection: sqlite3.Connection, commit: Commit) -> None:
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
