"""Someone in an encounter."""

from typing import Literal

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.record import Record
from tracker.characters.sheet import Sheet
from tracker.rules.house import HouseRules, Scope

Withdrawal = Literal["", "surrendered", "fled"]

FALLEN = limits.HEALTH
"""The wounds carried by a hero who is out: whatever their maximum is by then, they are still out."""


class Condition(Record, frozen=True):
    name: str
    modifier: int = 0
    last_round: int | None = None
    """It runs out when this round ends; None lasts until removed."""
    scope: Scope = "always"
    once: bool = False
    """It ends with the bearer's next exchange that it applies to."""

    def applies(self, starting: bool) -> bool:
        return self.scope != ("reactive" if starting else "active")

    def rounds_left(self, round_number: int) -> int | None:
        return None if self.last_round is None else self.last_round - round_number + 1


class Combatant(Record, frozen=True):
    id: int
    sheet: Sheet
    health: int
    max_health: int
    tag: str = ""
    """Tells copies apart: a number for those in sight, a letter for the hidden."""
    hero: str = ""
    """A player character's identity across encounters, and its key in the library."""
    hidden: bool = False
    conditions: tuple[Condition, ...] = ()
    withdrawal: Withdrawal = ""
    excess_wounds: int = 0
    """Those that a lowered maximum has no room for. They count again if it is raised."""

    @property
    def name(self) -> str:
        return f"{self.sheet.name} {self.tag}" if self.tag else self.sheet.name

    @property
    def standing(self) -> bool:
        """Still in the fight: neither out, nor surrendered, nor fled."""
        return self.health > 0 and not self.withdrawal

    @property
    def status(self) -> str:
        return (self.withdrawal or "fighting") if self.health else "out"

    @property
    def carried_wounds(self) -> int:
        return self.wounds + self.excess_wounds if self.health else FALLEN

    def carrying(self, wounds: int) -> "Combatant":
        """With these wounds in place of their own. Only `FALLEN` puts them out."""
        health = 0 if wounds >= FALLEN else max(self.max_health - wounds, 1)
        return replace(self, health=health, excess_wounds=wounds - self.max_health + health if health else 0)

    @property
    def wounds(self) -> int:
        return self.max_health - self.health

    @property
    def side(self) -> str:
        """What allies have in common. Without a side, players stand together, and anyone else with their copies."""
        return self.sheet.side.strip().casefold() or ("\0" if self.sheet.player else f"\0{self.sheet.name}")

    def max_health_with(self, sheet: Sheet, rules: HouseRules) -> int:
        """A house rule changed since their arrival must not move their health when something else is edited."""
        was, now = (rules.max_health(each.health, each.characteristics) for each in (self.sheet, sheet))
        return self.max_health if (was, self.sheet.health) == (now, sheet.health) else now


def check_condition(condition: Condition) -> Condition:
    limits.check_name("condition", condition.name)
    limits.check_stat("modifier", condition.modifier)
    limits.check_range("duration", condition.last_round or 0, 0, 2 * limits.LOG_ENTRIES)
    return condition
