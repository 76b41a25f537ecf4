"""Dated copies of campaigns, kept in the user's data folder so that they outlive a lost memory stick."""

import os
import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tracker.base.refusal import Refusal
from tracker.locations import CAMPAIGN_SUFFIX
from tracker.storage import file
from tracker.storage.atomic import replacing
from tracker.storage.failures import refusing
from tracker.storage.ledger import Ledger

_TIME_FORMAT = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"(\d{8}-\d{6})_([0-9a-f]{8})_(\d+)")
_LATEST_KEPT = 10


class Backup(NamedTuple):
    taken: datetime
    revision: int
    lineage: str
    """Tells apart the campaigns that have had the same path."""
    path: Path

    @property
    def campaign_name(self) -> str:
        return self.path.parent.name.rpartition("-")[0]


class Backups:
    def __init__(self, root: Path) -> None:
        self.root = root

    def folder(self, campaign: Path) -> Path:
        return self.root / f"{campaign.stem[:40]}-{crc32(os.fsencode(campaign.resolve())):08x}"

    def of(self, campaign: Path) -> list[Backup]:
        """Newest first."""
        return _listed(self.folder(campaign).glob(f"*{CAMPAIGN_SUFFIX}"))

    def of_all(self) -> list[Backup]:
        return _listed(self.root.glob(f"*/*{CAMPAIGN_SUFFIX}"))

    def newest_good(self, campaign: Path) -> Backup | None:
        """Sound, and with something in it."""
        for backup in self.of(campaign):
            with suppress(Refusal):
                if not Ledger(backup.path, file.read(backup.path)).is_blank:
                    return backup
        return None

    def take(self, campaign: Path, now: datetime | None = None) -> None:
        """Copy a campaign unless it is unchanged. A copy that fails its check is refused, and thins nothing."""
        now = now or datetime.now(UTC)
        folder = self.folder(campaign)
        with file.connected(campaign) as source:
            identity, revision = source.execute("SELECT identity, revision FROM campaign").fetchone() or ("", 0)
            lineage = f"{crc32(str(identity).encode()):08x}"
            if any((each.lineage, each.revision) == (lineage, revision) for each in self.of(campaign)[:1]):
                return
            with refusing(folder):
                folder.mkdir(parents=True, exist_ok=True)
            with replacing(folder / f"{now:{_TIME_FORMAT}}_{lineage}_{revision}{CAMPAIGN_SUFFIX}") as scratch:
                with closing(sqlite3.connect(scratch)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    copy.execute("PRAGMA synchronous = OFF")  # `replacing` syncs, once the campaign is free again.
                    source.backup(copy)
                file.read(scratch)
        for backup in surplus(self.of(campaign), now):
            with suppress(OSError):
                backup.path.unlink()


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """All but the latest ten, one an hour for a day, one a day for a month, and one a month before that.

    A backup only ever gives way to a later state of the same campaign, which holds all of its history.
    """
    kept: dict[tuple[str, str], int] = {}
    dropped = []
    for rank, backup in enumerate(backups):
        age = now - backup.taken
        period = "%Y%m%d%H" if age < timedelta(days=1) else "%Y%m%d" if age < timedelta(days=30) else "%Y%m"
        slot = (backup.lineage, backup.taken.strftime(period))
        if rank >= _LATEST_KEPT and kept.get(slot, -1) >= backup.revision:
            dropped.append(backup)
        kept[slot] = max(kept.get(slot, -1), backup.revision)
    return dropped


def _listed(paths: Iterable[Path]) -> list[Backup]:
    backups = []
    for path in paths:
        if match := _NAME.fullmatch(path.stem):
            with suppress(ValueError):
                taken = datetime.fromisoformat(match[1].replace("-", "T")).replace(tzinfo=UTC)
                backups.append(Backup(taken, int(match[3]), match[2], path))
    return sorted(backups, reverse=True)
