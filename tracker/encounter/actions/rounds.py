"""Rounds, and the turns that are skipped or put off."""

from tracker.base.refusal import Refusal
from tracker.characters.kinds import condition_named
from tracker.encounter.actions.command import Events, Play, Situation
from tracker.encounter.actions.conditions import ConditionActed, ConditionEnded
from tracker.encounter.actions.kinds import Affected, Logged, once_begun, require
from tracker.encounter.state import turns
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.round_turns import RoundTurns
from tracker.encounter.state.sides import is_scene


class Passed(Logged, frozen=True, tag="passed"):
    kind, category, turn = "pass", "other", "ends"

    who: int

    def check(self) -> None:
        """The replay checks that they are there."""

    def apply(self, fight: Fight) -> Affected | None:
        was = fight.combatants[self.who]
        fight.spend_turn(self.who, fight.in_sight([self.who]))
        return once_begun(fight, was, fight.combatants[self.who])


def _check_turns(fight: Fight) -> None:
    if is_scene(fight):
        raise Refusal("no_turns_in_scene")


class Pass(Play, frozen=True):
    action = "pass"

    who: tuple[int, ...]

    def decide(self, situation: Situation) -> Events:
        _check_turns(situation.fight)
        return [Passed(each.id) for each in situation.bodies(self.who) if situation.fight.unspent_turns(each)]


class Waited(Logged, frozen=True, tag="waited"):
    kind, category, turn = "wait", "other", "ends"

    who: int

    def check(self) -> None:
        """The replay checks that they are there."""

    def apply(self, fight: Fight) -> Affected | None:
        fight.turns.wait(self.who)
        return once_begun(fight, fight.combatants[self.who], fight.combatants[self.who])


class Wait(Play, frozen=True):
    """They keep their turn, and play it last in this round."""

    action = "wait"

    who: int

    def decide(self, situation: Situation) -> Events:
        fight, waiter = situation.fight, situation.fight.body_of(self.who)
        _check_turns(fight)
        if not turns.turns_left(fight, waiter):
            raise Refusal("no_turn", name=waiter.name)
        if turns.due(fight, situation.rules) == [waiter]:
            raise Refusal("nobody_to_wait_for", name=waiter.name)
        return [Waited(waiter.id)]


class RoundStarted(Logged, frozen=True, tag="round_started"):
    kind, category, turn = "round", "round", "ends"

    number: int

    def check(self) -> None:
        require(self.number > 0)

    def apply(self, fight: Fight) -> Affected:
        lapsing = fight.lapsing() if fight.round else []
        for who, condition in lapsing:
            fight.put(fight.combatants[who].without(condition.__eq__))
        fight.lapsed = frozenset((who, condition.name) for who, condition in lapsing)
        fight.round, fight.turns = self.number, RoundTurns()
        return (), ()


class NextRound(Play, frozen=True):
    action = "next_round"

    def decide(self, situation: Situation) -> Events:
        fight, rules = situation.fight, situation.rules
        acting = [ConditionActed(name, rules.wound_steps, rules.points_factor) for name in _that_may_act(situation)]
        expired = [ConditionEnded(who, each.name, True, each.secret) for who, each in fight.lapsing()]
        return [*acting, RoundStarted(fight.round + 1), *expired]


def _that_may_act(situation: Situation) -> list[str]:
    """Those that someone has, and those that a correction could yet give them. What heals comes first."""
    fight = situation.fight
    inflicted = {weapon.inflicts for each in (fight.gone | fight.combatants).values() for weapon in each.sheet.weapons}
    kinds = [condition for each in fight.combatants.values() for condition in each.conditions] + [
        *fight.staked.values(),
        *(condition_named(name, situation.conditions) for name in sorted(inflicted - {""})),
    ]
    return list(dict.fromkeys(each.name for each in sorted(kinds, key=lambda each: each.change < 0) if each.change))


RoundEvent = Passed | Waited | RoundStarted
