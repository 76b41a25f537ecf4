"""The checks between a path and a usable campaign. A file that fails one is left exactly as it was."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.storage import file, schema
from tracker.storage.backups import Backups
from tracker.storage.failures import refusing
from tracker.storage.ledger import Ledger
from tracker.storage.lock import Lock
from tracker.storage.schema import Contents


def for_reading(path: Path) -> Ledger:
    return Ledger(path, file.read(path))


def for_writing(path: Path, backups: Backups, new_identity: str | None) -> tuple[Ledger, Lock]:
    """With `new_identity`, an absent file is created."""
    path = path.absolute()
    with refusing(path):
        absent = not path.exists()
    if absent and new_identity is not None:
        file.write_new(path, Contents(new_identity))
    file.recognise(path)
    lock = Lock(path)
    try:
        ledger = Ledger(path, file.read(path))
    except BaseException:
        lock.release()
        raise
    ledger.before_writing = partial(_migrate, path, ledger.contents, backups)
    with suppress(Refusal):  # A file that cannot be written can still be looked at. Its first change will say why.
        ledger.before_writing()
    return ledger, lock


def _migrate(path: Path, contents: Contents, backups: Backups) -> None:
    """Write a file of an older format again in today's, after a backup of it as it is."""
    if contents.stored_format < schema.FORMAT:
        stored = file.read(path)
        if (stored.revision, stored.journals, stored.steps) != (contents.revision, contents.journals, contents.steps):
            raise Refusal("changed_elsewhere", path=path)
        backups.take(path)
        file.write_new(path, contents)
        contents.stored_format = schema.FORMAT
