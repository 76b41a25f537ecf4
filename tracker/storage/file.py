"""Reading and writing the rows of a campaign file.

No connection outlives a call, so between actions the file alone is whole, and a memory stick that is pulled out
and put back simply works again.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from zlib import crc32

import msgspec

from tracker.base.refusal import Refusal
from tracker.storage import format_1, schema
from tracker.storage.atomic import is_writable, replacing
from tracker.storage.failures import refusing
from tracker.storage.schema import Contents, StepRow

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
        return format_1.upgrade(contents) if contents.stored_format == 1 else contents
    except format_1.MALFORMED:
        raise Refusal("damaged", path=path) from None


def _load(connection: sqlite3.Connection) -> Contents:
    version = schema.format_of(connection)
    (campaign,) = connection.execute("SELECT identity, revision, open_encounter FROM campaign")
    journals = connection.execute("SELECT id, body, checksum FROM journals").fetchall()
    steps = connection.execute("SELECT id, journal, body, checksum FROM steps ORDER BY id").fetchall()
    summaries = connection.execute("SELECT id, body, checksum FROM summaries").fetchall() if version > 1 else []
    if not (
        connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        and all(crc32(body, key) == checksum for key, body, checksum in journals)
        and all(crc32(body, journal) == checksum for _, journal, body, checksum in steps)
        and (not steps or steps[-1][0] == len(steps))  # Steps are never deleted, so a gap in their ids is a loss.
    ):
        raise ValueError
    return Contents(
        *msgspec.convert(campaign, tuple[str, int, int]),
        {key: body for key, body, _ in journals},
        [row[:3] for row in steps],
        {key: body for key, body, checksum in summaries if crc32(body, key) == checksum},
        version,
    )


def write_new(path: Path, contents: Contents) -> None:
    with replacing(path) as scratch, closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN")
        schema.create(connection)
        row = (contents.identity, contents.revision, contents.open_encounter)
        connection.execute("INSERT INTO campaign VALUES (?, ?, ?)", row)
        _insert(connection, contents.steps, contents.journals, contents.summaries)
        connection.execute("COMMIT")
        # SQLite would play a journal left by an earlier file of this name into the new one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def append(
    path: Path,
    contents: Contents,
    steps: Sequence[StepRow],
    journals: Mapping[int, bytes],
    summaries: Mapping[int, bytes],
    open_encounter: int,
) -> None:
    """Commit one action to the file, then to `contents`."""
    with refusing(path):
        if not path.exists():
            raise Refusal("vanished", path=path)
        if not is_writable(path):
            raise Refusal("read_only", path=path)
    with connected(path) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        unchanged = connection.execute(
            "UPDATE campaign SET revision = revision + 1, open_encounter = ? WHERE identity = ? AND revision = ?",
            (open_encounter, contents.identity, contents.revision),
        )
        if unchanged.rowcount != 1:
            raise Refusal("changed_elsewhere", path=path)
        _insert(connection, steps, journals, summaries)
    contents.revision += 1
    contents.open_encounter = open_encounter
    contents.steps.extend(steps)
    contents.journals.update(journals)
    contents.summaries.update(summaries)


def _insert(
    connection: sqlite3.Connection,
    steps: Sequence[StepRow],
    journals: Mapping[int, bytes],
    summaries: Mapping[int, bytes],
) -> None:
    connection.executemany(
        "INSERT INTO steps VALUES (?, ?, ?, ?)",
        ((step, journal, body, crc32(body, journal)) for step, journal, body in steps),
    )
    for table, rows in (("journals", journals), ("summaries", summaries)):
        connection.executemany(
            f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)",
            ((journal, body, crc32(body, journal)) for journal, body in rows.items()),
        )
