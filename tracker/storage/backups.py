"""Backups, kept in the user's data folder so that they outlive a lost memory stick.

History is append-only, so a copy of a campaign holds all of its earlier states. A backup is therefore a small
"moment" file, which says how much of the history there was and where the cursors stood, and only a few backups keep
a whole copy beside it. Tokens, never dates, say which backup holds which.
"""

import os
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import product
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from tracker.base.progress import Progress, unwatched
from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.locations import CAMPAIGN_SUFFIX, real_path, spellings
from tracker.storage import file, schema
from tracker.storage.atomic import replacing
from tracker.storage.failures import refusing
from tracker.storage.ledger import Ledger, Overview, Snapshot
from tracker.storage.schema import Contents

_TIME_FORMAT = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"(\d{8}-\d{6})_([0-9a-f]{8}|[0-9a-f]{16})_(\d+)")
"""Date, token and revision. A copy in format 1 has eight digits that are no token, so nothing ever thins it."""
_MOMENT_SUFFIX = ".moment"
_LATEST_KEPT = 10
_DAY, _MONTH = timedelta(days=1), timedelta(days=30)


class _Moment(Record, frozen=True):
    sequence: int
    identity: str
    overview: Overview
    steps: int
    open_encounter: int
    journals: msgspec.Raw


class Backup(NamedTuple):
    sequence: int
    """The order in which they were taken, whatever the clock said. 0 for a copy with no moment beside it."""
    revision: int
    taken: datetime
    token: int
    path: Path
    """Of its whole copy, which may have been thinned away."""
    identity: str = ""
    overview: Overview | None = None

    @property
    def campaign_name(self) -> str:
        return self.path.parent.name.rpartition("-")[0]


class Backups:
    def __init__(self, root: Path) -> None:
        self.root = root

    def folder(self, campaign: Path) -> Path:
        return self._folders(campaign)[0]

    def _folders(self, campaign: Path) -> list[Path]:
        """New backups go in the first. Older ones may be under another spelling of the path."""
        names = (each.stem[:40] for each in spellings(campaign))
        places = (crc32(os.fsencode(each)) for each in spellings(real_path(campaign)))
        return [self.root / f"{name}-{place:08x}" for name, place in product(names, places)]

    def of(self, campaign: Path) -> list[Backup]:
        """Newest first."""
        return _listed(*self._folders(campaign))

    def of_all(self) -> list[Backup]:
        return [backup for folder in sorted(self.root.glob("*-*")) for backup in _listed(folder)]

    def load(self, backup: Backup, progress: Progress = unwatched) -> Ledger:
        """The campaign as it was then, from its own copy or any later one. Refuses unless all of it replays."""
        holders = [backup] if backup.overview is None else _listed(backup.path.parent)
        for holder in sorted(holders, key=attrgetter("revision")):
            if holder.revision >= backup.revision and holder.path.exists():
                with suppress(Refusal, OSError, msgspec.DecodeError):
                    ledger = Ledger(holder.path, _as_it_was(file.read(holder.path), backup)).loaded()
                    ledger.check_replay(list(ledger.journals), progress)
                    return ledger
        raise Refusal("damaged", path=backup.path)

    def newest_good(self, campaign: Path) -> tuple[Backup, Overview] | None:
        """One that replays, has something in it, and is not an earlier state of another such."""
        best: tuple[Backup, Overview] | None = None
        for backup in self.of(campaign):
            if best is None or (backup.identity == best[0].identity and backup.revision > best[0].revision):
                with suppress(Refusal):
                    ledger = self.load(backup)
                    if not ledger.is_blank and (not best or ledger.contents.continues(best[0].revision, best[0].token)):
                        best = backup, ledger.overview()
        return best

    def missing_from(self, campaign: Path, contents: Contents) -> Backup | None:
        """The last backup of this campaign, if the file has since been replaced by one without that play."""
        last = next((each for each in self.of(campaign) if each.identity == contents.identity), None)
        return None if last is None or contents.continues(last.revision, last.token) else last

    def take(self, campaign: Path, now: datetime | None = None) -> None:
        self.keep(Ledger(campaign, file.read(campaign)).loaded().snapshot(), now)

    def keep(self, snapshot: Snapshot, now: datetime | None = None, progress: Progress = unwatched) -> None:
        """Back up a campaign unless it is unchanged. One that does not replay is refused, and thins nothing."""
        now = now or datetime.now(UTC)
        contents, known = snapshot.contents, self.of(snapshot.path)
        if any(each.token == contents.tokens[-1] and each.path.exists() for each in known):
            return
        Ledger(snapshot.path, contents).check_replay(snapshot.unreplayed, progress)
        path = self._new_path(snapshot.path, now, f"{contents.tokens[-1]:016x}_{len(contents.tokens)}")
        file.write_new(path, contents)
        file.check_copy(path, contents)
        moment = _Moment(
            max((each.sequence for each in known), default=0) + 1,
            contents.identity,
            snapshot.overview,
            len(contents.steps),
            contents.open_encounter,
            msgspec.Raw(msgspec.json.encode({key: msgspec.Raw(body) for key, body in contents.journals.items()})),
        )
        with replacing(path.with_suffix(_MOMENT_SUFFIX)) as scratch:
            scratch.write_bytes(msgspec.json.encode(moment))
        _thin([each for each in self.of(snapshot.path) if contents.continues(each.revision, each.token)], now)

    def keep_original(self, campaign: Path, contents: Contents) -> None:
        """A file of an older format as it is, which the release that wrote it can still open."""
        ending = f"{contents.tokens[-1] & 0xFFFFFFFF:08x}_{len(contents.steps)}"
        if not any(each.path.stem.endswith(ending) for each in self.of(campaign)):
            with replacing(self._new_path(campaign, datetime.now(UTC), ending)) as scratch:
                shutil.copyfile(campaign, scratch)

    def rescue(self, campaign: Path, contents: Contents) -> Path:
        """A whole campaign that is never thinned, under a name that the GM can read. One for each state."""
        folder, mark = self.root / "rescued", f"{contents.tokens[-1]:016x}"[-8:]
        with refusing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            for path in folder.glob(f"* {mark}{CAMPAIGN_SUFFIX}"):
                with suppress(Refusal):
                    file.check_unchanged(path, replace(contents, stored_format=schema.FORMAT))
                    return path
        path = folder / f"{campaign.stem[:40]} {datetime.now():%Y-%m-%d %Hh%M} {mark}{CAMPAIGN_SUFFIX}"
        while path.exists():  # The GM has played on in the first one.
            path = path.with_name(f"_{path.name}")
        file.write_new(path, contents)
        return path

    def _new_path(self, campaign: Path, now: datetime, ending: str) -> Path:
        with refusing(folder := self.folder(campaign)):
            folder.mkdir(parents=True, exist_ok=True)
        return folder / f"{now:{_TIME_FORMAT}}_{ending}{CAMPAIGN_SUFFIX}"


