"""When two names are one skill. A sheet keeps the spelling that it was given, so names are compared by their key."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from tracker.base.spelling import fold
from tracker.rules.traits import BOOK_SKILLS, COMBAT_SKILLS, POWERS

KNOWN_SKILLS = (*COMBAT_SKILLS, *BOOK_SKILLS, *POWERS)


def _parts(name: str) -> list[str]:
    return [part.strip() for part in fold(name).split("/")]


_KNOWN = {part: name for name in KNOWN_SKILLS for part in _parts(name)}


@lru_cache(maxsize=4096)
def skill_key(name: str) -> str:
    """The same for every spelling of a skill: case and accents do not count, and half of a double name is enough.

    For one of `KNOWN_SKILLS`, it is that name: `discretion` gives `Discrétion/Filature`.
    """
    parts = _parts(name)
    known = _KNOWN.get(parts[0])
    return known if known and all(_KNOWN.get(part) == known for part in parts) else "/".join(parts)


def spellings(names: Iterable[str]) -> list[str]:
    """Each skill once, under its first spelling."""
    return list(distinct_skills(dict.fromkeys(names, 0)))


def distinct_skills(skills: Mapping[str, int]) -> dict[str, int]:
    """Each skill once, under its first spelling and at its highest level."""
    spellings: dict[str, str] = {}
    levels: dict[str, int] = {}
    for name, level in skills.items():
        first = spellings.setdefault(skill_key(name), name)
        levels[first] = max(level, levels.get(first, level))
    return levels
