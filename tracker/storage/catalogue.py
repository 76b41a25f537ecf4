"""The files of a folder of backups: moments, whole copies, and copies packed to save room."""

import re
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.locations import CAMPAIGN_SUFFIX
from tracker.storage import file
from tracker.storage.atomic import replacing
from tracker.storage.failures import refusing
from tracker.storage.ledger import Overview
from tracker.storage.schema import Contents

MOMENT_SUFFIX = ".moment"
_NAME = re.compile(r"(\d{8}-\d{6})_([0-9a-f]{8}|[0-9a-f]{16})_(\d+)")
"""Date, token and revision. An original in an older format has eight digits that are no token: nothing thins it."""


class Moment(Record, frozen=True):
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

    @property
    def moment_path(self) -> Path:
        return self.path.with_suffix(MOMENT_SUFFIX)

    @property
    def packed_path(self) -> Path:
        return self.path.with_suffix(".zip")

    @property
    def has_copy(self) -> bool:
        return self.path.exists() or self.packed_path.exists()

    def read_copy(self) -> Contents:
        if self.path.exists():
            return file.read(self.path)
        with refusing(self.packed_path), TemporaryDirectory() as folder:
            return file.read(self._unpack(self.packed_path, folder))

    def pack(self) -> None:
        """The whole copy goes once the packed one has been read back."""
        with replacing(self.packed_path) as scratch, TemporaryDirectory() as folder:
            with ZipFile(scratch, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.write(self.path, self.path.name)
            self._unpack(scratch, folder)
        with refusing(self.path):
            self.path.unlink()

    def _unpack(self, packed: Path, folder: str) -> Path:
        try:
            with ZipFile(packed) as archive:
                return Path(archive.extract(self.path.name, folder))
        except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
            raise Refusal("damaged", path=packed) from None


def listed(*folders: Path) -> list[Backup]:
    backups = []
    for folder, stem in {(each, path.stem) for each in folders for path in each.glob("*")}:
        if match := _NAME.fullmatch(stem):
            path = folder / f"{stem}{CAMPAIGN_SUFFIX}"
            with suppress(ValueError):
                taken = datetime.fromisoformat(match[1].replace("-", "T")).replace(tzinfo=UTC)
                backup = Backup(0, int(match[3]), taken, int(match[2], 16), path)
                try:
                    moment = msgspec.json.decode(backup.moment_path.read_bytes(), type=Moment)
                except (OSError, msgspec.DecodeError):
                    backups += [backup] if backup.has_copy else []
                else:
                    backups.append(
                        backup._replace(sequence=moment.sequence, identity=moment.identity, overview=moment.overview)
                    )
    return sorted(backups, key=itemgetter(0, 1, 2), reverse=True)
