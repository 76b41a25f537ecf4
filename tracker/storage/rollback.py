"""Whether a hot rollback journal belongs to the file beside it.

The journal holds the pages that one commit was about to change, and nothing that names its file. So it is tried on a
scratch copy. It belongs if that gives a whole campaign, of which the file is the next commit, left unfinished. A
finished commit from another computer is never undone, even one made from that very state.

The offsets are those of https://www.sqlite.org/fileformat2.html.
"""

import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

import msgspec

from tracker.locations import real_path
from tracker.storage import rows, schema
from tracker.storage.failures import is_damage
from tracker.storage.schema import LIBRARY, Contents

_CHANGE_COUNTER = slice(24, 28)
"""In a file's header. Each commit adds one."""
_NONCE = slice(12, 16)
"""In a journal's header. Each commit draws a new one."""
_NONCES = 1 << 32


class _Cursor(msgspec.Struct, frozen=True):
    tip: int = 0


class _JournalRow(msgspec.Struct):
    """What every format has in common."""

    cursor: _Cursor = _Cursor()


def journal_of(path: Path) -> Path:
    """SQLite follows links, except on Windows."""
    target = path if sys.platform == "win32" else real_path(path)
    return target.with_name(f"{target.name}-journal")


def token_for_commit(path: Path) -> int:
    """For a commit that has begun to write. It ends with its journal's nonce, which ties the two together."""
    token = schema.new_token()
    with suppress(OSError), journal_of(path).open("rb") as journal:  # Without it, a commit is judged by its rows.
        token += int.from_bytes(journal.read(_NONCE.stop)[_NONCE]) - token % _NONCES
    return token


class Found(NamedTuple):
    """A file and the hot journal beside it."""

    file: bytes
    journal: bytes

    @classmethod
    def at(cls, path: Path) -> Self | None:
        """None if another program has dealt with the journal meanwhile."""
        with suppress(FileNotFoundError):
            journal = journal_of(path).read_bytes()
            found = cls(path.read_bytes(), journal)
            if journal_of(path).read_bytes() == journal:
                return found
        return None

    @property
    def nonce(self) -> int:
        return int.from_bytes(self.journal[_NONCE])

    def is_readable_alone(self) -> bool:
        return _tried(self.file, b"")[1] is not None

    def rolled_back(self) -> bytes | None:
        """The file as it was before the commit, or None if the journal does not belong to it."""
        earlier, before = _tried(self.file, self.journal)
        commits = int.from_bytes(self.file[_CHANGE_COUNTER]) - int.from_bytes(earlier[_CHANGE_COUNTER])
        if before is None or commits not in (0, 1) or not _rows_agree(before, len(before.steps)):
            return None
        _, now = _tried(self.file, b"")
        return earlier if now is None or self._is_unfinished(before, now) else None

    def _is_unfinished(self, before: Contents, now: Contents) -> bool:
        """Some of a commit's pages can make a file that passes every check."""
        if (now.identity, now.steps[: len(before.steps)]) != (before.identity, before.steps):
            return False
        if before.tokens and now.tokens == before.tokens:
            return True
        if now.tokens[:-1] != before.tokens:
            return False
        if now.tokens and now.tokens[-1] % _NONCES == self.nonce:
            return True
        # Formats 1 and 2 do not tie a commit to its journal.
        return now == before or not _rows_agree(now, len(before.steps))


def _rows_agree(contents: Contents, earlier_steps: int) -> bool:
    """Whether no row points at one that is missing, and the cursors have reached each step after the earlier ones."""
    tips = {key: msgspec.json.decode(body, type=_JournalRow).cursor.tip for key, body in contents.journals.items()}
    return (
        contents.open_encounter in (LIBRARY, *tips)
        and all(tip <= len(contents.steps) for tip in tips.values())
        and all(number <= tips.get(journal, 0) for number, journal, _ in contents.steps[earlier_steps:])
    )


def _tried(file: bytes, journal: bytes) -> tuple[bytes, Contents | None]:
    """What SQLite makes of the two, and what that holds unless it is damaged."""
    with TemporaryDirectory() as folder:
        copy, contents = Path(folder, "campaign"), None
        copy.write_bytes(file)
        journal_of(copy).write_bytes(journal)
        try:
            with closing(sqlite3.connect(copy)) as connection:
                if connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]:
                    contents = rows.load(connection)
        except (ValueError, TypeError):
            pass
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
        return copy.read_bytes(), contents
