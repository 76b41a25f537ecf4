"""Headings that are also everyday words: `Tours` may be a skill, and `Inflige` may head dice of damage.

Unlike those of `headings`, they never say where a table or a character starts, and count only if their cells agree.
"""

import re
from functools import lru_cache

from tracker.text.headings import heading_key

WEAPON_EFFECTS = ("spends", "inflicts")

_WORDS = {
    "turns": "turns, tours, turns a round, turns per round, tours par round, nombre de tours, nb tours",
    "spends": "spends, consomme",
    "inflicts": "inflicts, inflige",
}
_ROLES = {heading_key(word): role for role, words in _WORDS.items() for word in words.split(",")}
_NUMBERED = re.compile(r"(\D+?)(?:no?)?([0-9]{1,3})")


@lru_cache(maxsize=4096)
def ambiguous_role(heading: str) -> tuple[str, int]:
    """What a column under it may hold, or nothing; and for a weapon's column the number in the heading, or 0."""
    key = heading_key(heading[:80])
    if (numbered := _NUMBERED.fullmatch(key)) and _ROLES.get(numbered[1]) in WEAPON_EFFECTS:
        return _ROLES[numbered[1]], int(numbered[2])
    return _ROLES.get(key, ""), 0