def _as_it_was(contents: Contents, backup: Backup) -> Contents:
    if backup.overview is None:
        return contents
    if not contents.continues(backup.revision, backup.token):
        raise Refusal("damaged", path=backup.path)
    moment = msgspec.json.decode(backup.path.with_suffix(_MOMENT_SUFFIX).read_bytes(), type=_Moment)
    journals = msgspec.json.decode(moment.journals, type=dict[int, msgspec.Raw])
    return Contents(
        contents.identity,
        contents.tokens[: backup.revision],
        moment.open_encounter,
        {key: bytes(body) for key, body in journals.items()},
        contents.steps[: moment.steps],
        {key: body for key, body in contents.summaries.items() if key in journals},
        portraits=contents.portraits,
    )


def _thin(line: list[Backup], now: datetime) -> None:
    """`line` is one history, and its latest state has just been written and checked."""
    line = sorted(line, key=attrgetter("revision"), reverse=True)
    copies = _copies_kept([each for each in line if each.path.exists()], now)
    unwanted = [each.path for each in line if each not in copies]
    unwanted += [each.path.with_suffix(_MOMENT_SUFFIX) for each in surplus(line, now) if each not in copies]
    for path in unwanted:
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


def _listed(*folders: Path) -> list[Backup]:
    backups = []
    for folder, stem in {(each, path.stem) for each in folders for path in each.glob("*")}:
        if match := _NAME.fullmatch(stem):
            path = folder / f"{stem}{CAMPAIGN_SUFFIX}"
            with suppress(ValueError):
                taken = datetime.fromisoformat(match[1].replace("-", "T")).replace(tzinfo=UTC)
                backup = Backup(0, int(match[3]), taken, int(match[2], 16), path)
                try:
                    moment = msgspec.json.decode(path.with_suffix(_MOMENT_SUFFIX).read_bytes(), type=_Moment)
                except (OSError, msgspec.DecodeError):
                    backups += [backup] if path.exists() else []
                else:
                    backups.append(
                        backup._replace(sequence=moment.sequence, identity=moment.identity, overview=moment.overview)
                    )
    return sorted(backups, key=itemgetter(0, 1, 2), reverse=True)
