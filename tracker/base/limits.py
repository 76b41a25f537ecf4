"""The largest values that the tracker accepts."""

from tracker.base.refusal import Refusal

STAT = 99
HEALTH = 9_999
ROUNDS = 999
TURNS = 9
NAME_LENGTH = 200
NOTES_LENGTH = 20_000
COMBATANTS = 500
LIBRARY = 10_000
GAUGES = 12
"""Of the GM's own, on one sheet."""
LOG_ENTRIES = 100_000
FILE_BYTES = 20_000_000
UNPACKED_BYTES = 200_000_000
PHONES = 50
PICTURE_BYTES = 30_000_000
PICTURE_PIXELS = 60_000_000


def check_range(field: str, value: int, low: int, high: int) -> int:
    """`field` is a code from `tracker.text.terms`, or the user's own word for a skill."""
    if not low <= value <= high:
        raise Refusal("out_of_range", field=field, value=value, low=low, high=high)
    return value


def check_stat(field: str, value: int) -> int:
    return check_range(field, value, -STAT, STAT)


def check_text(field: str, text: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal("too_long", field=field, length=len(text), limit=limit)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Refusal("not_text", field=field) from None
    return text


def check_name(field: str, name: str) -> str:
    if not name.strip():
        raise Refusal("empty", field=field)
    return check_text(field, name, NAME_LENGTH)


def whole_number(field: str, text: str, low: int, high: int) -> int:
    """Read a typed whole number, with or without a sign."""
    typed = text.strip().replace("−", "-")
    if not typed:
        raise Refusal("empty", field=field)
    digits = typed[1:].lstrip() if typed[0] in "+-" else typed
    if not (digits.isascii() and digits.isdigit()) or len(digits) > 18:
        raise Refusal("not_whole", field=field, value=text.strip()[:40])
    return check_range(field, -int(digits) if typed[0] == "-" else int(digits), low, high)
