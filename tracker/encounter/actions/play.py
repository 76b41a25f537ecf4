"""What moves the fight on: exchanges, skipped turns and rounds."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.stance import Stance
from tracker.encounter.actions.command import Events, Play, Situation
from tracker.encounter.actions.conditions import ConditionEnded
from tracker.encounter.actions.kinds import Affected, Blow, Category, Logged, Strikable, once_begun, require
from tracker.encounter.state import turns
from tracker.encounter.state.combatant import Combatant, check_condition
from tracker.encounter.state.exchange import (
    Difficulty,
    Exchange,
    Participant,
    participant_against,
    participant_of,
    resolution_of,
    settle,
)
from tracker.encounter.state.fight import Fight, PairOptions, pair_key
from tracker.rules.dice import Roll, roll_dice
from tracker.rules.house import DIFFICULTIES, HouseRules, check_exchange_rules
from tracker.rules.opposition import Resolution


class Exchanged(Strikable, frozen=True, tag="exchanged"):
    kind, turn = "exchange", "ends"
    exchange: Exchange

    @property
    def category(self) -> Category:
        return category_of(self.exchange)

    def check(self) -> None:
        check_exchange(self.exchange)

    def concerned(self) -> Sequence[int]:
        return [each.id for each in self.exchange.participants if each.id is not None]

    def blows(self) -> Sequence[Blow]:
        (active, reactive), name = self.exchange.participants, self.exchange.rules.wound_name
        dealt = ((reactive.id, active.dealt), (active.id, reactive.dealt))
        return [Blow(target, damage, name(damage)) for target, damage in dealt if damage and target is not None]

    def apply(self, fight: Fight) -> Affected:
        exchange = self.exchange
        active, reactive = exchange.active, exchange.reactive
        assert active.id is not None
        key = pair_key(active.id, reactive.id)
        if reactive.roll is not None or not exchange.wounding:
            fight.pair_options[key] = PairOptions(reactive.roll is not None, exchange.wounding)
        elif key in fight.pair_options:
            del fight.pair_options[key]
        fight.met.add(key)
        fight.last_exchange = exchange
        fight.acted.add(active.id)
        fight.stances[active.id] = active.stance
        first = first_after = fight.combatants[active.id]
        if reactive.margin:
            first_after = fight.set_health(first, first.health - reactive.dealt)
        if reactive.id is None:
            return (first,), (first_after,)
        if exchange.rules.reacting_is_acting:
            fight.acted.add(reactive.id)
        fight.stances[reactive.id] = reactive.stance
        if fight.opponents.get(active.id) != reactive.id:
            fight.opponents[active.id] = reactive.id
            fight.pinned.discard(active.id)
        if reactive.id not in fight.pinned:
            fight.opponents[reactive.id] = active.id
        second = second_after = fight.combatants[reactive.id]
        if active.margin:
            second_after = fight.set_health(second, second.health - active.dealt)
        return (first, second), (first_after, second_after)


def category_of(exchange: Exchange) -> Category:
    blows = sum(each.dealt > 0 for each in exchange.participants)
    if blows:
        return "double_wound" if blows == 2 else "wound"
    if exchange.outcome == "reactive" and exchange.reactive.id is None:
        return "failure"
    if exchange.outcome != "tie":
        return "held" if any(each.damage == 0 for each in exchange.participants) else "win"
    if exchange.neither_hits:
        return "miss"
    return "scratch" if exchange.simultaneous and exchange.wounding else "tie"


def check_exchange(exchange: Exchange) -> None:
    """Its margins must be the book's. Its damage is taken as it was played, whatever today's code would give."""
    active, reactive = exchange.participants
    check_exchange_rules(exchange.rules)
    require(active.id is not None and active.id != reactive.id)
    for each, target in ((active, reactive), (reactive, active)):
        stance = each.stance
        for figure in (each.base, each.skill, each.specialisation, each.penalty, each.weapon, each.armour):
            limits.check_stat("score", figure)
        for name in (stance.characteristic, stance.skill, stance.specialisation, stance.weapon):
            limits.check_text("name", name, limits.NAME_LENGTH)
        for condition in each.conditions:
            check_condition(condition)
        for damage in (each.damage, each.overrule):
            require(damage is None or (0 <= damage < 1 << 31 and each.margin and target.id is not None))
        require(each.difficulty in ("", *DIFFICULTIES))
    require(resolution_of(active, reactive) == Resolution(exchange.outcome, active.margin, reactive.margin))


class Resolve(Play, frozen=True):
    """A second roll makes it simultaneous. A stance left out is the one last used."""

    action = "exchange"
    active: int
    reactive: int | Difficulty
    active_roll: Roll
    reactive_roll: Roll | None = None
    active_stance: Stance | None = None
    reactive_stance: Stance | None = None
    wounding: bool = True

    def decide(self, situation: Situation) -> Events:
        active = _participant(situation, self.active, self.active_stance)
        if self.reactive == self.active:
            raise Refusal("against_itself", name=situation.fight.get(self.active).name)
        if isinstance(self.reactive, Difficulty):
            reactive = participant_against(self.reactive)
        else:
            reactive = _participant(situation, self.reactive, self.reactive_stance)
        active, reactive = replace(active, roll=self.active_roll), replace(reactive, roll=self.reactive_roll)
        return [Exchanged(settle(active, reactive, self.wounding, situation.rules.of_exchanges()))]


def _participant(situation: Situation, who: int, stance: Stance | None) -> Participant:
    return participant_of(
        situation.fight.get_standing(who), stance or situation.fight.stance(who, situation.rules), situation.rules
    )


def needs_real_dice(fight: Fight, active: int | None, reactive: object, simultaneous: bool) -> bool:
    """While a round is played, the tracker rolls for everyone but the player characters."""
    rollers = (active, reactive) if simultaneous else (active,)
    return any(each.sheet.player and each.id in rollers for each in fight.combatants.values())


def played_exchange(
    fight: Fight, active: Combatant, reactive: Combatant, randint: Callable[[int, int], int]
) -> Resolve:
    """As this pair last met, with dice that the tracker rolls."""
    simultaneous, wounding = fight.options_of(active.id, reactive.id)
    reply = roll_dice(randint) if simultaneous else None
    return Resolve(active.id, reactive.id, roll_dice(randint), reply, wounding=wounding)


def next_rolled_exchange(fight: Fight, rules: HouseRules, randint: Callable[[int, int], int]) -> Resolve | None:
    """In a played round. None if there is none, or if it waits for a player's dice."""
    pair = turns.next_pairing(fight, rules)
    if pair is None:
        return None
    ids = pair[0].id, pair[1].id
    waits = needs_real_dice(fight, *ids, fight.options_of(*ids).simultaneous)
    return None if waits else played_exchange(fight, *pair, randint)


