"""The right to write a campaign file, and what is done when that file is taken from under us."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.locations import real_path
from tracker.storage import file, schema
from tracker.storage.atomic import sweep
from tracker.storage.backups import Backups
from tracker.storage.failures import refusing
from tracker.storage.ledger import Ledger
from tracker.storage.lock import Lock
from tracker.storage.schema import Commit, Contents

REPLACED = ("vanished", "changed_elsewhere", "damaged")
"""The refusals after which the file no longer holds what the window does."""


class Writer:
    """A file that fails a check on opening is left exactly as it was, and so is an old one until its first change."""

    def __init__(self, path: Path, backups: Backups, new_identity: str | None) -> None:
        """With `new_identity`, an absent file is created."""
        self._path = path = path.absolute()
        self._backups = backups
        self.rescue_copy: Path | None = None
        """Where all that was played here was last written, when the file was found replaced or gone."""
        with refusing(path):
            absent = not path.exists()
        if absent and new_identity is not None:
            file.write_new(path, Contents(new_identity, [schema.new_token()]))
        file.recognise(path)
        self._lock = Lock(path)
        self._closed = False
        try:
            self._contents = file.read(path)
            self.ledger = Ledger(path, self._contents, self._append).loaded()
        except BaseException:
            self._lock.release()
            raise
        self._recover()
        sweep(real_path(path).parent)

    def check(self) -> None:
        self._recover()
        with self._rescuing():
            file.check_unchanged(self._path, self._contents)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with suppress(Refusal):
                self.check()
            self._lock.release()
            del self.ledger  # It refers back to us, and only a full collection would free the two.

    def _recover(self) -> None:
        with suppress(Refusal):  # A file that cannot be written can still be looked at. Its first change will say why.
            file.recover(self._path, self._contents)

    def _append(self, commit: Commit) -> None:
        with self._rescuing():
            self._migrate()
            file.append(self._path, self._contents, commit)

    def _migrate(self) -> None:
        """Write a file of an older format again in today's, after a backup of it as it is."""
        if self._contents.stored_format < schema.FORMAT:
            file.check_unchanged(self._path, self._contents)
            file.recover(self._path, self._contents)
            self._backups.keep_original(self._path, self._contents)
            file.write_new(self._path, self._contents)
            self._contents.stored_format = schema.FORMAT

    @contextmanager
    def _rescuing(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if refusal.code in REPLACED:
                self.rescue_copy = None
                with suppress(Refusal):  # The window then says that it holds the only copy.
                    self.rescue_copy = self._backups.rescue(self._path, self._contents)
            raise
