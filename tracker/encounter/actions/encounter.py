"""An encounter as a whole: its name and its texts, when it is in play, and making a new one out of it."""

from collections.abc import Iterable
from itertools import count
from typing import Self

from msgspec.structs import astuple, replace

from tracker.base import limits
from tracker.encounter.actions.command import Command, Events, Play, Situation
from tracker.encounter.actions.kinds import Unlogged, require
from tracker.encounter.actions.order import Paired, Reordered
from tracker.encounter.actions.roster import Arrived
from tracker.encounter.actions.rounds import RoundStarted
from tracker.encounter.actions.sides import AttitudeSet
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight, Texts


class Named(Unlogged, frozen=True, tag="named"):
    turn = "stays"
    name: str

    def check(self) -> None:
        limits.check_name("name", self.name)

    def apply(self, fight: Fight) -> None:
        fight.name = self.name


class Rename(Command, frozen=True):
    action = "rename"
    name: str

    def decide(self, situation: Situation) -> Events:
        name = limits.check_name("name", self.name.strip())
        return [] if name == situation.fight.name else [Named(name)]


class Described(Unlogged, frozen=True, tag="described"):
    turn = "stays"
    texts: Texts

    def check(self) -> None:
        for text in astuple(self.texts):
            limits.check_text("notes", text, limits.NOTES_LENGTH)

    def apply(self, fight: Fight) -> None:
        fight.texts = self.texts


class Describe(Command, frozen=True):
    action = "describe"
    texts: Texts

    def decide(self, situation: Situation) -> Events:
        event = Described(Texts(*(text.strip() for text in astuple(self.texts))))
        event.check()
        return [] if event.texts == situation.fight.texts else [event]


class Resumed(Unlogged, frozen=True, tag="resumed"):
    """Play starts or comes back here. The highest step in a campaign marks the encounter in play."""

    turn = "stays"
    step: int

    def check(self) -> None:
        require(self.step >= 0)

    def detached(self, key: str) -> Self:
        return replace(self, step=0)

    def apply(self, fight: Fight) -> None:
        fight.resumed_at = self.step
        fight.begin(self.id)


class Resume(Play, frozen=True):
    """Bring the heroes up to date, and nothing else. Any other play does so too."""

    action = "resume"

    def reopens(self) -> bool:
        return True

    def decide(self, situation: Situation) -> Events:
        return []


EncounterEvent = Named | Described | Resumed


def fresh_copy(fight: Fight) -> Events:
    """The same texts, roster, attitudes, order and pairings, unhurt and with nothing played."""
    present = fight.combatants
    events: Events = [RoundStarted(1), *(AttitudeSet(*each) for each in fight.attitudes.items())]
    rested = (_at_home(each).alone().carrying(0) for each in present.values())
    events += [Arrived(replace(each, conditions=(), withdrawal="", spent={}, origin="")) for each in rested]
    pinned = (who for who in present if who in fight.pairings.pinned and fight.pairings.opponents[who] in present)
    events += [Paired(who, fight.pairings.opponents[who]) for who in pinned]
    if fight.texts != Texts():
        events.append(Described(fight.texts))
    if fight.order:
        events.append(Reordered(tuple(who for who in fight.order if who in present)))
    return events


def _at_home(each: Combatant) -> Combatant:
    """Back on the side that they came from."""
    return replace(each, sheet=replace(each.sheet, side=each.home_side), home_side=None) if each.home_side else each


def unused_name(name: str, taken: Iterable[str]) -> str:
    names = set(taken)
    numbered = (f"{name[: limits.NAME_LENGTH - 8]} ({number})" for number in count(2))
    return name if name not in names else next(each for each in numbered if each not in names)
