"""Someone in an encounter."""

from collections.abc import Callable, Mapping
from typing import Literal, Self

from msgspec.structs import asdict, astuple, replace

from tracker.base import limits
from tracker.base.record import Record
from tracker.characters.gauges import after_spending, shield_of
from tracker.characters.sheet import Sheet, Weapon
from tracker.rules.conditions import ConditionKind, check_condition_kind
from tracker.rules.house import HouseRules

Withdrawal = Literal["", "surrendered", "fled"]

FALLEN = limits.HEALTH
"""The wounds carried by a hero who is out: whatever their maximum is by then, they are still out."""


class Condition(ConditionKind, frozen=True):
    last_round: int | None = None
    """It runs out when this round ends."""
    turn_of: int | None = None
    """It ends with their next turn."""
    carried: bool = False
    """It came with a hero from another encounter."""
    holder: int | None = None
    """Whoever keeps them in a hold. It ends with the round in which they fall or leave."""

    @classmethod
    def of(cls, kind: ConditionKind, round_number: int, turn_of: int, carried: bool = False) -> Self:
        """The round in progress counts as the first of its duration."""
        last_round = None if kind.rounds is None else round_number + kind.rounds - 1
        return cls(
            **asdict(kind), last_round=last_round, turn_of=turn_of if kind.lasts == "turn" else None, carried=carried
        )

    def remaining(self, round_number: int) -> ConditionKind:
        """With the rounds that it has left."""
        kind = ConditionKind(*astuple(self)[: len(ConditionKind.__struct_fields__)])
        return kind if self.last_round is None else replace(kind, lasts=self.last_round - round_number + 1)


class Guest(Record, frozen=True):
    """The Mega in a body. `Fight.put` keeps it in step with both."""

    id: int
    name: str
    side: str
    sheet: Sheet
    """Of the two together."""
    unseen: bool
    """The Transfert is secret, or the Mega hidden."""


class Combatant(Record, frozen=True):
    """A Mega in a host and that host play as one, under the host's id."""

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
    spent: dict[str, int] = {}
    """The points missing from each gauge."""
    host: int | None = None
    """The body that they are in."""
    secret: bool = False
    """Players are not told that they are in it."""
    guest: Guest | None = None
    origin: str = ""
    """The identity across encounters of a body that has been a host, and is not a hero."""
    home_side: str | None = None
    """The side that their sheet has outside this encounter, if they are on another here."""

    @property
    def own_name(self) -> str:
        return f"{self.sheet.name} {self.tag}" if self.tag else self.sheet.name

    @property
    def name(self) -> str:
        return self.own_name if self.guest is None else pair_name(self.guest.name, self.own_name)

    @property
    def acting(self) -> Sheet:
        """The sheet that they play with."""
        return self.sheet if self.guest is None else self.guest.sheet

    @property
    def shield(self) -> int:
        """The damage that a gauge will take before their health does."""
        return level.value if self.sheet.gauges and (level := shield_of(self.sheet, self.spent)) else 0

    @property
    def standing(self) -> bool:
        """Still in the fight: neither out, nor surrendered, nor fled, nor away in a host."""
        return self.health > 0 and not self.withdrawal and self.host is None

    @property
    def lies_in_wait(self) -> bool:
        """Hidden, and with no hero in them."""
        return self.hidden and not (self.guest and self.acting.player)

    def alone(self) -> "Combatant":
        return replace(self, host=None, secret=False, guest=None)

    def as_seen(self) -> "Combatant":
        """Without a Transfert or a condition that players do not know of."""
        seen = self.alone() if self.secret or (self.guest and self.guest.unseen) else self
        return seen.without(lambda each: each.secret)

    def without(self, ends: Callable[[Condition], object]) -> "Combatant":
        kept = tuple(each for each in self.conditions if not ends(each))
        return self if len(kept) == len(self.conditions) else replace(self, conditions=kept)

    @property
    def loses_turns(self) -> bool:
        return any(each.no_turn for each in self.conditions)

    @property
    def disarmed(self) -> bool:
        return any(each.no_weapon for each in self.conditions)

    def is_empty(self, weapon: Weapon) -> bool:
        gauges = (each for each in self.sheet.gauges if each.name == weapon.spends)
        return any(self.spent.get(each.name, 0) >= each.maximum for each in gauges)

    def can_use(self, weapon_name: str) -> bool:
        weapon = self.acting.weapon(weapon_name)
        return weapon is None or not (self.disarmed or (weapon.spends and self.is_empty(weapon)))

    @property
    def needs_first_aid(self) -> bool:
        return self.wounds > 0 or any(each.lasts == "first_aid" for each in self.conditions)

    def spending(self, key: str, points: int, capacity: int) -> "Combatant":
        return replace(self, spent=after_spending(self.spent, key, points, capacity))

    def shielded(self, damage: int) -> "Combatant":
        """Once their shield has taken this much."""
        shield = shield_of(self.sheet, self.spent)
        return self if shield is None else self.spending(shield.key, damage, shield.maximum)

    @property
    def status(self) -> str:
        return (self.withdrawal or "fighting") if self.health else "out"

    @property
    def state(self) -> str:
        """Their health, as one of five words."""
        if not self.health:
            return "out"
        if not self.wounds:
            return "unhurt"
        if self.health * 4 <= self.max_health:
            return "near_collapse"
        return "badly_hurt" if self.health * 2 <= self.max_health else "hurt"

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
        return side_of(self.sheet) if self.guest is None else self.guest.side

    def max_health_with(self, sheet: Sheet, rules: HouseRules) -> int:
        """A house rule changed since their arrival must not move their health when something else is edited."""
        was, now = (rules.max_health(each.health, each.characteristics) for each in (self.sheet, sheet))
        return self.max_health if (was, self.sheet.health) == (now, sheet.health) else now


def side_of(sheet: Sheet) -> str:
    """Its key. Without a side, players stand together, and anyone else with their copies."""
    return sheet.side.strip().casefold() or ("\0" if sheet.player else f"\0{sheet.name}")


def pair_name(mega: str, host: str) -> str:
    return f"{mega} ({host})"


def check_spent(spent: Mapping[str, int]) -> None:
    for key, points in spent.items():
        limits.check_name("gauge", key)
        limits.check_range("points", points, 1, limits.HEALTH)


def check_condition(condition: Condition) -> Condition:
    check_condition_kind(condition)
    limits.check_range("duration", condition.last_round or 0, 0, 2 * limits.LOG_ENTRIES)
    return condition
