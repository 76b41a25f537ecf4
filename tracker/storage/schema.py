"""The tables of a campaign file, and how its records are read."""

import hashlib
import os
import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.base.record import Record
from tracker.encounter.state.heroes import Summary
from tracker.history.steps import Cursor

APPLICATION_ID = 0x4D454741  # "MEGA"
FORMAT = 3

TABLES = (
    "CREATE TABLE campaign (identity TEXT NOT NULL, open_encounter INTEGER NOT NULL)",
    "CREATE TABLE commits (revision INTEGER PRIMARY KEY, token INTEGER NOT NULL)",
    "CREATE TABLE journals (id INTEGER PRIMARY KEY, body BLOB NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE steps"
    " (id INTEGER PRIMARY KEY, journal INTEGER NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE portraits (key TEXT PRIMARY KEY, picture BLOB NOT NULL)",
    "CREATE TABLE summaries (id INTEGER PRIMARY KEY, body BLOB NOT NULL, checksum INTEGER NOT NULL)",
)

LIBRARY = 0
"""The journal of the library and the house rules. Every other journal is an encounter."""

StepRow = tuple[int, int, bytes]
"""Id, journal and JSON."""


class JournalRow(Record, frozen=True):
    cursor: Cursor
    deleted: bool
    withdrawn: tuple[tuple[int, str], ...]
    """In the library: the step and the hero of each edit that has been undone from its encounter."""


class SummaryRow(Record, frozen=True):
    """A cache. One that is missing, unreadable or of another step is made again from the events."""

    head: int
    summary: Summary


class Contents(msgspec.Struct):
    """Everything in a file. It stays in memory, so that a copy can be saved after the file has gone."""

    identity: str
    tokens: list[int]
    """A random number for each commit. Two copies have the same history as far as they have the same tokens."""
    open_encounter: int = 0
    journals: dict[int, bytes] = {}
    steps: list[StepRow] = []
    summaries: dict[int, bytes] = {}
    stored_format: int = FORMAT
    """Of the file. What is here is always in today's."""
    portraits: dict[str, bytes] = {}
    """JPEG, by `portrait_key`. None is ever removed, since an undo may need it. Replaced on change, never changed."""

    def copy(self) -> "Contents":
        return replace(
            self,
            tokens=self.tokens.copy(),
            journals=self.journals.copy(),
            steps=self.steps.copy(),
            summaries=self.summaries.copy(),
        )

    def continues(self, revision: int, token: int) -> bool:
        """Whether that commit is in this history."""
        return revision > 0 and self.tokens[revision - 1 : revision] == [token]


class Commit(NamedTuple):
    """What one action adds to a file."""

    steps: Sequence[StepRow]
    journals: Mapping[int, bytes]
    summaries: Mapping[int, bytes]
    open_encounter: int
    portraits: Mapping[str, bytes]


def portrait_key(picture: bytes) -> str:
    return hashlib.blake2b(picture, digest_size=16).hexdigest()


def new_key() -> str:
    """An identity that no other campaign has."""
    return os.urandom(8).hex()


def new_token() -> int:
    return int.from_bytes(os.urandom(8)) >> 1


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def create(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
    for table in TABLES:
        connection.execute(table)


def is_from_newer_version(error: Exception) -> bool:
    """Whether a record was refused for an event, a field or a code that this version does not know."""
    signs = ("Object contains unknown field", "Invalid value", "Invalid enum value")
    return isinstance(error, msgspec.ValidationError) and str(error).startswith(signs)
