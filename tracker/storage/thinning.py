"""Which backups are kept. A copy only ever gives way to a checked one that holds all of its history."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from operator import attrgetter
from pathlib import Path

from tracker.base.progress import Progress
from tracker.base.refusal import Refusal
from tracker.storage.catalogue import Backup
from tracker.storage.ledger import Ledger
from tracker.storage.schema import Contents

_LATEST_KEPT = 10
_DAY, _MONTH = timedelta(days=1), timedelta(days=30)


def thin(backups: list[Backup], contents: Contents, now: datetime, progress: Progress) -> None:
    """`contents` is the history being played, and has just been written and checked."""
    line, others = _split(sorted(backups, key=attrgetter("revision"), reverse=True), contents)
    _thin_line(line, _copies_kept([each for each in line if each.path.exists()], now), now)
    _thin_abandoned([each for each in others if each.overview], now, progress)


def _thin_abandoned(backups: list[Backup], now: datetime, progress: Progress) -> None:
    """Each history keeps the copy of its last state. All are packed, but for the one played most recently."""
    if sum(each.path.exists() for each in backups) < 2:
        return
    lasts = []
    while backups:
        last, *backups = backups
        if last.path.exists():
            with suppress(Refusal):
                ledger = Ledger(last.path, last.read_copy()).loaded()
                ledger.check_replay(list(ledger.journals), progress)
                earlier, backups = _split(backups, ledger.contents)
                _thin_line([last, *earlier], [last], now)
                lasts.append(last)
    for last in sorted(lasts, key=attrgetter("sequence"))[:-1]:
        with suppress(Refusal):
            last.pack()


def _split(backups: list[Backup], contents: Contents) -> tuple[list[Backup], list[Backup]]:
    """Those of this history, and the others."""
    line = [each for each in backups if contents.continues(each.revision, each.token)]
    return line, [each for each in backups if each not in line]


def _thin_line(line: list[Backup], copies: list[Backup], now: datetime) -> None:
    """`line` is one history, latest first."""
    _remove(path for each in line if each not in copies for path in (each.path, each.packed_path))
    _remove(each.moment_path for each in surplus(line, now) if each not in copies)


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def surplus(line: list[Backup], now: datetime) -> list[Backup]:
    """All but the latest ten, one an hour for a day, one a day for a month, and one a month before that."""
    slots, dropped = set(), []
    for rank, backup in enumerate(line):
        age = now - backup.taken
        slot = backup.taken.strftime("%Y%m%d%H" if age < _DAY else "%Y%m%d" if age < _MONTH else "%Y%m")
        if rank >= _LATEST_KEPT and slot in slots:
            dropped.append(backup)
        slots.add(slot)
    return dropped


def _copies_kept(copies: list[Backup], now: datetime) -> list[Backup]:
    """Four: the latest two, the first of the last day and of the last month, and else the next latest."""
    firsts = [each for span in (_DAY, _MONTH) for each in [c for c in copies if now - c.taken < span][-1:]]
    return list(dict.fromkeys([*copies[:2], *firsts, *copies]))[:4]
