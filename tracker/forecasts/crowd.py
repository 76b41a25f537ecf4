"""What goes into a simulated fight, and what comes out. Apart from the simulation, so that NumPy loads late."""

import math
from typing import NamedTuple

from tracker.base.record import Record
from tracker.characters.gauges import Level
from tracker.rules.conditions import ConditionKind
from tracker.rules.house import HouseRules

MOST_ROUNDS = 300
"""A fight still going after this many more rounds counts as not ending."""
Pairs = tuple[tuple[int, int], ...]
NOBODY = -1
"""In place of a fighter, or of the camp of a neutral."""


class Arms(NamedTuple):
    """What a stance brings to an exchange."""

    score: int
    """Before conditions and wound penalties."""
    weapon: int = 0
    wounds: bool = True
    from_afar: bool = False
    spends: str = ""
    inflicts: ConditionKind | None = None


class Borne(NamedTuple):
    kind: ConditionKind
    """With the rounds that it has left."""
    turn_of: int = NOBODY
    """The fighter whose next turn ends it, if that is not its bearer."""


class Fighter(Record, frozen=True):
    camp: int
    """Sides that do not fight each other share one."""
    health: int
    max_health: int
    attack: tuple[Arms, ...]
    """The usual. If that has a weapon, then those that can take over from it, in order, and last bare hands."""
    defence: tuple[Arms, ...] = ()
    """The same for one who only defends, until they next attack."""
    armour: int = 0
    player: bool = False
    opponent: int = NOBODY
    pinned: bool = False
    turns: int = 1
    spent: int = 0
    """Turns, in the round in progress."""
    waiting: int = 0
    """Their place among those who wait, from 1."""
    fought: bool = False
    """Whether they have had an exchange in the round in progress."""
    attackers: int = 0
    """How many they have faced in the round in progress."""
    conditions: tuple[Borne, ...] = ()
    gauges: tuple[Level, ...] = ()
    host: int = NOBODY
    """The fighter whose body they are in. They only fight if it falls."""
    mistaken: tuple[int, ...] = ()
    """The foes whom they take for friends, and so never pick."""


class Crowd(Record, frozen=True):
    fighters: tuple[Fighter, ...]
    """Those standing or in a host, in order of play. Camps are numbered from 0."""
    rules: HouseRules = HouseRules()
    simultaneous: Pairs = ()
    hand_to_hand: Pairs = ()
    met: Pairs = ()
    """Those that have already had an exchange in the round in progress."""
    attacks: Pairs = ()
    """Of the round in progress: attacker, then target."""

    @property
    def inflicted(self) -> list[ConditionKind]:
        every = (arms.inflicts for each in self.fighters for arms in (*each.attack, *each.defence))
        return list(dict.fromkeys(filter(None, every)))


class Outlook(NamedTuple):
    fights: int
    wins: list[float]
    """By camp."""
    all_fall: float
    unending: float
    falls: list[float]
    """By fighter."""
    losses: list[float]
    """By camp: the chance that one of its player characters falls, or anyone if it has none."""
    rounds: list[float]
    """The chance of ending in the round in progress, in the next, and so on."""

    def error(self, chance: float) -> float:
        """Half the 95 % interval (Agresti and Coull), which stays honest near 0 and 1."""
        fights = self.fights + 4
        adjusted = (chance * self.fights + 2) / fights
        return 1.96 * math.sqrt(adjusted * (1 - adjusted) / fights)
