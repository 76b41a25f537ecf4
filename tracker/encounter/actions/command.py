"""What every command has in common."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple, Protocol

from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.kinds import Amended, BaseEvent
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Attitude, Fight
from tracker.encounter.state.heroes import HeroStatus
from tracker.rules.conditions import READY_MADE, ConditionKind
from tracker.rules.house import HouseRules

Events = list[BaseEvent]


class Past(Protocol):
    """The events of an encounter so far."""

    @property
    def events(self) -> Sequence[BaseEvent]: ...

    def amended(self, entry: int) -> Amended:
        """Refuses an id that is not that of a line of the log."""

    def before(self, event_id: int) -> Fight: ...

    def after(self, events: Sequence[BaseEvent]) -> Fight: ...


class Situation(NamedTuple):
    """All that a command may look at."""

    fight: Fight
    timeline: Past
    rules: HouseRules
    heroes: Mapping[str, HeroStatus]
    step: int = 0
    """The one that the events will be stored in. No other in the campaign has its number."""
    conditions: Sequence[ConditionKind] = READY_MADE
    attitudes: Mapping[str, Attitude] = {}
    """As the sides were last left in the campaign."""
    sheets: Mapping[str, Sheet] = {}
    """The library's."""

    def those(self, ids: Iterable[int]) -> list[Combatant]:
        found = [self.fight.get(who) for who in dict.fromkeys(ids)]
        if not found:
            raise Refusal("nobody")
        return found

    def bodies(self, ids: Iterable[int]) -> list[Combatant]:
        """With their host in the place of anyone who is in one."""
        return self.those(self.fight.body_of(who).id for who in ids)


class Command(Record, frozen=True):
    action: ClassVar[str]
    """The stored code of the step, which names it in the Undo menu."""

    @abstractmethod
    def decide(self, situation: Situation) -> Events:
        """No events means that there is nothing to change."""

    def is_play(self, fight: Fight) -> bool:
        """Whether this starts or resumes the encounter, as opposed to preparing or correcting it."""
        return False

    def is_at_the_table(self) -> bool:
        """Whether the players are then shown the encounter. Tending wounds does not count."""
        return False

    def reopens(self) -> bool:
        """Whether an encounter that has ended is taken up again."""
        return False


class Play(Command, frozen=True):
    def is_play(self, fight: Fight) -> bool:
        return True

    def is_at_the_table(self) -> bool:
        return True
