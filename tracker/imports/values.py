"""Numbers and answers as people type them in a cell."""

import re
import unicodedata
from functools import lru_cache

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.spelling import fold
from tracker.text.headings import SMALL_NUMBERS

_YES = frozenset(("yes", "y", "oui", "o", "x", "1", "true", "vrai", "pj", "pc", "player", "joueur", "✓", "✔"))
_NO = frozenset(("no", "n", "non", "0", "false", "faux", "pnj", "npc", "mj", "gm"))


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
    return re.fullmatch(r"[+−-]?[0-9][0-9.,]*", cell) is not None


def is_small_number(cell: str) -> bool:
    try:
        return number("skill", cell) in SMALL_NUMBERS
    except Refusal:
        return False


def yes_or_no(cell: str) -> bool | None:
    word = fold(cell)
    return True if word in _YES else False if word in _NO else None
