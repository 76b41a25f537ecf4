"""How long work tells of its progress, and is stopped."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[float], None]
"""Called now and then with the share that is done. It raises `Cancelled` to stop the work."""


Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Generator[float, None, Result]
"""Work that pauses often, with the share that is done, so that it can be stopped or spread between key presses."""


class Cancelled(Exception):
    pass


def unwatched(share: float) -> None:
    """The progress of work that nobody is waiting for."""


def watched(items: Sequence[Item], progress: Progress, start: float = 0, end: float = 1) -> Iterator[Item]:
    """Going through them takes the work from the share `start` to `end`."""
    every = len(items) // 500 + 1
    for place, item in enumerate(items):
        if place % every == 0:
            progress(start + (end - start) * place / len(items))
        yield item


def finish(work: Work[Result], progress: Progress = unwatched) -> Result:
    while True:
        try:
            share = next(work)
        except StopIteration as done:
            result: Result = done.value
            return result
        progress(share)
