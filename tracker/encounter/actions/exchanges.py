"""Exchanges, whatever they are for: attacks, tests, healing and help."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.stance import Stance
from tracker.encounter.actions import effects
from tracker.encounter.actions.command import Command, Events, Play, Situation
from tracker.encounter.actions.kinds import Affected, Blow, Category, Logged, Strikable, require
from tracker.encounter.state import hosts, turns
from tracker.encounter.state.exchange import Difficulty, Exchange, resolution_of, settle, with_shields
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.intent import ATTACK, AreaAttack, Intent, Manoeuvre, PartyRoll, check_targets
from tracker.encounter.state.setup import Setup, with_inflicted
from tracker.rules.conditions import ConditionKind, check_condition_kind
from tracker.rules.dice import Roll, roll_dice
from tracker.rules.house import DIFFICULTIES, HouseRules, check_exchange_rules
from tracker.rules.opposition import Resolution, threshold


class Doubt(NamedTuple):
    who: int
    score: int | None
    """The one that they would have had. None if it is their weapon that would have been empty, or lost."""


class Exchanged(Strikable, frozen=True, tag="exchanged"):
    kind, turn = "exchange", "ends"
    exchange: Exchange
    others: tuple[Exchange, ...] = ()
    """In an area attack: the same roll against each further target."""

    @property
    def exchanges(self) -> tuple[Exchange, ...]:
        return (self.exchange, *self.others)

    @property
    def category(self) -> Category:
        return category_of_all(self.exchanges)

    def check(self) -> None:
        first = self.exchange
        for each in self.exchanges:
            _check(each)
        check_targets(first.intent, sum(each.reactive.id is not None for each in self.exchanges))
        for each in self.others:
            require((each.active.id, each.intent) == (first.active.id, first.intent))
        require(len({each.reactive.id for each in self.exchanges}) == len(self.exchanges))

    def detached(self, key: str) -> Self:
        if (transfer := self.exchange.intent.transfer) is None:
            return self
        intent = replace(self.exchange.intent, transfer=hosts.detached(transfer, key, self.id))
        return replace(self, exchange=replace(self.exchange, intent=intent))

    def doubts(self, fight: Fight) -> tuple[Doubt, ...]:
        """How it would have been set up otherwise, had the fight stood so."""
        found: list[Doubt] = []
        for each in self.exchanges if self.exchange.active.roll else ():
            for was, now in zip(each.participants, fight.rescored(each).participants, strict=True):
                if now.id and (was.score != now.score or (now.unready and not was.unready)):
                    found.append(Doubt(now.id, None if was.score == now.score else now.score))
        return tuple(dict.fromkeys(found))

    def concerned(self) -> Sequence[int]:
        """The active, then whoever reacts, or is healed or helped."""
        first = self.exchange
        ids = (first.active.id, *(each.reactive.id for each in self.exchanges), first.intent.beneficiary)
        return [who for who in dict.fromkeys(ids) if who is not None]

    def blows(self) -> Sequence[Blow]:
        return [
            Blow(target, damage, each.rules.wound_name(damage))
            for each in self.exchanges
            for target, damage in ((each.reactive.id, each.active.dealt), (each.active.id, each.reactive.dealt))
            if damage and target is not None
        ]

    def as_played(self, fight: Fight) -> Self:
        present, first = fight.combatants, self.exchange
        if first.intent.gauge:
            return replace(
                self,
                exchange=with_shields(
                    first, *(effects.points_left(fight, first, each.id) for each in first.participants)
                ),
            )
        own = present[first.active.id or 0].shield
        if not (own or self.others or (first.reactive.id and present[first.reactive.id].shield)):
            return self
        shielded = []
        for each in self.exchanges:
            shielded.append(with_shields(each, own, present[each.reactive.id].shield if each.reactive.id else 0))
            own -= shielded[-1].reactive.diverted
        return replace(self, exchange=shielded[0], others=tuple(shielded[1:]))

    def apply(self, fight: Fight) -> Affected:
        first, present = self.exchange, fight.combatants
        exchanges, party = (first, *self.others), first.intent.party
        earlier = fight.last_exchanges if party and fight.last_exchanges[-1:] else ()
        fight.last_exchanges = earlier + exchanges if earlier and earlier[0].intent.party == party else exchanges
        if first.intent == ATTACK and first.active.id and first.reactive.id:  # Most are, and replays must be quick.
            before = (present[first.active.id], present[first.reactive.id])
            effects.play_out(fight, first)
            return before, (present[first.active.id], present[first.reactive.id])
        ids = self.concerned()
        those = tuple(present[who] for who in ids)
        for each in exchanges:
            effects.play_out(fight, each, each is first)
        effects.serve(fight, first)
        effects.remember(fight, first)
        if first.intent.transfer is not None and first.outcome == "active":
            hosts.enter(fight, ids[0], ids[1], first.intent.transfer)
        test = effects.extend(fight, first)
        effects.settle_stake(fight, first, test)
        after = tuple(present[who] for who in ids)
        return (those, after) if test is None else (those, after, test)


def category_of(exchange: Exchange) -> Category:
    blows = sum(each.dealt > 0 for each in exchange.participants)
    if blows:
        return "double_wound" if blows == 2 else "wound"
    if exchange.intent.beneficiary is not None and exchange.outcome == "active":
        return "help" if exchange.intent.purpose == "help" else "healing"
    if exchange.intent.transfer is not None and exchange.outcome == "active":
        return "transfer"
    if exchange.outcome == "reactive" and (
        exchange.reactive.id is None or isinstance(exchange.intent, AreaAttack | PartyRoll)
    ):
        return "failure"
    if exchange.outcome != "tie":
        if exchange.intent.gauge:
            return "win"
        if any(each.diverted for each in exchange.participants):
            return "shielded"
        return "held" if any(each.damage == 0 for each in exchange.participants) else "win"
    if exchange.neither_hits:
        return "miss"
    return "scratch" if exchange.simultaneous and exchange.wounding else "tie"


def category_of_all(exchanges: Sequence[Exchange]) -> Category:
    """That of the target who fared worst."""
    return category_of(max(exchanges, key=lambda each: (each.active.dealt, each.active.margin - each.reactive.margin)))


def _check(exchange: Exchange) -> None:
    """Its margins must be the book's. Its damage is taken as it was played, whatever today's code would give."""
    (active, reactive), intent = exchange.participants, exchange.intent
    check_exchange_rules(exchange.rules)
    require(active.id is not None and active.id != reactive.id)
    for each, target in ((active, reactive), (reactive, active)):
        stance = each.stance
        for figure in (
            each.base,
            each.skill,
            each.specialisation,
            each.penalty,
            each.crowding,
            each.general,
            each.weapon,
            each.armour,
        ):
            limits.check_stat("score", figure)
        for name in (
            stance.characteristic,
            stance.skill,
            stance.specialisation,
            stance.weapon,
            intent.label,
            intent.gauge,
            each.spends,
        ):
            limits.check_text("name", name, limits.NAME_LENGTH)
        terms = (ConditionKind(term.name, term.modifier) for term in each.conditions)
        for kind in filter(None, (*terms, each.inflicts, intent.stake)):
            check_condition_kind(kind)
        for damage in (each.damage, each.overrule):
            require(damage is None or (0 <= damage < 1 << 31 and each.margin and target.id is not None))
        require(each.diverted == (each.blow if intent.gauge else 0) and not each.drained)
        require(each.threshold == threshold(each.score - target.score))
        require(each.difficulty in ("", *DIFFICULTIES))
    require(intent.party is None or (0 < intent.party < 1 << 31 and not (intent.secret and intent.extension)))
    require(intent.party is None or reactive.roll is None)
    require(intent.transfer is None or 0 <= intent.transfer.cost <= limits.STAT)
    require(all(0 <= each < 1 << 31 for each in (exchange.benefit, exchange.granted)))
    if intent.extension is not None:
        require(intent.extension.sign in (1, -1) and 0 < intent.extension.goal <= limits.STAT)
    require(
        resolution_of(active, reactive, intent.purpose) == Resolution(exchange.outcome, active.margin, reactive.margin)
    )


class Resolve(Play, frozen=True):
    """A second roll makes it simultaneous. A stance left out is the one that suits the purpose."""

    action = "exchange"
    active: int
    reactive: int | Difficulty
    active_roll: Roll | None
    reactive_roll: Roll | None = None
    active_stance: Stance | None = None
    reactive_stance: Stance | None = None
    wounding: bool = True
    intent: Intent = ATTACK
    others: tuple[int, ...] = ()
    within_reach: bool = False

    @classmethod
    def of(cls, setup: Setup, fight: Fight, rules: HouseRules, roll: Roll | None, reply: Roll | None) -> Self:
        setup.check(fight)
        active, reactive = setup.active, setup.reactive
        assert active is not None and reactive is not None
        stances = (setup.stance(who, fight, rules) if isinstance(who, int) else None for who in (active, reactive))
        return cls(
            active,
            reactive,
            roll,
            reply,
            next(stances),
            next(stances),
            setup.wounding,
            setup.intent,
            setup.others,
            setup.within_reach,
        )

    def is_at_the_table(self) -> bool:
        return self.intent.purpose != "healing"

    def reopens(self) -> bool:
        attacks = self.intent.purpose == "attack" and self.wounding
        return isinstance(self.reactive, int) and (attacks or isinstance(self.intent, Manoeuvre))

    def decide(self, situation: Situation) -> Events:
        chosen = ((self.active, self.active_stance), (self.reactive, self.reactive_stance))
        stances = {who: stance for who, stance in chosen if isinstance(who, int) and stance is not None}
        setup = Setup(
            self.active, self.reactive, False, self.wounding, self.intent, self.others, stances, None, self.within_reach
        )
        setup.check(situation.fight)
        if self.intent.transfer is not None:
            mega, body = map(situation.fight.get, (self.active, *setup.targets))
            hosts.check_entering(mega, body, situation.rules)
            setup = replace(
                setup, intent=replace(self.intent, transfer=hosts.terms_for(mega, situation.rules, situation.step))
            )
        setup = with_test_key(setup, situation)
        drafts = setup.exchanges(situation.fight, situation.rules, self.active_roll, self.reactive_roll)
        first, *others = (settle(with_inflicted(each, situation.fight, situation.conditions)) for each in drafts)
        return [Exchanged(first, tuple(others))]


def with_test_key(setup: Setup, situation: Situation) -> Setup:
    """An extended test that starts gets a key that no roll has had: one that is struck out can be reinstated."""
    if (extension := setup.intent.extension) is None or extension.key in situation.fight.extended_tests:
        return setup
    rolls = (each.exchange for each in situation.timeline.events if isinstance(each, Exchanged))
    key = max((each.intent.extension.key for each in rolls if each.intent.extension), default=0) + 1
    return setup.with_extension(replace(extension, key=key))


def needs_real_dice(fight: Fight, setup: Setup) -> bool:
    """While a round is played, the tracker rolls for everyone but the player characters."""
    rollers = (setup.active, setup.reactive) if setup.simultaneous else (setup.active,)
    return any(
        isinstance(who, int) and who in fight.combatants and fight.combatants[who].acting.player for who in rollers
    )


def rolled(setup: Setup, fight: Fight, rules: HouseRules, randint: Callable[[int, int], int]) -> Resolve:
    reply = roll_dice(randint) if setup.simultaneous else None
    return Resolve.of(setup, fight, rules, roll_dice(randint), reply)


def next_rolled_exchange(fight: Fight, rules: HouseRules, randint: Callable[[int, int], int]) -> Resolve | None:
    """In a played round. None if there is none, or if it waits for a player's dice."""
    setup = turns.next_played_turn(fight, rules)
    return None if setup is None or needs_real_dice(fight, setup) else rolled(setup, fight, rules, randint)


class TestDropped(Logged, frozen=True, tag="test_dropped"):
    """An extended test is given up before either side has won it."""

    kind, category, turn = "test_dropped", "other", "may_change"
    key: int

    def check(self) -> None:
        """One that is not running is passed over."""

    def apply(self, fight: Fight) -> Affected | None:
        test = fight.extended_tests.get(self.key)
        if test is None or test.decided:
            return None
        fight.extended_tests = {key: each for key, each in fight.extended_tests.items() if key != self.key}
        return fight.sides_of(test), fight.sides_of(test), test


class DropTest(Command, frozen=True):
    action = "drop_test"
    key: int

    def decide(self, situation: Situation) -> Events:
        test = situation.fight.extended_tests.get(self.key)
        if test is None or test.decided:
            raise Refusal("no_extended_test")
        return [TestDropped(self.key)]


ExchangeEvent = Exchanged | TestDropped
