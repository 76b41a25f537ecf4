"""Numbers and answers as people type them in a cell."""

import re
import unicodedata
from functools import lru_cache

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.spelling import fold

_YES = frozenset(("yes", "y", "oui", "o", "x", "1", "true", "vrai", "pj", "pc", "player", "joueur", "✓", "✔"))
_NO = frozenset(("no", "n", "non", "0", "false", "faux", "pnj", "npc", "mj", "gm"))
_NOTHING = frozenset(("n/a", "na", "none", "aucun", "aucune", "null", "neant", "/"))
_NUMBER = re.compile(r"[+−-]?[0-9][0-9.,]*")
_NAMED = re.compile(r"[^\W\d]{2}[^0-9(+−-]*+(?:\(\+?([0-9]++)\)|\+?([0-9]++))")
"""An armour under its name: `cuir (2)`."""
_REMARKED = re.compile(
    r"([+−–-]?[0-9]{1,6}+)(?:\s?(?:/|sur|of)\s?([0-9]{1,6}+))?+"
    r"(\s*+[(\[].*|\s?[*†‡]++|(?:\s++[–—-]|[,;:])?\s++[^\W\d]{2}\D*+)?",
    re.DOTALL,
)


@lru_cache(maxsize=4096)
def number(field: str, cell: str, low: int = -limits.STAT, high: int = limits.STAT) -> int:
    """`7`, `+7`, `7,0` or `1 200`. Three decimals could be thousands, so `1.000` is refused."""
    text = unicodedata.normalize("NFKC", cell).replace("–", "-").removeprefix("'")
    text = re.sub(r"[.,]00?$|([.,]0+)?E\+0+$|(?<=\d) (?=\d{3}$)", "", text)
    try:
        return limits.whole_number(field, text.lstrip("x×") if field == "count" else text, low, high)
    except Refusal as refusal:
        if refusal.code == "out_of_range":
            raise
        raise Refusal("not_whole", field=field, value=cell[:40]) from None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


@lru_cache(maxsize=4096)
def figure(field: str, cell: str, low: int = -limits.STAT, high: int = limits.STAT) -> tuple[int, bool]:
    """A number, and whether the cell says more: `2 (cuir)`, `6*`, or for health `12/21`, which gives the maximum."""
    remarked = _REMARKED.fullmatch(cell)
    if remarked and (field == "health" or not remarked[2]) and (remarked[2] or remarked[3]):
        both = remarked[2] and remarked[1].isdigit()  # Some write the maximum first.
        return number(
            field, max(remarked[1], remarked[2], key=int) if both else remarked[2] or remarked[1], low, high
        ), True
    if field == "armour" and (named := _NAMED.fullmatch(cell)):
        return number(field, named[1] or named[2], low, high), True
    return number(field, cell, low, high), False


def is_nothing(cell: str) -> bool:
    return not cell.isdigit() and fold(cell[:20]) in _NOTHING


def yes_or_no(cell: str) -> bool | None:
    word = fold(cell)
    return True if word in _YES else False if word in _NO else None
