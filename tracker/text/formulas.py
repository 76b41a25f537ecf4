"""Keeping formulas out of a CSV file, whichever separator it is opened with.

Under another separator than its own, quotation marks protect nothing: any comma, semicolon, tab or line break in a
text can start a cell. So an apostrophe goes before each sign that would then start a formula.
"""

import re

_BREAKS = r",;|\t\n\r\v\f\x85\u2028\u2029"
_SKIPPED = rf'(?:(?![{_BREAKS}])[\s"\x00-\x1f])'
"""What a spreadsheet may drop from the start of a cell."""
_START = rf'([{_BREAKS}]{_SKIPPED}*+|^"{_SKIPPED}*+)'
_SIGN = r"(?='*+[=+@-])"
_LIVE, _DEFUSED = re.compile(_START + _SIGN), re.compile(f"{_START}'{_SIGN}")


def defused(text: str) -> str:
    """The very start of the cell is left to `cells.to_cell`."""
    return _LIVE.sub(r"\1'", text)


def restored(cell: str) -> str:
    return _DEFUSED.sub(r"\1", cell)
