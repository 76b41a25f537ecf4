"""One writer at a time.

The lock is the system's, on an empty file beside the campaign, so it goes when its process dies. It is `flock`
and not a POSIX record lock, which a process loses as soon as any part of it closes the same file: a file dialog
does that just by listing the folder.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from tracker.rules.refusal import Refusal

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Lock:
    """Where none can be made, as in a read-only folder, the revision that each write checks keeps histories apart."""

    def __init__(self, campaign: Path) -> None:
        target = campaign.resolve()
        self._path = target.with_name(f".{target.name}.lock")
        self._descriptor: int | None = None
        try:
            self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
            _take(self._descriptor)
        except OSError as error:
            held = self._close() and isinstance(error, BlockingIOError | PermissionError)
            if held:
                raise Refusal("already_open", path=campaign) from None

    def release(self) -> None:
        if self._close():
            with suppress(OSError):
                self._path.unlink()

    def _close(self) -> bool:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            os.close(descriptor)
        return descriptor is not None
