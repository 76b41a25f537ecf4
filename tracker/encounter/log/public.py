"""What players may see. These types have no field for anything else, so no secret can leak through them.

Someone is out of sight in an entry if they were hidden then or are hidden now. Names are today's, so that
renumbering leaves no gap in the past either.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, assert_never

from msgspec.structs import replace

from tracker.base.record import Record
from tracker.characters.faces import Face
from tracker.characters.gauges import Level, level, levels, shield_of
from tracker.encounter.actions.conditions import ConditionEnded, ConditionGiven
from tracker.encounter.actions.ending import Ended, TakenUp, Withdrew
from tracker.encounter.actions.exchanges import Exchanged, TestDropped, category_of_all
from tracker.encounter.actions.gauges import GaugeChanged
from tracker.encounter.actions.health import Healed, Rested, Wounded, WoundsCarried
from tracker.encounter.actions.kinds import Category
from tracker.encounter.actions.roster import Arrived, Left, Retagged, SheetEdited, VisibilityChanged
from tracker.encounter.actions.rounds import Passed, RoundStarted
from tracker.encounter.actions.transfert import HostEntered, HostLeft, SecrecyChanged
from tracker.encounter.log.entry import Entry
from tracker.encounter.state.combatant import Combatant, pair_name
from tracker.encounter.state.exchange import Exchange, ExtendedTest, Purpose, overall_outcome, subject_of
from tracker.encounter.state.faces import Faces
from tracker.encounter.state.fight import Ending, Fight
from tracker.rules.house import HouseRules
from tracker.rules.opposition import Outcome
from tracker.rules.traits import COMBAT_SKILLS, MENTAL, TOTAL

LEANS = 4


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
    status: str
    """fighting, out, surrendered or fled."""
    gauges: tuple[Level, ...] = ()
    """Those of a player character."""
    in_host: bool = False
    host: int | None = None
    """None where it is out of sight."""
    guest: int | None = None
    """The Mega in this body, whose name is then part of `name`."""
    own_name: str = ""
    face: Face = Face()


class PublicTest(Record, frozen=True):
    """An extended test, seen from the side that started it."""

    label: str
    skill: str
    sides: tuple[PublicCombatant, ...]
    """One only, against an obstacle."""
    lean: int
    """From -`LEANS` to `LEANS`, which mean that it is lost or won. Too coarse to give a margin away."""


class PublicWound(Record, frozen=True):
    target: PublicCombatant
    severity: str
    damage: int | None
    """None unless the target is a player character."""


SimpleKind = Literal[
    "wound", "healing", "rest", "condition", "condition_end", "arrival", "departure", "pass",
    "surrender", "flight", "return", "taken_up", "test_dropped", "transfer", "transfer_end",
]  # fmt: skip
"""The entries whose headline is the same for the GM and the players."""


class PublicEntry(Record, frozen=True):
    round: int
    kind: SimpleKind | Literal["exchange", "end", "gauge", "carried"]
    category: Category
    who: tuple[PublicCombatant, ...]
    """In an exchange: the active, then whoever reacts, or is healed or helped."""
    outcome: Outcome | None = None
    dice: tuple[int, ...] = ()
    wounds: tuple[PublicWound, ...] = ()
    condition: str = ""
    purpose: Purpose = "attack"
    label: str = ""
    skill: str = ""
    """What a test is of: a skill, or else a characteristic. For healing and help, the skill if there is one."""
    area: bool = False
    outcomes: tuple[Outcome, ...] = ()
    """Against each of those who react."""
    by_target: tuple[Category, ...] = ()
    """In an area attack: its category for each of them."""
    extended: PublicTest | None = None
    ending: Ending | None = None
    gauge: Level | None = None
    losses: tuple[tuple[str, str, int], ...] = ()
    """The name of a player character, a gauge of theirs, and the points that an exchange took from it."""
    expelled: tuple[str, ...] = ()
    """The names of the Megas whose host falls."""
    weapons: tuple[str, ...] = ()
    """Those of the active and the reactive. Empty for one that is not seen in use."""
    turned: bool = False
    """The attack is the reactive's."""
    parried: bool = False
    """Whoever is attacked only defends."""
    transferring: bool = False
    """The active tries to enter the reactive."""
    recovered: bool = False
    """Someone comes in better off than they were here."""
    note: str = ""


class PublicView(Record, frozen=True):
    """The players' screen."""

    round: int
    combatants: tuple[PublicCombatant, ...]
    active: PublicCombatant | None
    reactive: PublicCombatant | None
    last: PublicEntry | None
    tests: tuple[PublicTest, ...] = ()
    ending: Ending | None = None
    note: str = ""
    """That of the round."""
    following: PublicCombatant | None = None
    """Whose turn comes after the active's, in this round or the next."""
    purpose: Purpose = "attack"
    """Of the exchange to come. Its label waits for the roll, since the GM may yet think better of it."""
    others: tuple[PublicCombatant, ...] = ()
    """The further targets of an area attack, or whoever is healed or helped."""
    acted: frozenset[int] = frozenset()


