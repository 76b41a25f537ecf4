"""In a stat block, what a weapon spends and inflicts is written after it: `Bow +1, spends Arrows`."""

import re
from collections.abc import Iterable, Iterator

from tracker.imports.table import Field
from tracker.text.ambiguous_headings import WEAPON_EFFECTS, ambiguous_role
from tracker.text.headings import role_of

_EFFECT = re.compile(r"([^\W\d]++)[ :]++(.+)")
_BRACKETED = re.compile(r"([^()]++)\((.+)\)")


def is_effect(label: str) -> bool:
    return ambiguous_role(label)[0] in WEAPON_EFFECTS


def with_weapon_numbers(fields: Iterable[Field]) -> Iterator[Field]:
    """An effect that has no number takes that of the weapon before it."""
    weapons = latest = 0
    seen = set()
    for field in (each for whole in fields for each in _parted(whole)):
        if _is_weapon(field):
            weapons += 1
            latest = (role_of(field.label) or ("", 0))[1] or weapons
        elif is_effect(field.label):
            effect, number = ambiguous_role(field.label)
            if not number and (latest > 1 or effect in seen):
                field = field._replace(label=f"{field.label} {latest or 1}")
            seen.add(effect)
        yield field


def _is_weapon(field: Field) -> bool:
    return (field.role or (role_of(field.label) or ("", 0))[0]) == "weapon"


def _parted(field: Field) -> list[Field]:
    """Without a colon, an effect was read as one more weapon, or as part of a weapon's name."""
    if not _is_weapon(field):
        return [field]
    if effect := _effect(field.value, field.line):
        return [effect]
    if bracketed := _BRACKETED.fullmatch(field.value):
        effects = [_effect(part.strip(), field.line) for part in re.split("[,;]", bracketed[2])]
        if all(effects):
            return [field._replace(value=bracketed[1].strip()), *filter(None, effects)]
    return [field]


def _effect(text: str, line: int) -> Field | None:
    found = _EFFECT.fullmatch(text)
    return Field(found[1], found[2], line=line) if found and is_effect(found[1]) else None
