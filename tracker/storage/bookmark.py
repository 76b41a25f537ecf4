"""The encounter last looked at, kept in the data folder.

Looking must leave a campaign's file alone: a sync program would take the file for a newer one, and could put it in the
place of another computer's evening. The next action stores the open encounter in the file, which ends the bookmark.
"""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec

from tracker.locations import data_folder
from tracker.storage.schema import Contents


def _path(contents: Contents) -> Path:
    return data_folder() / "bookmarks" / f"{crc32(contents.identity.encode()):08x}.json"


def keep(contents: Contents, encounter: int) -> None:
    with suppress(OSError):  # The campaign then opens on the encounter last changed.
        _path(contents).parent.mkdir(parents=True, exist_ok=True)
        _path(contents).write_bytes(msgspec.json.encode((contents.tokens[-1], encounter)))


def last_open(contents: Contents) -> int:
    with suppress(OSError, msgspec.DecodeError):
        token, encounter = msgspec.json.decode(_path(contents).read_bytes(), type=tuple[int, int])
        if token == contents.tokens[-1] and encounter in contents.journals:
            return encounter
    return contents.open_encounter
