"""Giving everyone in an encounter a name of their own, without betraying the hidden.

Copies in sight are numbered 1, 2, 3; hidden copies get letters, and take the next number when revealed. Before play,
hiding one closes the gap that it leaves. In play, a name that has been seen belongs to its bearer for good, even once
they hide or leave. A hero keeps their name.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count, product
from string import ascii_uppercase

from msgspec.structs import replace

from tracker.base.spelling import fold
from tracker.characters.sheet import Sheet
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight

_NUMBERED = re.compile(r"(.*\S)\s+[0-9]+")


def is_tag(tag: str) -> bool:
    return not tag or (len(tag) < 7 and tag.isascii() and (tag.isdigit() or tag.isalpha()))


def as_next_copy(fight: Fight, sheet: Sheet) -> Sheet:
    """A creature typed in as `Guard 2`, where that is already a numbered copy, is one more guard."""
    numbered = None if sheet.player else _NUMBERED.fullmatch(sheet.name)
    copies = (each for each in (fight.gone | fight.combatants).values() if each.tag.isdigit())
    held = (each for each in copies if each.id in fight.combatants or fold(each.own_name) in fight.former_names)
    taken = numbered and any(fold(each.own_name) == fold(sheet.name) for each in held)
    return replace(sheet, name=numbered[1]) if numbered and taken else sheet


def tags(fight: Fight, changed: Iterable[Combatant], close_gaps: bool = False) -> dict[int, str]:
    """The tags of the changed, and of anyone whose own must change with them."""
    updated = {each.id: each for each in changed}
    everyone = fight.combatants | updated
    owners = dict(fight.former_names)
    if fight.begun_at is not None:
        owners |= {fold(each.own_name): _person(each) for each in fight.combatants.values() if not each.hidden}
    seen = {
        who
        for who, each in everyone.items()
        if not each.hidden or (not each.tag.isalpha() and owners.get(fold(each.own_name)) == _person(each))
    }
    groups: defaultdict[str, list[Combatant]] = defaultdict(list)
    for each in everyone.values():
        groups[fold(each.sheet.name)].append(each)
    touched = dict.fromkeys(fold(each.sheet.name) for each in updated.values())
    owners |= {
        fold(each.own_name): _person(each)
        for who in seen - updated.keys()
        for each in [everyone[who]]
        if fold(each.sheet.name) not in touched
    }
    result: dict[int, str] = {}
    for name in touched:
        result |= _numbers(name, [each for each in groups[name] if each.id in seen], owners, close_gaps)
    for name, group in sorted(groups.items(), key=lambda item: item[0] in touched):
        unseen = [each for each in group if each.id not in seen]
        if name in touched or any(
            owners.setdefault(fold(each.own_name), _person(each)) != _person(each) for each in unseen
        ):
            result |= _letters(name, unseen, owners, alone=len(group) == 1)
    return result


def _person(combatant: Combatant) -> int | str:
    return combatant.hero or combatant.id


def _claim(owners: dict[str, int | str], name: str, combatant: Combatant, tags: Iterable[str]) -> str:
    """The first of `tags` that makes a name which is free, or already theirs."""
    person = _person(combatant)
    return next(tag for tag in tags if owners.setdefault(f"{name} {tag.lower()}".strip(), person) == person)


def _numbers(name: str, group: list[Combatant], owners: dict[str, int | str], close_gaps: bool) -> dict[int, str]:
    result = {}
    heroes = [each for each in group if each.hero and not each.tag.isdigit()]
    if heroes:
        hero = next((each for each in heroes if owners.get(name) == each.hero), heroes[0])
        owners[name], result[hero.id] = hero.hero, ""
    others = sorted((each for each in group if each.id not in result), key=_rank)
    start = 2 if heroes else 1
    for each in others:
        kept = each.tag.isdigit() and not close_gaps
        if kept or (each.hidden and not heroes):  # One who hid in play comes back under the name that was seen.
            wanted = [each.tag]
        else:
            wanted = [""] if len(group) == 1 else []
            start = max(start, 1 if owners.get(name, _person(each)) == _person(each) else 2)
        result[each.id] = tag = _claim(owners, name, each, chain(wanted, map(str, count(start))))
        start = max(start, int(tag or 1) + 1)
    return result


def _rank(combatant: Combatant) -> tuple[bool, int, int]:
    """The numbered in their order, then those who never had a tag, then the newly revealed."""
    tag = combatant.tag
    return tag.isalpha(), int(tag) if tag.isdigit() else 1 << 30, combatant.id


def _letters(name: str, group: list[Combatant], owners: dict[str, int | str], alone: bool) -> dict[int, str]:
    letters = ("".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length))
    bare = [""] if alone else []
    return {
        each.id: _claim(owners, name, each, chain(bare, [each.tag] if each.tag.isalpha() else [], letters))
        for each in sorted(group, key=lambda each: not each.tag.isalpha())
    }
