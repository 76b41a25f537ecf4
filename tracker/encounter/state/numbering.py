"""Telling copies apart without betraying the hidden ones.

Copies in sight are numbered 1, 2, 3; hidden copies get letters, and take the next number when revealed.
Hiding one closes the gap that it leaves, so both screens can show the same names.
"""

from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase

from tracker.encounter.state.combatant import Combatant


def tags(copies: Iterable[Combatant], close_gaps: bool = False, in_play: bool = False) -> dict[int, str]:
    """The tag of each bearer of one name. Tags already right are kept unless gaps are to be closed.

    In play the highest number fills a gap, so that the others still match their miniatures.
    """
    everyone = list(copies)
    if len(everyone) == 1 and (close_gaps or everyone[0].hidden or not everyone[0].tag.isdigit()):
        return {everyone[0].id: ""}
    seen = sorted((each for each in everyone if not each.hidden), key=_rank)
    unseen = [each for each in everyone if each.hidden]
    result = {each.id: each.tag for each in unseen if each.tag.isalpha()}
    letters = _letters(taken=set(result.values()))
    result |= {each.id: next(letters) for each in unseen if each.id not in result}
    kept = {each.id: int(each.tag) for each in seen if each.tag.isdigit()}
    if close_gaps:
        kept = {who: number for who, number in kept.items() if in_play and number <= len(seen) > 1}
    if len(seen) == 1 and not kept:
        return result | {seen[0].id: ""}
    taken = set(kept.values())
    numbers = (number for number in count(1 if close_gaps else max(taken, default=0) + 1) if number not in taken)
    return result | {each.id: str(kept.get(each.id) or next(numbers)) for each in seen}


def is_tag(tag: str) -> bool:
    return not tag or (len(tag) < 6 and tag.isascii() and (tag.isdigit() or tag.isalpha()))


def _rank(combatant: Combatant) -> tuple[bool, int, int]:
    """The numbered in their order, then those who never had a tag, then the newly revealed."""
    tag = combatant.tag
    return tag.isalpha(), int(tag) if tag.isdigit() else 1 << 30, combatant.id


def _letters(taken: set[str]) -> Iterator[str]:
    for length in count(1):
        yield from (tag for tag in map("".join, product(ascii_uppercase, repeat=length)) if tag not in taken)
