"""How long work tells of its progress, and is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called now and then with the share that is done. It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    pass


def unwatched(share: float) -> None:
    """The progress of work that nobody is waiting for."""
