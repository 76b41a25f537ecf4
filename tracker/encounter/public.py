"""What players may see. These types have no field for anything else, so no secret can leak through them.

Someone is out of sight in an entry if they were hidden then or are hidden now. Names are today's, so that
renumbering leaves no gap in the past either.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.encounter import events as ev
from tracker.encounter import turns
from tracker.encounter.combatant import Combatant
from tracker.encounter.entry import Entry, Look
from tracker.encounter.fight import Fight
from tracker.encounter.timeline import Timeline
from tracker.rules.house import HouseRules
from tracker.rules.opposition import Outcome
from tracker.rules.record import Record


class PublicCombatant(Record, frozen=True):
    id: int
    """Counts only those in sight, so that no gap betrays the others."""
    name: str
    side: str
    player: bool
    state: str
    """unhurt, hurt, badly_hurt, near_collapse or out."""
    health: int | None
    """None, like `max_health`, unless this is a player character."""
    max_health: int | None
    conditions: tuple[str, ...]


class PublicWound(Record, frozen=True):
    target: PublicCombatant
    severity: str
    damage: int | None
    """None unless the target is a player character."""


class PublicEntry(Record, frozen=True):
    round: int
    kind: str
    """exchange, wound, healing, rest, carried, condition, condition_end, arrival, departure or pass."""
    look: Look
    who: tuple[PublicCombatant, ...]
    """In an exchange: the active, then the reactive unless it is a difficulty."""
    outcome: Outcome | None = None
    dice: tuple[int, ...] = ()
    wounds: tuple[PublicWound, ...] = ()
    condition: str = ""


class PublicView(Record, frozen=True):
    """The players' screen."""

    round: int
    combatants: tuple[PublicCombatant, ...]
    active: PublicCombatant | None
    reactive: PublicCombatant | None
    last: PublicEntry | None


def health_state(combatant: Combatant) -> str:
    if not combatant.standing:
        return "out"
    if not combatant.wounds:
        return "unhurt"
    if combatant.health * 4 <= combatant.max_health:
        return "near_collapse"
    return "badly_hurt" if combatant.health * 2 <= combatant.max_health else "hurt"


class Sight:
    """Turns the GM's values, from any moment of a fight, into the players'."""

    def __init__(self, now: Fight) -> None:
        self._today = {who: each for who, each in sorted((now.gone | now.combatants).items()) if not each.hidden}
        self._ids = {who: rank for rank, who in enumerate(self._today, 1)}

    def roster(self, combatants: Iterable[Combatant]) -> tuple[PublicCombatant, ...]:
        return tuple(self._shown(each) for each in combatants if not each.hidden and each.id in self._today)

    def entry(self, entry: Entry) -> PublicEntry | None:
        event, exchange = entry.event, entry.exchange
        who = self.roster(entry.after)
        if entry.struck or not who or isinstance(event, ev.SheetEdited | ev.Retagged):
            return None
        wounds = tuple(
            PublicWound(shown, entry.severity(damage), damage if shown.player else None)
            for target, damage in entry.wounds
            for shown in self.roster([target])
        )
        if exchange is not None and len(who) == len(entry.after):
            dice = tuple(party.roll.total for party in exchange.parties if party.roll is not None)
            # That armour held is a fact of the foe's sheet: players only learn that the blow did not wound.
            look = "win" if entry.look == "held" else entry.look
            return PublicEntry(entry.round, "exchange", look, who, exchange.outcome, dice, wounds)
        if wounds:
            # A blow from out of sight reads exactly like a wound that the GM entered by hand.
            return PublicEntry(
                entry.round, "wound", "knockout" if who[0].state == "out" else "wound", who, wounds=wounds
            )
        match event:
            case ev.Exchanged():
                return None
            case ev.VisibilityChanged():
                return PublicEntry(entry.round, "arrival", "arrival", who)
            case ev.ConditionGiven():
                return PublicEntry(entry.round, entry.kind, entry.look, who, condition=event.condition.name)
            case ev.ConditionEnded():
                return PublicEntry(entry.round, entry.kind, entry.look, who, condition=event.name)
        return PublicEntry(entry.round, entry.kind, entry.look, who)

    def _shown(self, combatant: Combatant) -> PublicCombatant:
        today = self._today[combatant.id]
        player = combatant.sheet.player and today.sheet.player
        return PublicCombatant(
            self._ids[combatant.id],
            today.name,
            today.sheet.side,
            player,
            health_state(combatant),
            combatant.health if player else None,
            combatant.max_health if player else None,
            tuple(condition.name for condition in combatant.conditions),
        )


def without_hidden(fight: Fight) -> Fight:
    return replace(fight, combatants={who: each for who, each in fight.combatants.items() if not each.hidden})


def public_view(timeline: Timeline, rules: HouseRules, active: int | None, reactive: int | None) -> PublicView:
    """While the GM has someone hidden in hand, the pair shown is the one that would be next without them."""
    sight, seen = Sight(timeline.fight), without_hidden(timeline.fight)
    pair: tuple[Combatant | None, ...]
    if active in seen.combatants and (reactive is None or reactive in seen.combatants):
        pair = (seen.combatants[active], seen.combatants.get(reactive or 0))
    else:
        pair = turns.next_pair(seen, rules) or ()
    first, second, *_ = (*sight.roster(filter(None, pair)), None, None)
    results = (entry for entry in reversed(timeline.entries) if entry.kind in ("exchange", "wound"))
    last = next(filter(None, map(sight.entry, results)), None)
    return PublicView(seen.round, sight.roster(turns.order_of_play(seen, rules)), first, second, last)
