"""Conditions: giving them, and their end."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.encounter.actions.command import Command, Events, Situation
from tracker.encounter.actions.kinds import Affected, Logged, once_begun
from tracker.encounter.state.combatant import Combatant, Condition, check_condition
from tracker.encounter.state.fight import Fight
from tracker.rules.house import READY_MADE, ConditionKind, Scope, check_condition_kind


class ConditionGiven(Logged, frozen=True, tag="condition_given"):
    kind, category, turn = "condition", "condition", "stays"
    who: int
    condition: Condition

    @property
    def name(self) -> str:
        return self.condition.name

    def check(self) -> None:
        check_condition(self.condition)

    def apply(self, fight: Fight) -> Affected | None:
        was, given = fight.combatants[self.who], self.condition
        kind = ConditionKind(given.name, given.modifier, given.scope, given.rounds_left(fight.round), given.once)
        if all(given.name != each.name for each in READY_MADE) and fight.own_conditions.get(given.name) != kind:
            fight.own_conditions = fight.own_conditions | {given.name: kind}
        return once_begun(fight, was, fight.put(with_condition(was, given)))


def with_condition(bearer: Combatant, condition: Condition) -> Combatant:
    """In place of any of the same name."""
    return replace(bearer, conditions=(*(each for each in bearer.conditions if each.name != condition.name), condition))


class GiveCondition(Command, frozen=True):
    """The round in progress counts as the first of the duration."""

    action = "condition"
    who: tuple[int, ...]
    name: str
    modifier: int = 0
    rounds: int | None = None
    scope: Scope = "always"
    once: bool = False

    def decide(self, situation: Situation) -> Events:
        kind = check_condition_kind(ConditionKind(self.name.strip(), self.modifier, self.scope, self.rounds, self.once))
        last_round = None if kind.rounds is None else situation.fight.round + kind.rounds - 1
        condition = Condition(kind.name, kind.modifier, last_round, kind.scope, kind.once)
        return [ConditionGiven(each.id, condition) for each in situation.bodies(self.who)]


class ConditionEnded(Logged, frozen=True, tag="condition_ended"):
    kind, category, turn = "condition_end", "condition", "stays"
    who: int
    name: str
    expired: bool = False

    def check(self) -> None:
        limits.check_name("condition", self.name)

    def apply(self, fight: Fight) -> Affected | None:
        was = fight.combatants[self.who]
        others = tuple(each for each in was.conditions if each.name != self.name)
        return once_begun(fight, was, fight.put(replace(was, conditions=others)))


class EndCondition(Command, frozen=True):
    action = "end_condition"
    who: tuple[int, ...]
    name: str

    def decide(self, situation: Situation) -> Events:
        affected = (each for each in situation.those(self.who) if any(c.name == self.name for c in each.conditions))
        return [ConditionEnded(each.id, self.name) for each in affected]


ConditionEvent = ConditionGiven | ConditionEnded
