"""What every command has in common."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from tracker.encounter.combatant import Combatant
from tracker.encounter.events import Event
from tracker.encounter.fight import Fight
from tracker.encounter.heroes import Whereabouts
from tracker.encounter.timeline import Timeline
from tracker.rules.house import HouseRules
from tracker.rules.record import Record
from tracker.rules.refusal import Refusal


class Scene(NamedTuple):
    """All that a command may look at."""

    fight: Fight
    timeline: Timeline
    rules: HouseRules
    heroes: Mapping[str, Whereabouts]

    def those(self, ids: Iterable[int]) -> list[Combatant]:
        found = [self.fight.get(who) for who in dict.fromkeys(ids)]
        if not found:
            raise Refusal("nobody")
        return found


class Command(Record, frozen=True):
    action: ClassVar[str]
    """The stored code of the step, which names it in the Undo menu."""

    def decide(self, scene: Scene) -> list[Event]:
        """No events means that there is nothing to change."""
        raise NotImplementedError

    def is_play(self, fight: Fight) -> bool:
        """Whether this starts or resumes the encounter, as opposed to preparing or correcting it."""
        return False


class Play(Command, frozen=True):
    def is_play(self, fight: Fight) -> bool:
        return True
