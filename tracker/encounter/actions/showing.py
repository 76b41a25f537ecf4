"""What the players' screen and phones are on: this encounter, or a waiting screen."""

from typing import Self

from msgspec.structs import replace

from tracker.encounter.actions.command import Command, Events, Situation
from tracker.encounter.actions.kinds import Unlogged, require
from tracker.encounter.state.fight import Fight, Showing


class Shown(Unlogged, frozen=True, tag="shown"):
    """The one with the highest step in a campaign says what the players see."""

    turn = "stays"

    step: int
    in_sight: bool
    """False for the waiting screen."""

    def check(self) -> None:
        require(self.step >= 0)

    def detached(self, key: str) -> Self:
        return replace(self, step=0)

    def apply(self, fight: Fight) -> None:
        fight.showing = Showing(self.step, self.in_sight, self.in_sight or fight.showing.ever)


class Show(Command, frozen=True):
    action = "show"

    in_sight: bool = True

    def decide(self, situation: Situation) -> Events:
        return [Shown(situation.step, self.in_sight)]
