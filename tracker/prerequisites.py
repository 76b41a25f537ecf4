"""Checking what Qt needs before it starts, since it aborts with misleading advice when something is missing."""

import builtins
import ctypes
import os
import shutil
import sys
from typing import NamedTuple

from tracker.base.refusal import Refusal
from tracker.locations import resource


class SystemPackage(NamedTuple):
    package: str
    needed_by: str
    library: str = ""


def system_packages() -> list[SystemPackage]:
    """The one list, which CI and the .deb also read."""
    lines = resource("system-packages.txt").read_text(encoding="utf-8").splitlines()
    return [SystemPackage(*line.split()) for line in lines if not line.startswith("#")]


def require_qt(display: bool) -> None:
    if sys.platform == "linux":
        platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
        x11 = display and platform.startswith("xcb")
        needed = (each for each in system_packages() if each.library and (x11 or each.needed_by == "qt"))
        missing = [each for each in needed if not _loads(each.library)]
        if missing:
            names = ", ".join(each.library for each in missing)
            raise Refusal("no_libraries", names=names, command=_install_command(missing))
        if x11 and not _x_server_answers():
            raise Refusal("no_display")
    try:
        import PySide6.QtGui  # noqa: F401
    except ImportError as error:
        raise Refusal("no_qt", reason=str(error)) from None
    # For its `__feature__` switch, which we do not use, PySide reads the source of every module imported after it.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _install_command(missing: list[SystemPackage]) -> str:
    for manager in ("dnf", "zypper"):
        if shutil.which(manager) and not shutil.which("apt-get"):
            return f"sudo {manager} install " + " ".join(f"'{each.library}()(64bit)'" for each in missing)
    return "sudo apt-get install " + " ".join(each.package for each in missing)


def _x_server_answers() -> bool:
    """The connection is left open: a server with no other client resets when its last one leaves."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
