"""A table's columns, and which weapon each is about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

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
    """Which weapon each column is about: the number in its heading, or else the first that its like have left."""
    taken: defaultdict[str, set[int]] = defaultdict(set)
    free: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
    numbers = []
    for column in columns:
        role, number = role_of(column.heading) or ambiguous_role(column.heading)
        if not number or role not in (*WEAPON_ROLES, *WEAPON_EFFECTS):
            number = next(each for each in free[column.role] if each not in taken[column.role])
        taken[column.role].add(number)
        numbers.append(number)
    return numbers
