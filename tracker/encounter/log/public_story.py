"""The log as players know it."""

from collections.abc import Sequence

from tracker.base.record import Record
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import PublicEntry, PublicProjection


class PublicRound(Record, frozen=True):
    number: int
    note: str
    entries: tuple[PublicEntry, ...]
    """Latest first."""


class PublicStory:
    """It gives out public types only, and makes no more of them than are asked for. Any thread may ask."""

    def __init__(self, entries: Sequence[Entry], projection: PublicProjection) -> None:
        self._entries, self._projection = entries, projection

    def latest(self, count: int) -> tuple[list[PublicRound], bool]:
        """The rounds of the last `count` entries and headings, latest first, and whether there are earlier ones."""
        rounds: list[PublicRound] = []
        seen: list[PublicEntry] = []
        for entry in reversed(self._entries):
            if entry.kind == "round":
                rounds.append(PublicRound(entry.round, self._projection.note(entry), tuple(seen)))
                seen, count = [], count - 1
            elif public := self._projection.entry(entry):
                if count <= 0:
                    return rounds + [PublicRound(entry.round, "", tuple(seen))] * bool(seen), True
                seen.append(public)
                count -= 1
        return rounds, False
