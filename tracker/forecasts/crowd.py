"""What goes into a simulated fight, and what comes out. Apart from the simulation, so that NumPy loads late."""

import math
from typing import NamedTuple

from tracker.base.record import Record
from tracker.rules.conditions import ConditionKind
from tracker.rules.house import HouseRules

MOST_ROUNDS = 300
"""A fight still going after this many more rounds counts as not ending."""


class Defence(NamedTuple):
    """What one who only defends has in place of their own, until they next attack."""

    score: int
    weapon: int
    wounds: bool


class Fighter(Record, frozen=True):
    side: int
    score: int
    """Before conditions and wound penalties."""
    health: int
    max_health: int
    weapon: int = 0
    armour: int = 0
    wounds: bool = True
    opponent: int = -1
    pinned: bool = False
    acted: bool = False
    fought: bool = False
    """Whether they have had an exchange in the round in progress."""
    attackers: int = 0
    """How many they have faced in the round in progress."""
    conditions: tuple[ConditionKind, ...] = ()
    """Each with the rounds that it has left."""
    defence: Defence | None = None
    shield: int = 0
    """What a gauge takes before their health."""
    host: int = -1
    """The fighter whose body they are in. They only fight if it falls."""


class Crowd(Record, frozen=True):
    fighters: tuple[Fighter, ...]
    """Those standing or in a host, in order of play. Sides are numbered from 0."""
    rules: HouseRules = HouseRules()
    simultaneous: tuple[tuple[int, int], ...] = ()
    harmless: tuple[tuple[int, int], ...] = ()
    """The pairs whose exchanges cause no wounds."""
    met: tuple[tuple[int, int], ...] = ()
    """The pairs that have already had an exchange in the round in progress."""


class Outlook(NamedTuple):
    fights: int
    wins: list[float]
    """By side."""
    all_fall: float
    unending: float
    falls: list[float]
    """By fighter."""
    losses: list[float]
    """By side: the chance that at least one of its fighters falls."""
    rounds: list[float]
    """The chance of ending in the round in progress, in the next, and so on."""

    def error(self, chance: float) -> float:
        """Half the 95 % interval (Agresti and Coull), which stays honest near 0 and 1."""
        fights = self.fights + 4
        adjusted = (chance * self.fights + 2) / fights
        return 1.96 * math.sqrt(adjusted * (1 - adjusted) / fights)
