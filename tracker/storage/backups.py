"""Backups, kept in the user's data folder so that they outlive a lost memory stick.

History is append-only, so a copy of a campaign holds all of its earlier states. A backup is therefore a small
"moment" file, which says how much of the history there was and where the cursors stood, and only a few backups keep
a whole copy beside it. Tokens, never dates, say which backup holds which.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime
from itertools import product
from operator import attrgetter
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec.structs import replace

from tracker.base.progress import Progress, unwatched
from tracker.base.refusal import Refusal
from tracker.locations import CAMPAIGN_SUFFIX, real_path, spellings
from tracker.storage import file, schema
from tracker.storage.atomic import replacing, sweep
from tracker.storage.catalogue import MOMENT_SUFFIX, Backup, Moment, listed
from tracker.storage.failures import refusing
from tracker.storage.ledger import Ledger, Overview, Snapshot
from tracker.storage.schema import Contents
from tracker.storage.thinning import thin

__all__ = ["Backup", "Backups"]

_TIME_FORMAT = "%Y%m%d-%H%M%S"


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
        return listed(*self._folders(campaign))

    def of_all(self) -> list[Backup]:
        return [backup for folder in sorted(self.root.glob("*-*")) for backup in listed(folder)]

    def load(self, backup: Backup, progress: Progress = unwatched) -> Ledger:
        """The campaign as it was then, from its own copy or any later one. Refuses unless all of it replays."""
        holders = [backup] if backup.overview is None else listed(backup.path.parent)
        for holder in sorted(holders, key=attrgetter("revision")):
            if holder.revision >= backup.revision and holder.has_copy:
                with suppress(Refusal, OSError, msgspec.DecodeError):
                    ledger = Ledger(holder.path, _as_it_was(holder.read_copy(), backup)).loaded()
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
        if last is None or contents.continues(last.revision, last.token):
            return None
        if last.revision == 1:  # A file of format 1 has one token, which changes as its own release plays on.
            with suppress(Refusal):
                steps = last.read_copy().steps
                if contents.steps[: len(steps)] == steps:
                    return None
        return last

    def take(self, campaign: Path, now: datetime | None = None) -> None:
        self.keep(Ledger(campaign, file.read(campaign)).loaded().snapshot(), now)

    def keep(self, snapshot: Snapshot, now: datetime | None = None, progress: Progress = unwatched) -> None:
        """Back up a campaign unless it is unchanged. One that does not replay is refused, and thins nothing."""
        now = now or datetime.now(UTC)
        for folder in self.root.glob("*"):
            sweep(folder)
        contents, known = snapshot.contents, self.of(snapshot.path)
        if any(each.token == contents.tokens[-1] and each.path.exists() for each in known):
            return
        Ledger(snapshot.path, contents).check_replay(snapshot.unreplayed, progress)
        path = self._new_path(snapshot.path, now, f"{contents.tokens[-1]:016x}_{len(contents.tokens)}")
        file.write_new(path, contents)
        file.check_copy(path, contents)
        moment = Moment(
            max((each.sequence for each in known), default=0) + 1,
            contents.identity,
            snapshot.overview,
            len(contents.steps),
            contents.open_encounter,
            msgspec.Raw(msgspec.json.encode({key: msgspec.Raw(body) for key, body in contents.journals.items()})),
        )
        with replacing(path.with_suffix(MOMENT_SUFFIX)) as scratch:
            scratch.write_bytes(msgspec.json.encode(moment))
        thin(self.of(snapshot.path), contents, now, progress)

    def keep_original(self, campaign: Path, contents: Contents) -> None:
        """A file of an older format as it is, which the release that wrote it can still open."""
        with refusing(campaign):
            original = campaign.read_bytes()
        ending = f"{crc32(original):08x}_{len(contents.steps)}"
        for each in self.of(campaign):
            with suppress(OSError):
                if each.path.stem.endswith(ending) and each.path.read_bytes() == original:
                    return
        with replacing(self._new_path(campaign, datetime.now(UTC), ending)) as scratch:
            scratch.write_bytes(original)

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
    moment = msgspec.json.decode(backup.moment_path.read_bytes(), type=Moment)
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
