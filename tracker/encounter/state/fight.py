"""An encounter as it stands at one moment."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.base.refusal import Refusal
from tracker.characters.stance import Stance, first_stance
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import Exchange, Participant, participant_of
from tracker.rules.house import HouseRules


class PairOptions(NamedTuple):
    """How two combatants meet. They keep it from one exchange to the next."""

    simultaneous: bool = False
    wounding: bool = True


PLAIN = PairOptions()


class Fight(msgspec.Struct):
    """Only events change a Fight, and only a fresh copy: one that a timeline has handed out never changes."""

    name: str = ""
    round: int = 0
    resumed_at: int = 0
    """The step of the campaign at which play last started or resumed here; 0 if it never has."""
    begun_at: int | None = None
    """The id of the event that ended preparation. Roster changes before it are not logged."""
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
    pair_options: dict[tuple[int, int | None], PairOptions] = {}
    """For the pairs whose last exchange was not a plain one."""
    absent_heroes: dict[str, tuple[int, int]] = {}
    """(resumed_at, wounds) of the heroes who left this encounter, or who rested during it without being there."""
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
            pair_options=self.pair_options.copy(),
            absent_heroes=self.absent_heroes.copy(),
        )

    def size(self) -> int:
        """Roughly, how many items `copy` copies."""
        return 4 * len(self.combatants) + 3 * len(self.gone) + len(self.met) + len(self.pair_options)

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

    def participant(self, who: int, rules: HouseRules) -> Participant:
        return participant_of(self.combatants[who], self.stance(who, rules), rules)

    def options_of(self, active: int, reactive: int | None) -> PairOptions:
        return self.pair_options.get(pair_key(active, reactive), PLAIN)

    def begin(self, event: int) -> None:
        if self.begun_at is None:
            self.begun_at = event

    def put(self, combatant: Combatant) -> Combatant:
        self.combatants[combatant.id] = combatant
        return combatant

    def set_health(self, combatant: Combatant, health: int) -> Combatant:
        return self.put(replace(combatant, health=0 if health < 0 else min(health, combatant.max_health)))


def pair_key(one: int, other: int | None) -> tuple[int, int | None]:
    return (one, other) if other is None or one < other else (other, one)
