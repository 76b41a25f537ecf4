"""Finding entries in a log, without going again over what has not changed."""

from bisect import bisect_left
from itertools import compress, count
from operator import attrgetter, is_not
from typing import NamedTuple

from tracker.base.progress import Work
from tracker.base.spelling import fold
from tracker.encounter.log.entry import Entry
from tracker.text.entries import Wording, describe, note_text
from tracker.text.language import Language

_BETWEEN_PAUSES = 200
"""Entries."""
_ROUND = attrgetter("round")


class LogFilter(NamedTuple):
    words: str = ""
    who: int | None = None
    categories: tuple[str, ...] = ()


def whole_text(wording: Wording) -> str:
    return "\n".join(filter(None, (wording.headline, *wording.details, *wording.marks, wording.note)))


class LogSearch:
    def __init__(self, lang: Language) -> None:
        self._lang = lang
        self._entries: list[Entry] = []
        self._wanted = LogFilter()
        self._texts: dict[int, str] = {}
        """Folded, by place in the log."""
        self._seen = 0
        self._found: list[Entry] = []
        """Among the first `_seen` entries."""

    def finding(self, entries: list[Entry], wanted: LogFilter) -> Work[list[Entry]]:
        """A round's heading stays if anything under it does. One search at a time: another takes over from it."""
        self._take_over(entries, wanted)
        words, heading = fold(wanted.words).split(), None
        for done, place in enumerate(range(self._seen, len(entries)), 1):
            entry = entries[place]
            heading = entry if entry.is_heading else heading
            if (
                (wanted.who is None or any(each.id == wanted.who for part in entry.parts for each in part.after))
                and (not wanted.categories or any(part.is_among(wanted.categories) for part in entry.parts))
                and all(word in self._folded(place) for word in words)
            ):
                self._found += [entry] if heading is None or heading is entry else [heading, entry]
                heading = None
            self._seen = place + 1
            if done % _BETWEEN_PAUSES == 0:
                yield place / len(entries)
        return self._found.copy()

    def _take_over(self, entries: list[Entry], wanted: LogFilter) -> None:
        """Go back to the start of the last round that is still as it was searched."""
        differing = compress(count(), map(is_not, self._entries, entries))
        same = next(differing, min(len(self._entries), len(entries)))
        for place in range(same, len(self._entries)):
            self._texts.pop(place, None)
        seen = min(self._seen, same) if wanted == self._wanted else 0
        again = entries[seen - 1].round if seen else 0
        del self._found[bisect_left(self._found, again, key=_ROUND) :]
        self._entries, self._wanted, self._seen = entries, wanted, bisect_left(entries, again, key=_ROUND)

    def _folded(self, place: int) -> str:
        if place not in self._texts:
            lang, entry = self._lang, self._entries[place]
            wording = describe(lang, entry)._replace(note=note_text(lang, entry, withheld=False))
            self._texts[place] = fold(whole_text(wording))
        return self._texts[place]