WAITING = PublicView(0, (), None, None, None)
"""While no encounter is theirs to see."""


def health_state(combatant: Combatant) -> str:
    if not combatant.health:
        return "out"
    if not combatant.wounds:
        return "unhurt"
    if combatant.health * 4 <= combatant.max_health:
        return "near_collapse"
    return "badly_hurt" if combatant.health * 2 <= combatant.max_health else "hurt"


def skill_used(exchange: Exchange) -> str:
    """What a test is of, or the skill that heals or helps. A weapon's skill goes without saying."""
    skill = exchange.active.stance.skill
    return subject_of(exchange) if exchange.intent.beneficiary is None else "" if skill in COMBAT_SKILLS else skill


def weapons_used(exchange: Exchange) -> tuple[str, str]:
    """The active's and the reactive's. Whoever is attacked shows theirs only by wounding with it."""
    intent = exchange.intent
    if intent.purpose != "attack" and not exchange.engages:
        return "", ""
    first, second = (
        each.stance.weapon if side == intent.turned or (each.dealt and not intent.area) else ""
        for side, each in enumerate(exchange.participants)
    )
    return first, second


def is_parried(exchange: Exchange) -> bool:
    attacked = exchange.participants[not exchange.intent.turned]
    return attacked.id is not None and attacked.stance.defending and not exchange.intent.area


def _public_category(category: Category) -> Category:
    """That armour or a shield held is a fact of the foe's sheet: players only learn that the blow did not wound."""
    return "win" if category in ("held", "shielded") else category


