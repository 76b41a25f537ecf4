"""What the importer makes of the role that a heading gives its column."""

import re
from functools import lru_cache

from tracker.base.spelling import fold
from tracker.rules.traits import CHARACTERISTICS, COMBAT_SKILLS, TOTAL
from tracker.text.ambiguous_headings import ambiguous_role
from tracker.text.headings import CURRENT_HEALTH, KINDS, heading_key, role_of

WEAPON_ROLES = ("weapon", "weapon_bonus", "weapon_use")
FIGURE_ROLES = frozenset((*CHARACTERISTICS, *COMBAT_SKILLS, "count", "score", "health", "armour", "weapon_bonus"))
_KIND_KEYS, _CURRENT_KEYS = ({heading_key(word) for word in words.split(",")} for words in (KINDS, CURRENT_HEALTH))


@lru_cache(maxsize=4096)
def bare_role(heading: str) -> str:
    """The role alone, or nothing."""
    return role[0] if (role := role_of(heading)) else ""


def is_kind_of_character(heading: str) -> bool:
    return heading_key(heading[:80]) in _KIND_KEYS


@lru_cache(maxsize=256)
def health_rank(heading: str) -> int:
    """Of several columns of health, the one of highest rank is the maximum."""
    key = heading_key(heading[:80])
    if "max" in key or "tota" in key:
        return 2
    return 0 if key in _CURRENT_KEYS or re.search("actuel|current|restant", key) else 1


def characteristic_of(word: str) -> str | None:
    role = role_of(word)
    return role[0] if role and role[0] in (*CHARACTERISTICS, TOTAL) else None


def identity(heading: str, role: str = "") -> object:
    """The same for headings that mean the same."""
    known = (role, 0) if role else role_of(heading)
    meaning, weapon = ambiguous_role(heading)
    if meaning and not known:
        return meaning, weapon or 1
    if known and known[0] == "health":
        return known, health_rank(heading)
    return known if known and known[0] != "extra" else fold(heading)
