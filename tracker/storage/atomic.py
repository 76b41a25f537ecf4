"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.storage.failures import refusing


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file that takes the place of `path` once the block has ended well."""
    with refusing(path):
        if path.is_dir():
            raise Refusal("is_folder", path=path)
        if path.exists() and not is_writable(path):
            raise Refusal("read_only", path=path)
        target = path.resolve()
        scratch = target.with_name(f".{os.urandom(6).hex()}.part")
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                with suppress(OSError):  # Some memory sticks have no permissions to set.
                    scratch.chmod(target.stat().st_mode)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def is_writable(path: Path) -> bool:
    """The mode is looked at too, so that a file marked read-only is respected even by an administrator."""
    return bool(path.stat().st_mode & 0o222) and os.access(path, os.W_OK)
