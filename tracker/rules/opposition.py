"""The exchange, as the book gives it in section 3.3."""

from bisect import bisect_right
from typing import Literal

from tracker.base.record import Record

Outcome = Literal["active", "reactive", "both", "tie"]
OUTCOMES: tuple[Outcome, ...] = ("active", "reactive", "both", "tie")

QUALITY_STEPS = (4, 9, 14)
"""The margins at which a result moves up a grade (book, 3.1)."""


class Resolution(Record, frozen=True):
    """A margin is what that side won by, 0 if it did not."""

    outcome: Outcome
    active_margin: int
    reactive_margin: int


def threshold(balance: int) -> int:
    """The number to beat for the side that has this balance in its favour. It is never clamped."""
    return 7 - balance


def resolve(balance: int, active_roll: int, reactive_roll: int | None = None) -> Resolution:
    """Settle one roll, or a simultaneous opposition if the reactive side rolls too."""
    margin = active_roll - threshold(balance)
    active = max(margin, 0)
    reactive = max(-margin if reactive_roll is None else reactive_roll - threshold(-balance), 0)
    if active:
        return Resolution("both" if reactive else "active", active, reactive)
    return Resolution("reactive" if reactive else "tie", active, reactive)


def quality(margin: int) -> int:
    """The grade of a success or failure by this margin, from 0 (narrow) to 3."""
    return bisect_right(QUALITY_STEPS, abs(margin))
