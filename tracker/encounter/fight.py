"""An encounter as it stands at one moment."""

import msgspec
from msgspec.structs import replace

from tracker.encounter.combatant import Combatant
from tracker.encounter.exchange import Exchange, Party, party_of
from tracker.encounter.stance import Stance, first_stance
from tracker.rules.house import HouseRules
from tracker.rules.refusal import Refusal


class Fight(msgspec.Struct):
    """Only `apply` changes a Fight, and only a fresh copy: one that a timeline has handed out never changes."""

    name: str = ""
    round: int = 0
    stamp: int = 0
    """When play last started or resumed here, in the campaign's own count; 0 if it never has."""
    begun_at: int | None = None
    """The position of the event that ended preparation. Roster changes before it are not logged."""
    combatants: dict[int, Combatant] = {}
    gone: dict[int, Combatant] = {}
    acted: set[int] = set()
    order: tuple[int, ...] = ()
    """The GM's own order of play, if any."""
    stances: dict[int, Stance] = {}
    opponents: dict[int, int] = {}
    pinned: set[int] = set()
    """Those whose opponent the GM set: being attacked by someone else does not change it."""
    met: set[tuple[int, int | None]] = set()
    """The pairs that have had an exchange this round."""
    manners: dict[tuple[int, int | None], tuple[bool, bool]] = {}
    """(simultaneous, wounding) for the pairs whose last exchange was not a plain one."""
    absent_heroes: dict[str, tuple[int, int]] = {}
    """(stamp, wounds) of the heroes who left this encounter, or who rested during it without being there."""
    last_exchange: Exchange | None = None

    def copy(self) -> "Fight":
        return replace(
            self,
            combatants=self.combatants.copy(),
            gone=self.gone.copy(),
            acted=self.acted.copy(),
            stances=self.stances.copy(),
            opponents=self.opponents.copy(),
            pinned=self.pinned.copy(),
            met=self.met.copy(),
            manners=self.manners.copy(),
            absent_heroes=self.absent_heroes.copy(),
        )

    def get(self, who: int) -> Combatant:
        if who in self.combatants:
            return self.combatants[who]
        if who in self.gone:
            raise Refusal("removed", name=self.gone[who].name)
        raise Refusal("nobody")

    def get_standing(self, who: int) -> Combatant:
        combatant = self.get(who)
        if not combatant.standing:
            raise Refusal("out_of_fight", name=combatant.name)
        return combatant

    def next_id(self) -> int:
        return max((*self.combatants, *self.gone), default=0) + 1

    def stance(self, who: int, rules: HouseRules) -> Stance:
        """As in their last exchange."""
        stance = self.stances.get(who) or first_stance(self.combatants[who].sheet)
        return stance if rules.modifier_lasts else replace(stance, modifier=0)

    def party(self, who: int, rules: HouseRules) -> Party:
        return party_of(self.combatants[who], self.stance(who, rules), rules)

    def manner(self, active: int, reactive: int | None) -> tuple[bool, bool]:
        """(simultaneous, wounding), as in this pair's last exchange."""
        return self.manners.get(pair_key(active, reactive), (False, True))


def pair_key(one: int, other: int | None) -> tuple[int, int | None]:
    return (one, other) if other is None or one < other else (other, one)
