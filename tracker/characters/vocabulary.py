"""The words that a campaign's sheets already use, for completing what is typed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from tracker.base.spelling import fold
from tracker.characters.sheet import Sheet
from tracker.rules.traits import BOOK_SKILLS, COMBAT_SKILLS, POWERS


class Words:
    """The commonest first, each in its commonest spelling."""

    def __init__(self, words: Iterable[str]) -> None:
        self._spellings: dict[str, str] = {}
        for word, _ in Counter(words).most_common():
            self._spellings.setdefault(fold(word), word)

    def __iter__(self) -> Iterator[str]:
        return iter(self._spellings.values())

    def completing(self, typed: str) -> list[str]:
        start = fold(typed)
        if start in self._spellings and not typed.endswith(" "):
            return [self._spellings[start]]
        start += " " if typed.endswith(" ") else ""
        return next(([word] for folded, word in self._spellings.items() if folded.startswith(start)), [])


class Vocabulary:
    """Each kind of word is gathered when it is first asked for, so that a large library does not delay a dialog."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        self._sheets = list(sheets)

    @cached_property
    def skills(self) -> Words:
        used = [skill for sheet in self._sheets for skill in sheet.skills if skill not in COMBAT_SKILLS]
        return Words([*used, *BOOK_SKILLS, *POWERS])

    @cached_property
    def specialisations(self) -> Words:
        return Words(each.name for sheet in self._sheets for each in sheet.specialisations)

    @cached_property
    def _specialised_skills(self) -> dict[str, str]:
        pairs = Counter((each.name, each.skill) for sheet in self._sheets for each in sheet.specialisations)
        return {fold(name): skill for (name, skill), _ in reversed(pairs.most_common())}

    def skill_for(self, specialisation: str) -> str:
        """The one that it most often belongs to, or nothing."""
        return self._specialised_skills.get(fold(specialisation), "")

    @cached_property
    def weapons(self) -> Words:
        return Words(each.name for sheet in self._sheets for each in sheet.weapons)

    @cached_property
    def gauges(self) -> Words:
        return Words(each.name for sheet in self._sheets for each in sheet.gauges)
