"""Lines that look like a character and are none, and list items that are one without looking it."""

import re

from tracker.base import limits
from tracker.characters.skills import KNOWN_SKILLS, skill_key
from tracker.imports.asides import is_aside, is_companion, is_part_of_sheet, is_requirement
from tracker.imports.labels import read_line, split_name
from tracker.imports.lines import Line
from tracker.imports.roles import bare_role
from tracker.rules.traits import CHARACTERISTICS

_AFTER_NAME = re.compile(r" ?: | [–—-] |, | (?=\()")
_LOOK_AHEAD = 12


def is_obstacle(rest: str) -> bool:
    """`Force 8 pour l'enfoncer`, after a name: every figure is one that somebody else needs."""
    said = read_line(rest)
    values = (each.value for each in said.fields if bare_role(each.label) in said.figures)
    return bool(said.figures) and said.figures.issubset(CHARACTERISTICS) and all(map(is_requirement, values))


def listed_name(text: str) -> tuple[str, str] | None:
    """The name in an item that has no figures, and what is said of it: `Tom, le forgeron`."""
    if len(text) > limits.NOTES_LENGTH or read_line(text).figures:
        return None
    end = _AFTER_NAME.search(text, 1, limits.NAME_LENGTH)
    name, rest = (text[: end.start()], text[end.end() :]) if end else (text.rstrip(" :"), "")
    if len(name) > limits.NAME_LENGTH or is_aside(name) or is_part_of_sheet(name) or bare_role(name):
        return None
    for label, _, role, _ in read_line(name).fields:
        if role not in ("", "notes") or bare_role(label) or skill_key(label or name) in KNOWN_SKILLS:
            return None
    return None if rest.lstrip("+−-").isdigit() else (name, rest)


def lists_characters(lines: list[Line], index: int) -> bool:
    """Whether the next item of this list that has figures has a name of its own too."""
    for line in lines[index : index + _LOOK_AHEAD]:
        if line.text and (line.bullet != lines[index].bullet or len(line.text) > limits.NOTES_LENGTH):
            break
        named = split_name(line.text) if any(map(str.isdigit, line.text)) else None
        if named or read_line(line.text).figures:
            return named is not None and len(read_line(named[1]).figures) > 1 and not is_companion(named[0])
    return False
