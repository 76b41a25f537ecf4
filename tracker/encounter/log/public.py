"""What players may see. These types have no field for anything else, so no secret can leak through them.

Someone is out of sight in an entry if they were hidden then or are hidden now. Names are today's, so that
renumbering leaves no gap in the past either.
"""

from collections.abc import Iterable
from functools import partial
from typing import Literal, assert_never

from msgspec.structs import replace

from tracker.base.record import Record
from tracker.encounter.actions.conditions import ConditionEnded, ConditionGiven
from tracker.encounter.actions.health import Healed, Rested, Wounded, WoundsCarried
from tracker.encounter.actions.kinds import Category
from tracker.encounter.actions.play import Exchanged, Passed, RoundStarted
from tracker.encounter.actions.roster import Arrived, Left, Retagged, SheetEdited, VisibilityChanged
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.timeline import Timeline
from tracker.encounter.state import turns
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import Exchange
from tracker.encounter.state.fight import Fight
from tracker.rules.house import HouseRules
from tracker.rules.opposition import Outcome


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


SimpleKind = Literal[
    "wound", "healing", "rest", "carried", "condition", "condition_end", "arrival", "departure", "pass"
]
"""The entries whose headline is the same for the GM and the players."""


class PublicEntry(Record, frozen=True):
    round: int
    kind: SimpleKind | Literal["exchange"]
    category: Category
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


WAITING = PublicView(0, (), None, None, None)
"""While no encounter is theirs to see."""


def health_state(combatant: Combatant) -> str:
    if not combatant.standing:
        return "out"
    if not combatant.wounds:
        return "unhurt"
    if combatant.health * 4 <= combatant.max_health:
        return "near_collapse"
    return "badly_hurt" if combatant.health * 2 <= combatant.max_health else "hurt"


class PublicProjection:
    """Turns the GM's values, from any moment of a fight, into the players'."""

    def __init__(self, now: Fight) -> None:
        self._today = {who: each for who, each in sorted((now.gone | now.combatants).items()) if not each.hidden}
        self._ids = {who: rank for rank, who in enumerate(self._today, 1)}

    def roster(self, combatants: Iterable[Combatant]) -> tuple[PublicCombatant, ...]:
        return tuple(self._shown(each) for each in combatants if not each.hidden and each.id in self._today)

    def entry(self, entry: Entry) -> PublicEntry | None:
        event, who = entry.event, self.roster(entry.after)
        if entry.struck_out or not who:
            return None
        seen = partial(PublicEntry, entry.round, category=entry.category, who=who)
        match event:
            case Exchanged():
                return self._exchange(entry, event.exchange, who)
            case Wounded():
                return self._wound(entry, who)
            case Healed():
                return seen("healing")
            case Rested():
                return seen("rest")
            case WoundsCarried():
                return seen("carried")
            case ConditionGiven():
                return seen("condition", condition=event.condition.name)
            case ConditionEnded():
                return seen("condition_end", condition=event.name)
            case Arrived() | VisibilityChanged():
                return seen("arrival", category="arrival")
            case Left():
                return seen("departure")
            case Passed():
                return seen("pass")
            case SheetEdited() | Retagged() | RoundStarted():
                return None
            case _:
                assert_never(event)

    def _exchange(self, entry: Entry, exchange: Exchange, who: tuple[PublicCombatant, ...]) -> PublicEntry | None:
        if len(who) < len(entry.after):
            return self._wound(entry, who)  # A blow from out of sight reads exactly like a wound entered by hand.
        dice = tuple(each.roll.total for each in exchange.participants if each.roll is not None)
        # That armour held is a fact of the foe's sheet: players only learn that the blow did not wound.
        category = "win" if entry.category == "held" else entry.category
        return PublicEntry(entry.round, "exchange", category, who, exchange.outcome, dice, self._wounds(entry))

    def _wound(self, entry: Entry, who: tuple[PublicCombatant, ...]) -> PublicEntry | None:
        wounds = self._wounds(entry)
        category: Category = "knockout" if who[0].state == "out" else "wound"
        return PublicEntry(entry.round, "wound", category, who, wounds=wounds) if wounds else None

    def _wounds(self, entry: Entry) -> tuple[PublicWound, ...]:
        return tuple(
            PublicWound(shown, severity, damage if shown.player else None)
            for target, damage, severity in entry.wounds
            for shown in self.roster([target])
        )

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
    projection, seen = PublicProjection(timeline.fight), without_hidden(timeline.fight)
    pair: tuple[Combatant | None, ...]
    if active in seen.combatants and (reactive is None or reactive in seen.combatants):
        pair = (seen.combatants[active], seen.combatants.get(reactive or 0))
    else:
        pair = turns.next_pair(seen, rules) or ()
    first, second, *_ = (*projection.roster(filter(None, pair)), None, None)
    results = (entry for entry in reversed(timeline.entries) if entry.kind in ("exchange", "wound"))
    last = next(filter(None, map(projection.entry, results)), None)
    return PublicView(seen.round, projection.roster(turns.order_of_play(seen, rules)), first, second, last)
