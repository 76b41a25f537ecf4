"""An encounter as a whole: its name, when it is in play, and making a new one out of it."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Self

from msgspec.structs import replace

from tracker.base import limits
from tracker.characters.library import Library
from tracker.encounter.actions.command import Command, Events, Play, Situation
from tracker.encounter.actions.health import carry
from tracker.encounter.actions.kinds import Unlogged, require
from tracker.encounter.actions.order import Paired, Reordered
from tracker.encounter.actions.roster import Arrived, sheet_updates
from tracker.encounter.actions.rounds import RoundStarted
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.heroes import HeroStatus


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


class Resumed(Unlogged, frozen=True, tag="resumed"):
    """Play starts or comes back here. The highest step in a campaign marks the encounter in play."""

    turn = "stays"
    step: int

    def check(self) -> None:
        require(self.step >= 0)

    def detached(self) -> Self:
        return replace(self, step=0)

    def apply(self, fight: Fight) -> None:
        fight.resumed_at = self.step
        fight.begin(self.id)


class Resume(Play, frozen=True):
    """Bring the heroes up to date, and nothing else. Any other play does so too."""

    action = "resume"

    def decide(self, situation: Situation) -> Events:
        return []


EncounterEvent = Named | Resumed


def catching_up(fight: Fight, library: Library, known: Mapping[str, HeroStatus]) -> Events:
    """The events that bring the heroes of this fight up to date."""
    behind = (each for each in fight.combatants.values() if each.hero)
    carried = [carry(each, known[each.hero].wounds if each.hero in known else 0, library.rules) for each in behind]
    changed = [event for event in carried if event.wounds != fight.combatants[event.who].carried_wounds]
    return [*sheet_updates(fight, library.sheets, library.rules), *changed]


def fresh_copy(fight: Fight) -> Events:
    """The same roster, order and pairings, unhurt and with nothing played."""
    present = fight.combatants
    events: Events = [RoundStarted(1)]
    events += [Arrived(replace(each.carrying(0), conditions=(), withdrawal="")) for each in present.values()]
    pinned = (who for who in present if who in fight.pinned and fight.opponents[who] in present)
    events += [Paired(who, fight.opponents[who]) for who in pinned]
    if fight.order:
        events.append(Reordered(tuple(who for who in fight.order if who in present)))
    return events


def unused_name(name: str, taken: Iterable[str]) -> str:
    names = set(taken)
    numbered = (f"{name[: limits.NAME_LENGTH - 8]} ({number})" for number in count(2))
    return name if name not in names else next(each for each in numbered if each not in names)
