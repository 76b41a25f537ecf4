"""Campaign files as this version would not write them."""

import sqlite3
import zlib
from contextlib import closing


def rewrite(path, table, old, new):
    """With good checksums, as another version of the tracker would write it."""
    with closing(sqlite3.connect(path)) as connection, connection:
        owner = "journal" if table == "steps" else "id"
        for key, seed, body in connection.execute(f"SELECT id, {owner}, body FROM {table}").fetchall():
            body = body.replace(old, new)
            connection.execute(
                f"UPDATE {table} SET body = ?, checksum = ? WHERE id = ?", (body, zlib.crc32(body, seed), key)
            )
