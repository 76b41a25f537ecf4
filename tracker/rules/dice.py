"""Two six-sided dice: rolled here, or read from what the GM types."""

import re
from collections.abc import Callable

from tracker.base.record import Record
from tracker.base.refusal import Refusal

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
"""Of the 36 ways two dice fall, how many give each total."""

# The top row of French, Belgian and Mac AZERTY keyboards, unshifted or with Caps Lock. "=" shares its key with "+".
UNSHIFTED_AZERTY = str.maketrans("&é\"'(-è_çà§!=ÉÈÇÀ", "123456789068+2790")

_TYPED = re.compile(r"([0-9]{1,6})(?:\s*[+ ]\s*([0-9]{1,6}))?")


class Roll(Record, frozen=True):
    total: int
    faces: tuple[int, ...] = ()
    rolled: bool = False
    """True if the tracker rolled it, false for real dice."""


def roll_dice(randint: Callable[[int, int], int]) -> Roll:
    faces = (randint(1, 6), randint(1, 6))
    return Roll(sum(faces), faces, rolled=True)


def check_roll(roll: Roll) -> Roll:
    for face in roll.faces:
        if not 1 <= face <= 6:
            raise Refusal("bad_face", value=face)
    if roll.total not in WAYS or (roll.faces and (len(roll.faces) != 2 or sum(roll.faces) != roll.total)):
        raise Refusal("bad_total", value=roll.total)
    return roll


def parse_roll(text: str) -> Roll:
    """Read a total (`9`) or two faces (`4+5`)."""
    match = _TYPED.fullmatch(text.strip())
    if match is None:
        raise Refusal("bad_dice", value=text.strip()[:20])
    numbers = tuple(int(number) for number in match.groups() if number is not None)
    return check_roll(Roll(sum(numbers), numbers if len(numbers) == 2 else ()))
