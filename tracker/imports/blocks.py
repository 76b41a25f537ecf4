"""Characters written out as text: where each starts and ends, among titles and prose."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.imports.labels import Statement, read_line, split_name
from tracker.imports.table import Field, Place, Table
from tracker.imports.values import is_number
from tracker.text.asides import is_aside, is_part_of_sheet, is_section, is_sentence
from tracker.text.cells import tidy
from tracker.text.headings import FIGURE_ROLES, bare_role, is_kind_of_character

_FORUM_TAG = re.compile(
    r"\[/?(?:[biusp*]|size|color|font|quote|spoiler|list|center|code|h[1-6])(?:=[^\[\]]*+)?\]", re.I
)
_BULLET = re.compile(r"(?:[-*+•–—>] ++|[0-9]{1,3}[.)] ++)++")
_LEADER = re.compile(r" ?\.{3,}+ ?(?=[0-9])")
_COPIES = re.compile(r"(?:([0-9]{1,3}) ?[x×] )?(.*?)(?: \(?[x×] ?([0-9]{1,3})\)?)?")
_RULE = "-=_*~#─═ "


class Line(NamedTuple):
    number: int
    text: str
    level: int = 0
    """Of a Markdown heading."""


@dataclass
class _Block:
    number: int
    name: str = ""
    level: int = 0
    label: str = ""
    """The one that gave the name, if any."""
    inline: bool = False
    """The name and the first figures share a line."""
    fields: list[Field] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    figures: set[str] = field(default_factory=set)

    @property
    def is_character(self) -> bool:
        return bool(self.label or any(each.role or bare_role(each.label) for each in self.fields))

    def take(self, said: Statement, number: int) -> None:
        self.figures |= said.figures
        for label, value, role, _ in said.fields:
            if role == "notes":
                self.notes.append(value)
            elif bare_role(label) == "name" and not self.name:
                self.name, self.label = value, label
            elif value:
                self.fields.append(Field(label, value, role, number))

    def all_fields(self) -> list[Field]:
        name, count = self.name, ""
        if len(name) <= limits.NAME_LENGTH and (copies := _COPIES.fullmatch(name)):
            name, count = copies[2], copies[1] or copies[3]
        fields = [Field("", name, "name", self.number), *self.fields]
        fields += [Field("", count, "count", self.number)] if count else []
        return fields + ([Field("", "\n".join(self.notes), "notes", self.number)] if self.notes else [])


def add_blocks(table: Table, lines: Iterable[Line]) -> None:
    """Adds no character if the text describes none."""
    blocks = _blocks(list(_cleaned(lines)))
    levels = {block.level for block in blocks if block.is_character}
    characters = []
    for block, following in pairwise([*blocks, _Block(0)]):
        # A name with nothing known is a character where it stands as the others do, and heads none of them.
        among = block.level in levels and following.level <= block.level and (block.level or block is not blocks[0])
        if block.is_character or (among and block.name and not is_aside(block.name)):
            characters.append((Place("", block.number, "line"), block.all_fields()))
        else:
            unread = (f"{each.label}: {each.value}" for each in block.fields)
            table.titles += filter(None, (block.name, *unread, *block.notes))
    table.add_labelled(characters)


def _cleaned(lines: Iterable[Line]) -> Iterator[Line]:
    """Without bullets, rules and a forum's tags. A row of labels over a row of figures becomes one line."""
    labels: list[str] = []
    held = None
    for number, text, level in lines:
        text = tidy(_FORUM_TAG.sub("", text).replace("\u00a0", " ").replace("\u202f", " "))
        text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
        if text.startswith(("==", "--", "**")) or not text.strip(_RULE):
            text = text.strip(_RULE)
        if len(text) <= limits.NOTES_LENGTH and "..." in text:
            text = _LEADER.sub(" ", re.sub(r"\.{4,}", "...", text))
        words = text.split(maxsplit=40)
        if held and len(words) == len(labels) and all(map(is_number, words)):
            held, text = None, ", ".join(map(" ".join, zip(labels, words, strict=True)))
        if held:
            yield held
        held, labels = None, words
        if len(words) > 1 and all(bare_role(word) in FIGURE_ROLES for word in words):
            held = Line(number, text, level)
        else:
            yield Line(number, text, level)
    if held:
        yield held


