"""One writer at a time.

The lock is the system's, on an empty file beside the campaign, so it goes when its process dies. filelock takes it
with `flock`, and not with a POSIX record lock, which a process loses as soon as any part of it closes the same file:
a file dialog does that just by listing the folder.
"""

from contextlib import suppress
from pathlib import Path

import filelock

from tracker.base.refusal import Refusal
from tracker.locations import real_path


class Lock:
    """Where none can be made, as in a read-only folder, the check that each write makes keeps histories apart."""

    def __init__(self, campaign: Path) -> None:
        target = real_path(campaign)
        self._path = target.with_name(f".{target.name}.lock")
        # A lock that is only the presence of a file would outlive a crash.
        self._lock = filelock.FileLock(self._path, blocking=False, thread_local=False, fallback_to_soft=False)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise Refusal("already_open", path=campaign) from None
        except (OSError, NotImplementedError):
            pass

    def release(self) -> None:
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                self._path.unlink()
