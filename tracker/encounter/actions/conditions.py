"""Conditions: giving them, and their end."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.encounter.actions.command import Command, Events, Situation
from tracker.encounter.actions.kinds import Affected, Logged, once_begun
from tracker.encounter.state.combatant import Condition, check_condition
from tracker.encounter.state.fight import Fight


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
        was = fight.combatants[self.who]
        others = (each for each in was.conditions if each.name != self.condition.name)
        return once_begun(fight, was, fight.put(replace(was, conditions=(*others, self.condition))))


class GiveCondition(Command, frozen=True):
    """The round in progress counts as the first of the duration."""

    action = "condition"
    who: tuple[int, ...]
    name: str
    modifier: int = 0
    rounds: int | None = None

    def decide(self, situation: Situation) -> Events:
        last_round = None
        if self.rounds is not None:
            last_round = situation.fight.round + limits.check_range("duration", self.rounds, 1, limits.ROUNDS) - 1
        condition = check_condition(Condition(self.name.strip(), self.modifier, last_round))
        return [ConditionGiven(each.id, condition) for each in situation.those(self.who)]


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
