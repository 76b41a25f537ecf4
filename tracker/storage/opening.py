"""The checks between a path and a usable campaign. A file that fails one is left exactly as it was."""

from pathlib import Path

from tracker.storage import file, schema
from tracker.storage.backups import Backups
from tracker.storage.failures import refusing
from tracker.storage.ledger import Ledger
from tracker.storage.lock import Lock


def for_reading(path: Path) -> Ledger:
    file.recognise(path)
    return Ledger(path, file.read(path))


def for_writing(path: Path, backups: Backups, new_identity: str | None) -> tuple[Ledger, Lock]:
    """With `new_identity`, an absent file is created."""
    path = path.absolute()
    with refusing(path):
        absent = not path.exists()
    if absent and new_identity is not None:
        file.write_new(path, file.Contents(new_identity))
    version = file.recognise(path)
    lock = Lock(path)
    try:
        ledger = Ledger(path, file.read(path))
        if version < schema.current_format():
            backups.take(path)
            with file.connected(path) as connection:
                schema.migrate(connection)
    except BaseException:
        lock.release()
        raise
    return ledger, lock
