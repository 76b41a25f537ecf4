"""Keeping text as text in a spreadsheet cell.

A leading apostrophe marks what a spreadsheet would take for a formula, a number or a date, and what our own
importer would tidy up. The importer takes the mark off again.

In a CSV file opened with another separator than its own, quotation marks protect nothing: any comma, semicolon, tab or
line break in a text can start a cell. So an apostrophe also goes before each sign that would then start a formula.
"""

import re
import unicodedata
from functools import lru_cache

_DASHES = "-–—− "
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
"""Those that are neither a space nor a line break."""
TOTALS = re.compile(r"(grand |sous-|sub)?(totals?|totaux|somme|sum|moyenne|average)( général)?\s*:?", re.IGNORECASE)
"""What starts a spreadsheet's closing row, which is no character."""
_NUMBER_LIKE = re.compile(r"[\d(.,$€][\d\s/.,:%()$€eE+-]*|true|false|vrai|faux", re.IGNORECASE)
_BREAKS = r",;|\t\n\r\v\f\x85\u2028\u2029"
_SKIPPED = rf'(?:(?![{_BREAKS}])[\s"\x00-\x1f])'
"""What a spreadsheet may drop from the start of a cell."""
_START = rf'([{_BREAKS}]{_SKIPPED}*+|^"{_SKIPPED}*+)'
_SIGN = r"(?='*+[=+@-])"
_LIVE, _DEFUSED = re.compile(_START + _SIGN), re.compile(f"{_START}'{_SIGN}")


def defused(text: str) -> str:
    """The very start of the cell is left to `to_cell`."""
    return _LIVE.sub(r"\1'", text)


def restored(cell: str) -> str:
    return _DEFUSED.sub(r"\1", cell)


def _needs_mark(text: str) -> bool:
    bare = text.lstrip("'")
    if bare.startswith(("=", "+", "-", "@")) or tidy(bare) != bare:
        return True
    return bool(_NUMBER_LIKE.fullmatch(bare) or TOTALS.fullmatch(bare))


def without_controls(text: str) -> str:
    return text if text.isprintable() else _CONTROLS.sub("", text)


def tidy(cell: str) -> str:
    """A cell as its author meant it. A run of dashes stands for nothing."""
    text = without_controls(cell).strip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.strip("\ufeff\u200b").strip())
    return "" if not text.strip(_DASHES) else text.replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=4096)
def to_cell(text: str) -> str:
    return defused(f"'{text}" if _needs_mark(text) else text)


@lru_cache(maxsize=4096)
def from_cell(cell: str) -> str:
    cell = restored(cell)
    return cell[1:] if cell.startswith("'") and _needs_mark(cell[1:]) else tidy(cell)