def _blocks(lines: list[Line]) -> list[_Block]:
    blocks = [block := _Block(1)]
    apart = True
    for index, (number, text, level) in enumerate(lines):
        if not text:
            apart = True
            continue
        said, new = _said(text), None
        first = said.fields[0]
        if bare_role(first.label) == "name" and not (said.figures and split_name(text)):
            kind = is_kind_of_character(first.label) or (block.label and first.label != block.label)
            if (block.name and (apart or not kind or first.label == block.label)) or (apart and not block.figures):
                new = _Block(number, level=level)
                if block.name == first.value and not block.is_character:
                    new.level = blocks.pop().level
        elif (named := _named(text, said, block, apart)) is not None:
            new, said = _Block(number, named[0], level, inline=True), read_line(named[1])
        elif level and not said.figures:
            inside = block.level and level > block.level and (block.is_character or is_part_of_sheet(text))
            if inside and not (block.figures & _figures_ahead(lines, index)):
                said = _note("" if is_part_of_sheet(text) or bare_role(text) else text)
            else:
                new, said = _Block(number, text, level), _note("")
        elif _is_title(text, said) and _starts_block(text, block, apart, lines, index):
            new, said = _Block(number, text.rstrip(" :")), _note("")
        elif apart and block.figures & said.figures:
            new = _Block(number)
        if new:
            if not blocks or block.name or block.fields or block.notes or blocks[-1] is not block:
                blocks.append(new)
            else:
                blocks[-1] = new
            block = new
            if len(blocks) > 2 * limits.LIBRARY:
                raise Refusal("too_many_sheets", limit=limits.LIBRARY)
        block.take(said, number)
        apart = False
    return blocks


def _note(text: str) -> Statement:
    return Statement((Field("", text, "notes"),) if text else (), frozenset())


def _said(text: str) -> Statement:
    said = read_line(text) if len(text) <= limits.NOTES_LENGTH else _note(text)
    return said if said.fields else _note(text)


def _named(text: str, said: Statement, block: _Block, apart: bool) -> tuple[str, str] | None:
    """The name and the rest, if this line starts a character and gives figures too."""
    if bare_role(said.fields[0].label) in FIGURE_ROLES or len(text) > limits.NOTES_LENGTH:
        return None
    if not any(map(str.isdigit, text)) or not (named := split_name(text)):
        return None
    figures = read_line(named[1]).figures
    if figures == {"weapon_bonus"}:
        return None
    if block.name and not block.inline and not apart and not is_section(block.name):
        return named if block.figures & figures or len(figures) > 1 else None
    return named


def _is_title(text: str, said: Statement) -> bool:
    """Short, and with no value: `Brisemur`, `Brisemur :`, or `Garde 2`, which also reads as a skill."""
    if len(text) > limits.NAME_LENGTH or said.figures or len(said.fields) > 1 or is_sentence(text):
        return False
    label, value, role, _ = said.fields[0]
    heads_a_list = bare_role(text.rstrip(" :")) in ("skills", "specialisations", "gauges")
    if heads_a_list or is_part_of_sheet(text.rstrip(" :")) or (bare_role(label) and not is_section(text)):
        return False
    return role == "notes" or not value or (not role and ":" not in text and "=" not in text)


def _starts_block(text: str, block: _Block, apart: bool, lines: list[Line], index: int) -> bool:
    if apart and is_section(text):
        return True
    if not block.is_character:
        return not block.name or (apart and not block.level) or is_aside(block.name)
    ahead = _figures_ahead(lines, index)
    if block.figures & ahead:
        following = lines[index + 1].text
        return apart or not following or not _is_title(following, _said(following))
    return apart and not block.level and (bool(ahead) or not text.endswith(":"))


def _figures_ahead(lines: list[Line], index: int) -> frozenset[str]:
    """Those of the next lines that give any, unless they belong to another name."""
    figures: frozenset[str] = frozenset()
    for _, text, level in lines[index + 1 : index + 9]:
        if level or (figures and not text):
            break
        if text:
            said = _said(text)
            if bare_role(said.fields[0].label) == "name" or (said.figures and split_name(text)):
                break
            if figures and _is_title(text, said):
                break
            figures |= said.figures
        elif not figures and not lines[index + 1].text and index + 2 < len(lines):
            following = lines[index + 2].text
            if following and _is_title(following, _said(following)):
                break
        elif lines[index + 1].text:
            break
    return figures
