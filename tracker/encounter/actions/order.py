"""The order of play, and the opponents that the GM sets."""

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.encounter.actions.command import Command, Events, Situation
from tracker.encounter.actions.kinds import Unlogged, require
from tracker.encounter.state.fight import Fight


class Reordered(Unlogged, frozen=True, tag="reordered"):
    """An empty order hands it back to the house rules."""

    turn = "may_change"
    order: tuple[int, ...]

    def check(self) -> None:
        require(len(self.order) <= limits.COMBATANTS)

    def apply(self, fight: Fight) -> None:
        fight.order = self.order


class Reorder(Command, frozen=True):
    action = "reorder"
    order: tuple[int, ...]

    def decide(self, situation: Situation) -> Events:
        order = tuple(each.id for each in situation.those(self.order)) if self.order else ()
        return [] if order == situation.fight.order else [Reordered(order)]


class Paired(Unlogged, frozen=True, tag="paired"):
    turn = "may_change"
    who: int
    opponent: int | None

    def check(self) -> None:
        require(self.who != self.opponent)

    def apply(self, fight: Fight) -> None:
        if self.opponent is None:
            fight.pairings.release(self.who)
        else:
            fight.pairings.pin(self.who, self.opponent)


class Pair(Command, frozen=True):
    action = "pair"
    who: tuple[int, ...]
    opponent: int | None

    def decide(self, situation: Situation) -> Events:
        those, opponent = situation.bodies(self.who), situation.fight.body_of(self.opponent) if self.opponent else None
        if opponent is not None and opponent in those:
            raise Refusal("against_itself", name=opponent.name)
        return [Paired(each.id, None if opponent is None else opponent.id) for each in those]


OrderEvent = Reordered | Paired
