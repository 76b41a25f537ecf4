"""Writing a file whole or not at all."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.locations import real_path
from tracker.storage.failures import has_forbidden_sign, refusing

_HELD = (5, 32, 33)
"""Windows' errors for a file that another program has open: access denied, sharing and lock violations."""
_PAUSES = (0.01, 0.03, 0.1, 0.2, 0.4, 0.6, 0.8)
_SCRATCH = re.compile(r"\.[0-9a-f]{12}\.part")
_STALE = 3600
"""Seconds without a write, after which a scratch file is no longer in use."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file that takes the place of `path` once the block has ended well."""
    if sys.platform == "win32" and has_forbidden_sign(path):  # It takes a colon for a hidden part of another file.
        raise Refusal("forbidden_sign", path=path)
    with refusing(path):
        if path.is_dir():
            raise Refusal("is_folder", path=path)
        if path.exists() and not is_writable(path):
            raise Refusal("read_only", path=path)
        target = real_path(path)
        sweep(target.parent)
        scratch = target.with_name(f".{os.urandom(6).hex()}.part")
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                _sync(written.fileno())
            if target.exists():
                with suppress(OSError):  # Some memory sticks have no permissions to set.
                    scratch.chmod(target.stat().st_mode)
            once_released(lambda: scratch.replace(target))
        finally:
            with suppress(OSError):
                once_released(lambda: scratch.unlink(missing_ok=True))


def sweep(folder: Path) -> None:
    """Remove the scratch files that a crash left there."""
    with suppress(OSError):
        for path in folder.glob(".*.part"):
            with suppress(OSError):
                if _SCRATCH.fullmatch(path.name) and time.time() - path.lstat().st_mtime > _STALE:
                    path.unlink()


def once_released(change: Callable[[], object]) -> None:
    """An antivirus or a sync client holds a file for a moment after each write. This waits two seconds at most."""
    for pause in _PAUSES:
        try:
            change()
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD:
                raise
        time.sleep(pause)
    change()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, `fsync` stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # Network drives do not know it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def is_writable(path: Path) -> bool:
    """The mode is looked at too, so that a file marked read-only is respected even by an administrator."""
    return bool(path.stat().st_mode & 0o222) and os.access(path, os.W_OK)