class PublicProjection:
    """Turns the GM's values, from any moment of a fight, into the players'."""

    def __init__(self, now: Fight, rules: HouseRules, side_colours: Mapping[str, str] | None = None) -> None:
        self._rules, self._faces = rules, Faces(now, side_colours or {})
        self._today = {who: each for who, each in sorted((now.gone | now.combatants).items()) if not each.hidden}
        self._ids = {who: rank for rank, who in enumerate(self._today, 1)}

    def ids(self, those: Iterable[int]) -> frozenset[int]:
        return frozenset(self._ids[who] for who in those if who in self._ids)

    def roster(self, combatants: Iterable[Combatant]) -> tuple[PublicCombatant, ...]:
        return tuple(self._shown(each) for each in combatants if not each.hidden and each.id in self._today)

    def entry(self, entry: Entry) -> PublicEntry | None:
        seen = self._entry(entry)
        guests = (each.guest for each in self.roster(entry.expelled))
        expelled = tuple(each.own_name for who in guests for key, each in self._today.items() if self._ids[key] == who)
        if seen and (expelled or entry.public_note):
            return replace(seen, expelled=expelled, note=self.note(entry))
        return seen

    def note(self, entry: Entry) -> str:
        """A public note may speak of anyone in its entry, so it waits until all of that is seen. A round always is."""
        if not entry.public_note:
            return ""
        transfer = entry.exchange and entry.exchange.intent.transfer
        whole = len(self.roster(entry.after)) == len(entry.after) and not (transfer and transfer.secret)
        return entry.note if entry.kind == "round" or (whole and self._entry(entry)) else ""

    def _skill(self, exchange: Exchange, those: Sequence[Combatant]) -> str:
        """A body does not show a skill of the Mega whom players do not know to be in it."""
        active = exchange.active
        bodies = self.roster(each for each in those if each.id == active.id)
        if active.guest is None or any(each.guest == self._ids.get(active.guest, 0) for each in bodies):
            return skill_used(exchange)
        return active.stance.characteristic if subject_of(exchange) and active.stance.characteristic != TOTAL else ""

    def _losses(self, entry: Entry, exchanges: Sequence[Exchange]) -> Iterator[tuple[str, str, int]]:
        those = {each.id: each for each in entry.before if not each.hidden}
        for exchange in exchanges:
            for blow, side in (exchange.participants, exchange.participants[::-1]):
                if (loser := those.get(side.id or 0)) is None:
                    continue
                gauge, shield = exchange.intent.gauge, shield_of(loser.sheet, loser.spent)
                guest = loser.guest if gauge in MENTAL else None
                bearer = self._today.get(guest.id if guest else loser.id)
                points = blow.drained if gauge else blow.diverted
                if points and bearer and bearer.sheet.player and not (guest and guest.unseen):
                    yield bearer.own_name, gauge or (shield.key if shield else ""), points

    def _entry(self, entry: Entry) -> PublicEntry | None:
        event = entry.event
        who = self.roster(entry.named if isinstance(event, Exchanged) else entry.after)
        if entry.struck_out or ((entry.after or isinstance(event, Rested)) and not who):
            return None
        seen = partial(PublicEntry, entry.round, category=entry.category, who=who)
        match event:
            case Exchanged():
                return self._exchange(entry, event, who)
            case Wounded():
                return self._wound(entry)
            case Healed():
                return seen("healing")
            case Rested():
                return seen("rest")
            case WoundsCarried():
                return seen("carried", recovered=entry.recovered)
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
            case Withdrew():
                return seen(event.kind)
            case Ended():
                return seen("end", ending=event.outcome)
            case TakenUp():
                return seen("taken_up")
            case TestDropped():
                return seen("test_dropped") if len(who) == len(entry.after) else None
            case GaugeChanged():
                shown = level(event.gauge, event.capacity, entry.after[0].spent)
                return seen("gauge", gauge=shown) if who[0].player else None
            case HostEntered() | SecrecyChanged():
                return (
                    self._transfer(entry, "transfer", *entry.after)
                    if entry.after[0].host == entry.after[1].id
                    else None
                )
            case HostLeft():
                return self._transfer(entry, "transfer_end", *entry.before)
            case SheetEdited() | Retagged() | RoundStarted():
                return None
            case _:
                assert_never(event)

    def test(self, test: ExtendedTest, sides: Sequence[Combatant]) -> PublicTest | None:
        if len(shown := self.roster(sides)) < len(sides):
            return None
        size = LEANS if test.decided else -(-abs(test.total) * (LEANS - 1) // test.goal)
        skill = self._skill(test.last, sides)
        return PublicTest(test.last.intent.label, skill, shown[:: test.sign], size if test.total > 0 else -size)

    def _transfer(self, entry: Entry, kind: SimpleKind, mega: Combatant, body: Combatant) -> PublicEntry | None:
        if mega.secret or mega.hidden or mega.id not in self._today:
            return None
        return PublicEntry(entry.round, kind, "transfer", self.roster([mega.alone(), body.alone()]))

    def _exchange(self, entry: Entry, event: Exchanged, who: tuple[PublicCombatant, ...]) -> PublicEntry | None:
        first, intent = event.exchange, event.exchange.intent
        if intent.transfer is not None and (intent.transfer.secret or entry.after[0].id not in self._today):
            return self._wound(entry)
        hidden = {each.id for each in entry.after if not self.roster([each])}
        exchanges = [each for each in event.exchanges if each.reactive.id not in hidden]
        if not exchanges or {first.active.id, intent.beneficiary} & hidden:
            # What is done from out of sight reads exactly like a wound or healing entered by hand.
            if intent.purpose == "healing" and first.granted and intent.beneficiary not in hidden:
                return PublicEntry(entry.round, "healing", "healing", who)
            return self._wound(entry)
        by_target = zip(event.exchanges, entry.by_target, strict=False)
        category = "knockout" if self.roster(entry.fallen) else category_of_all(exchanges)
        outcomes = tuple(each.outcome for each in exchanges)
        return PublicEntry(
            entry.round,
            "exchange",
            _public_category(category),
            who,
            overall_outcome(outcomes),
            tuple(each.roll.total for each in first.participants if each.roll is not None),
            self._wounds(entry),
            purpose=intent.purpose,
            label=intent.label,
            skill=self._skill(first, entry.before),
            weapons=weapons_used(first),
            turned=intent.turned,
            parried=is_parried(first),
            transferring=intent.transfer is not None,
            area=intent.area,
            losses=tuple(self._losses(entry, exchanges)),
            outcomes=() if first.reactive.id is None else outcomes,
            by_target=tuple(_public_category(own) for each, own in by_target if each.reactive.id not in hidden),
            extended=None if entry.extended is None else self.test(entry.extended, entry.after),
        )

    def _wound(self, entry: Entry) -> PublicEntry | None:
        wounds = self._wounds(entry)
        who = tuple(dict.fromkeys(wound.target for wound in wounds))
        category: Category = "knockout" if any(each.state == "out" for each in who) else "wound"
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
        known = combatant.as_seen()
        mega = self._today.get(known.guest.id) if known.guest else None
        in_host = known.host is not None
        return PublicCombatant(
            self._ids[combatant.id],
            today.own_name if mega is None else pair_name(mega.own_name, today.own_name),
            (mega or today).sheet.side,
            player,
            health_state(combatant),
            combatant.health if player else None,
            combatant.max_health if player else None,
            tuple(condition.name for condition in combatant.conditions),
            combatant.status,
            levels(combatant.sheet, combatant.spent, self._rules) if player else (),
            in_host,
            self._ids.get(known.host or 0) if in_host else None,
            None if mega is None else self._ids[mega.id],
            today.own_name,
            self._faces.of(known if mega else known.alone() if known.guest else known),
        )
