"""What a condition can do and how long it lasts, and the ready-made ones. All of it is house rule."""

from typing import Literal

from tracker.base import limits
from tracker.base.record import Record

Scope = Literal["always", "active", "reactive"]
"""When a modifier applies: in every exchange, or only in those that its bearer starts, or undergoes."""
Duration = int | Literal["exchange", "turn", "encounter", "first_aid", "ended"]
"""Some rounds; the next exchange that it applies to; someone's next turn; the encounter; until first aid or ended."""


class ConditionKind(Record, frozen=True):
    """A condition before it is given to anyone."""

    name: str
    modifier: int = 0
    scope: Scope = "always"
    lasts: Duration = "ended"
    change: int = 0
    """What it adds at each round's end, past armour and shield."""
    gauge: str = ""
    """What `change` is added to. Empty for health."""
    no_turn: bool = False
    no_weapon: bool = False
    secret: bool = False

    @property
    def rounds(self) -> int | None:
        return self.lasts if isinstance(self.lasts, int) else None

    @property
    def once(self) -> bool:
        return self.lasts == "exchange"

    @property
    def follows(self) -> bool:
        """Whether a hero still has it in the next encounter."""
        return self.lasts in ("ended", "first_aid") or bool(self.change and self.rounds)

    @property
    def passes_with_rest(self) -> bool:
        return self.follows and self.lasts != "ended"

    def applies(self, starting: bool) -> bool:
        return self.scope != ("reactive" if starting else "active")


HELPED, PRONE, HELD, DISARMED = "house:helped", "house:prone", "house:held", "house:disarmed"
READY_MADE = (
    ConditionKind("house:cover", 2, "reactive", "encounter"),
    ConditionKind("house:aiming", 1, "active", "exchange"),
    ConditionKind("house:surprised", -2, "reactive", 1, no_turn=True),
    ConditionKind(PRONE, -2, lasts="turn"),
    ConditionKind("house:stunned", -1, lasts="turn"),
    ConditionKind(HELD, -2, lasts="encounter", no_turn=True),
    ConditionKind(DISARMED, lasts="encounter", no_weapon=True),
    ConditionKind("house:bleeding", lasts="first_aid", change=-1),
    ConditionKind("house:poisoned", lasts=3, change=-1),
    ConditionKind(HELPED, 1, lasts="exchange"),
)
"""Their names are codes, which no name of the GM's own will be taken for."""


def check_condition_kind(kind: ConditionKind) -> ConditionKind:
    limits.check_name("condition", kind.name)
    limits.check_stat("modifier", kind.modifier)
    limits.check_range("points", kind.change, -limits.HEALTH, limits.HEALTH)
    limits.check_text("gauge", kind.gauge, limits.NAME_LENGTH)
    if kind.rounds is not None:
        limits.check_range("duration", kind.rounds, 1, limits.ROUNDS)
    return kind
