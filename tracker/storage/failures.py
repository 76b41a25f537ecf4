"""Turning what the disk and SQLite say into refusals."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from tracker.base.refusal import Refusal
from tracker.storage.schema import is_from_newer_version

FORBIDDEN_SIGNS = '<>:"|?*'
"""Windows forbids these in a name, and so do most memory sticks on any system."""
_SYSTEM = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EFBIG: "disk_full",
    errno.EROFS: "read_only",
    errno.EACCES: "no_access",
    errno.EPERM: "no_access",
    errno.EBUSY: "no_access",
    errno.EISDIR: "is_folder",
    errno.ENAMETOOLONG: "long_path",
}
_SQLITE = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_CANTOPEN: "no_access",
    sqlite3.SQLITE_PERM: "no_access",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_IOERR: "disk_failure",
}


def has_forbidden_sign(path: Path) -> bool:
    names = path.relative_to(path.anchor).parts
    return any(sign in name for name in names for sign in FORBIDDEN_SIGNS)


def _sqlite_code(error: Exception) -> str:
    return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "damaged")


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the fault is in the file, and not in the disk or in who may use it."""
    return _sqlite_code(error) == "damaged"


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    """Any failure of the disk or the database inside the block becomes a refusal about `path`."""
    try:
        yield
    except BrokenPipeError:
        raise  # Nothing failed: the reader has had enough.
    except (FileNotFoundError, NotADirectoryError):
        if path.parent.is_dir():
            raise Refusal("no_file", path=path) from None
        raise Refusal("no_folder", path=path.parent) from None
    except OSError as error:
        if error.errno == errno.EINVAL and has_forbidden_sign(path):
            raise Refusal("forbidden_sign", path=path) from error
        code = _SYSTEM.get(error.errno or 0, "disk_failure")
        raise Refusal(code, path=path, reason=error.strerror or str(error)) from error
    except (sqlite3.Error, UnicodeDecodeError) as error:  # The second when SQLite's message quotes a damaged schema.
        raise Refusal(_sqlite_code(error), path=path, reason=str(error)) from error


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """For stored records that cannot be read, or do not replay."""
    try:
        yield
    except (msgspec.DecodeError, LookupError, Refusal) as error:
        if isinstance(error, Refusal) and error.code == "too_new":
            raise
        raise Refusal("too_new" if is_from_newer_version(error) else "damaged", path=path) from error
