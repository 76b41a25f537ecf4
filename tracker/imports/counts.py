"""How many there are, when the name says it: `Gobelin x4`, `3 gardes`, `Gardes (4)`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tracker.base import limits

_TIMES = re.compile(r"(?:([0-9]{1,3}) ?[x×] )?(.*?)(?: \(?[x×] ?([0-9]{1,3})\)?)?", re.DOTALL)
_BEFORE = re.compile(r"(?P<count>[0-9]{1,3}) (?P<name>[^\W\d].*)")
_AFTER = re.compile(r"(?P<name>.*\S) ?\((?P<count>[0-9]{1,3})\)")
_PLURAL = re.compile(r"(?:[^\W\d]{2}(?:(?<![su])s|ux)|\b(?:wo)?men|[sz]men)\b", re.IGNORECASE)
_DIGIT = re.compile("[0-9]")
_MOST_IN_BRACKETS = 20
"""More is likelier an age."""


def split_times(name: str) -> tuple[str, str]:
    """The name, and the count that a multiplication sign gives, if any."""
    found = _TIMES.fullmatch(name) if len(name) <= limits.NAME_LENGTH else None
    return (found[2], found[1] or found[3] or "") if found else (name, "")


def find_counts(names: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """For each name that may hold a count: its index, the bare name, and the count, or nothing if it is unlikely."""
    numbered = {x: name for x, name in enumerate(names) if len(name) <= limits.NAME_LENGTH and _DIGIT.search(name)}
    plain = {x: found for x, name in numbered.items() if (found := _BEFORE.fullmatch(name) or _AFTER.fullmatch(name))}
    namesakes = Counter(found["name"] for found in plain.values())
    for index, whole in numbered.items():
        name, count = split_times(whole)
        if count:
            yield index, name, count if 0 < int(count) <= limits.COMBATANTS else ""
        elif found := plain.get(index):
            name, count = found["name"], found["count"]
            most = _MOST_IN_BRACKETS if found.re is _AFTER else limits.COMBATANTS
            # `Gardes (1)` and `Gardes (2)` are told apart by their numbers.
            likely = _PLURAL.search(name) and 1 < int(count) <= most and (found.re is _BEFORE or namesakes[name] == 1)
            yield index, name[0].upper() + name[1:], count if likely else ""
