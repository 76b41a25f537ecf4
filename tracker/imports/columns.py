"""A table's columns, and which weapon each is about."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from tracker.imports.roles import WEAPON_ROLES
from tracker.text.ambiguous_headings import WEAPON_EFFECTS, ambiguous_role
from tracker.text.headings import role_of


class Column(msgspec.Struct):
    """One field of every character: a column of the file, a row where each character has a column, or a label."""

    heading: str
    place: int
    """The number of that column or row in the file."""
    cells: list[str] = []
    role: str = ""
    """One that a heading can give, or `skill` (named by its heading), or `ignore`. Empty until it is settled."""
    lines: dict[int, int] = {}
    """In a text, the line that each cell comes from."""


def weapon_numbers(columns: Sequence[Column]) -> list[int]:
    """Which weapon each column is about: the number in its heading, or else its rank among its like."""
    seen: Counter[str] = Counter()
    numbers = []
    for column in columns:
        if column.role in WEAPON_EFFECTS and (number := ambiguous_role(column.heading)[1]):
            numbers.append(number)  # It takes no rank: few weapons have one, so `Spends 2` may precede `Spends`.
            continue
        seen[column.role] += 1
        role = role_of(column.heading)
        numbers.append(role[1] if role and role[0] in WEAPON_ROLES and role[1] else seen[column.role])
    return numbers
