"""The evenings of a campaign, told apart by when its encounters were played."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from tracker.base.progress import Progress, unwatched, watched
from tracker.storage.archive import Archive, Moment

_DAWN = timedelta(hours=6)
_BREAK = 4 * 3600
"""Seconds. An evening ends at dawn, unless play goes on through it with no longer break than this."""


class Evening(NamedTuple):
    start: int
    end: int
    """Seconds since 1970."""
    encounters: tuple[int, ...]
    """In the order of play. One that was resumed on a later evening is in both."""

    @property
    def day(self) -> date:
        """That on which play began, in this computer's time zone."""
        return date.fromtimestamp(self.start)

    def includes(self, seconds: float) -> bool:
        """Whether play at that time would be part of it."""
        return _same_evening(self.end, seconds)


def _same_evening(first: float, second: float) -> bool:
    return abs(first - second) <= _BREAK or _night(first) == _night(second)


def _night(seconds: float) -> date:
    return (datetime.fromtimestamp(seconds) - _DAWN).date()


def evenings_of(archive: Archive, progress: Progress = unwatched) -> list[Evening]:
    return _grouped(sorted(each for key in watched(list(archive), progress) for each in archive.moments(key)))


def _grouped(moments: Iterable[Moment]) -> list[Evening]:
    groups: list[list[Moment]] = []
    last = 0
    for moment in moments:
        if not groups or not _same_evening(last, moment.at):
            groups.append([])
        groups[-1].append(moment)
        last = moment.at
    return [
        Evening(
            min(each.at for each in group),
            max(each.at for each in group),
            tuple(dict.fromkeys(each.encounter for each in group)),
        )
        for group in groups
    ]