class Passed(Logged, frozen=True, tag="passed"):
    kind, category, turn = "pass", "other", "ends"
    who: int

    def check(self) -> None:
        """The replay checks that they are there."""

    def apply(self, fight: Fight) -> Affected | None:
        fight.acted.add(self.who)
        return once_begun(fight, fight.combatants[self.who], fight.combatants[self.who])


class Pass(Play, frozen=True):
    action = "pass"
    who: tuple[int, ...]

    def decide(self, situation: Situation) -> Events:
        return [Passed(each.id) for each in situation.those(self.who) if each.id not in situation.fight.acted]


class RoundStarted(Logged, frozen=True, tag="round_started"):
    kind, category, turn = "round", "round", "ends"
    number: int

    def check(self) -> None:
        require(self.number > 0)

    def apply(self, fight: Fight) -> Affected:
        fight.round = self.number
        fight.acted, fight.met = set(), set()
        return (), ()


class NextRound(Play, frozen=True):
    action = "next_round"

    def decide(self, situation: Situation) -> Events:
        fight = situation.fight
        expired = [
            ConditionEnded(each.id, condition.name, expired=True)
            for each in fight.combatants.values()
            for condition in each.conditions
            if condition.last_round is not None and condition.last_round <= fight.round
        ]
        return [RoundStarted(fight.round + 1), *expired]


PlayEvent = Exchanged | Passed | RoundStarted
