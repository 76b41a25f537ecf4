"""The tables of a campaign file, and the way from each older format to the next."""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = 0x4D454741  # "MEGA"

MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = []
"""Item n takes format n + 1 to format n + 2. Released ones are never edited."""

TABLES = (
    "CREATE TABLE campaign (identity TEXT NOT NULL, revision INTEGER NOT NULL, open_encounter INTEGER NOT NULL)",
    "CREATE TABLE journals (id INTEGER PRIMARY KEY, body BLOB NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE steps"
    " (id INTEGER PRIMARY KEY, journal INTEGER NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL)",
)


def current_format() -> int:
    return len(MIGRATIONS) + 1


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def create(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {current_format()}")
    for table in TABLES:
        connection.execute(table)


def migrate(connection: sqlite3.Connection) -> None:
    """All the way or not at all."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[format_of(connection) - 1 :]:
            migration(connection)
        connection.execute(f"PRAGMA user_version = {current_format()}")
