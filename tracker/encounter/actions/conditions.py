"""Conditions: giving them, what they do at a round's end, and their end."""

from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.record import Record
from tracker.characters.gauges import capacity
from tracker.encounter.actions.command import Command, Events, Situation
from tracker.encounter.actions.kinds import Affected, Blow, Category, Logged, Strikable, TurnEffect, once_begun, require
from tracker.encounter.state.combatant import Condition, check_condition
from tracker.encounter.state.fight import Fight
from tracker.rules.conditions import READY_MADE, ConditionKind, check_condition_kind
from tracker.rules.house import ExchangeRules, wound_name


class ConditionGiven(Logged, frozen=True, tag="condition_given"):
    kind, category = "condition", "condition"

    who: int
    condition: Condition

    @property
    def turn(self) -> TurnEffect:
        return "may_change" if self.condition.no_turn else "stays"

    @property
    def name(self) -> str:
        return self.condition.name

    @property
    def secret(self) -> bool:
        return self.condition.secret

    def check(self) -> None:
        check_condition(self.condition)

    def apply(self, fight: Fight) -> Affected | None:
        was, given = fight.combatants[self.who], self.condition
        if not given.carried and all(given.name != each.name for each in READY_MADE):
            fight.own_conditions = fight.own_conditions | {given.name: given.remaining(fight.round)}
        now = fight.give(self.who, given)
        return ((was,), (now,)) if given.carried else once_begun(fight, was, now)


class GiveCondition(Command, frozen=True):
    """The round in progress counts as the first of the duration."""

    action = "condition"

    who: tuple[int, ...]
    kind: ConditionKind
    turn_of: int | None = None
    """Whose next turn ends it, if that is not its bearer."""

    def is_play(self, fight: Fight) -> bool:
        """What follows a hero is always the present."""
        return self.kind.follows and _of_a_played_hero(fight, self.who)

    def decide(self, situation: Situation) -> Events:
        kind, fight = check_condition_kind(replace(self.kind, name=self.kind.name.strip())), situation.fight
        other = None if self.turn_of is None else fight.body_of(self.turn_of).id
        return [
            ConditionGiven(each.id, Condition.of(kind, fight.round, other or each.id))
            for each in situation.bodies(self.who)
        ]


def _of_a_played_hero(fight: Fight, ids: Sequence[int]) -> bool:
    return bool(fight.resumed_at) and any(fight.get(who).hero for who in ids)


class ConditionEnded(Logged, frozen=True, tag="condition_ended"):
    """It is no line of the log if a correction has since left them without it."""

    kind, category, turn = "condition_end", "condition", "stays"

    who: int
    name: str
    expired: bool = False
    """The start of the round has already taken it away."""
    secret: bool = False

    def check(self) -> None:
        limits.check_name("condition", self.name)

    def apply(self, fight: Fight) -> Affected | None:
        was = fight.combatants[self.who]
        if self.expired:
            return once_begun(fight, was, was) if (self.who, self.name) in fight.lapsed else None
        now = fight.put(was.without(lambda each: each.name == self.name))
        return once_begun(fight, was, now) if now != was else None


class EndCondition(Command, frozen=True):
    action = "end_condition"

    who: tuple[int, ...]
    name: str

    def is_play(self, fight: Fight) -> bool:
        borne = (each for who in self.who for each in fight.get(who).conditions if each.name == self.name)
        return any(each.follows for each in borne) and _of_a_played_hero(fight, self.who)

    def decide(self, situation: Situation) -> Events:
        return [
            ConditionEnded(each.id, self.name, secret=condition.secret)
            for each in situation.those(self.who)
            for condition in each.conditions
            if condition.name == self.name
        ]


class Effect(Record, frozen=True):
    """What a condition does to one combatant at the end of one round."""

    who: int
    gauge: str
    change: int
    secret: bool


class ConditionActed(Strikable, frozen=True, tag="condition_acted"):
    """On all who then have it. They are found again at each replay, so that it follows corrections."""

    kind, turn = "effect", "ends"

    name: str
    wound_steps: tuple[int, int, int]
    points_factor: int
    effects: tuple[Effect, ...] = ()
    """Filled in by the replay."""

    @property
    def category(self) -> Category:
        if self.blows():
            return "wound"
        return "gauge" if all(each.gauge for each in self.effects) else "healing"

    def check(self) -> None:
        limits.check_name("condition", self.name)
        require(list(self.wound_steps) == sorted(self.wound_steps) and 0 < self.points_factor <= 10)

    def concerned(self) -> Sequence[int]:
        return [each.who for each in self.effects]

    def blows(self) -> Sequence[Blow]:
        hurt = (each for each in self.effects if each.change < 0 and not each.gauge)
        return [Blow(each.who, -each.change, wound_name(self.wound_steps, -each.change)) for each in hurt]

    def as_played(self, fight: Fight) -> Self:
        return replace(self, effects=tuple({each.who: each for each in self._effects(fight)}.values()))

    def _effects(self, fight: Fight) -> Iterator[Effect]:
        """Nothing happens to the fallen, or to the body that a Mega has left."""
        for each in fight.combatants.values():
            for condition in each.conditions:
                if condition.name != self.name or not each.health or each.host:
                    continue
                if gauge := condition.gauge:
                    bearer = fight.bearer(each.id, gauge)
                    most = self._capacity(fight, bearer.id, gauge)
                    spent = min(bearer.spent.get(gauge, 0), most)
                    effect = Effect(bearer.id, gauge, max(min(condition.change, spent), spent - most), condition.secret)
                else:
                    effect = Effect(each.id, "", min(condition.change, each.wounds), condition.secret)
                if effect.change:
                    yield effect

    def _capacity(self, fight: Fight, who: int, gauge: str) -> int:
        return capacity(fight.combatants[who].sheet, gauge, ExchangeRules(points_factor=self.points_factor))

    def apply(self, fight: Fight) -> Affected | None:
        before = tuple(fight.combatants[who] for who in self.concerned())
        for effect in self.effects:
            was = fight.combatants[effect.who]
            if effect.gauge:
                fight.put(was.spending(effect.gauge, -effect.change, self._capacity(fight, was.id, effect.gauge)))
            else:
                fight.set_health(was, was.health + effect.change)
        return (before, tuple(fight.combatants[each.id] for each in before)) if before else None


ConditionEvent = ConditionGiven | ConditionEnded | ConditionActed
