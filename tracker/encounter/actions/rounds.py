"""Rounds, and skipped turns."""

from tracker.encounter.actions.command import Events, Play, Situation
from tracker.encounter.actions.conditions import ConditionEnded
from tracker.encounter.actions.kinds import Affected, Logged, once_begun, require
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.round_turns import RoundTurns


class Passed(Logged, frozen=True, tag="passed"):
    kind, category, turn = "pass", "other", "ends"
    who: int

    def check(self) -> None:
        """The replay checks that they are there."""

    def apply(self, fight: Fight) -> Affected | None:
        fight.turns.spend([self.who], fight.in_sight([self.who]))
        return once_begun(fight, fight.combatants[self.who], fight.combatants[self.who])


class Pass(Play, frozen=True):
    action = "pass"
    who: tuple[int, ...]

    def decide(self, situation: Situation) -> Events:
        return [Passed(each.id) for each in situation.bodies(self.who) if each.id not in situation.fight.turns.acted]


class RoundStarted(Logged, frozen=True, tag="round_started"):
    kind, category, turn = "round", "round", "ends"
    number: int

    def check(self) -> None:
        require(self.number > 0)

    def apply(self, fight: Fight) -> Affected:
        fight.round = self.number
        fight.turns = RoundTurns()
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


RoundEvent = Passed | RoundStarted
