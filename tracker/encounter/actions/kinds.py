"""The kinds of event, and what each must say of itself.

An event's tag, its fields and its `apply` are part of the campaign format. `apply` reads the event and the fight,
never the house rules of the day: to change what an event does, give it a field that tells the old from the new.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import ExtendedTest
from tracker.encounter.state.fight import Fight

Kind = Literal[
    "round", "exchange", "wound", "healing", "rest", "carried", "condition", "condition_end", "arrival", "departure",
    "visibility", "edit", "renumbering", "pass", "surrender", "flight", "return", "test_dropped", "end", "taken_up",
    "gauge", "transfer", "transfer_end", "transfer_secrecy", "side_change", "effect", "wait", "reload", "roll",
]  # fmt: skip
"""The public code that exports give an entry."""
Category = Literal[
    "round", "wound", "double_wound", "knockout", "tie", "scratch", "miss", "held", "shielded", "win", "failure",
    "healing", "condition", "arrival", "departure", "other", "help", "end", "gauge", "transfer", "side",
]  # fmt: skip
"""What a log entry is at a glance. It picks the icon, and filters the log."""

TurnEffect = Literal["ends", "may_change", "may_change_if_undone", "stays"]
"""What becomes of the pair that is proposed."""

Those = tuple[Combatant, ...]
Affected = tuple[Those, Those] | tuple[Those, Those, ExtendedTest]
"""Those whom an event is about, just before it and just after; and the extended test that it moved, if any."""


class Blow(NamedTuple):
    target: int
    damage: int
    severity: str


class BaseEvent(Record, frozen=True, kw_only=True):
    id: int = 0
    """Given when it is stored. Ids rise through an encounter, and none is given twice, even after an undo."""

    @property
    @abstractmethod
    def turn(self) -> TurnEffect: ...

    @abstractmethod
    def check(self) -> None:
        """Refuses what no command could have made. For the events of an imported encounter."""

    def detached(self, key: str) -> Self:
        """Cut loose from the heroes and the other encounters of the campaign that it was played in.

        `key` is the import's own, for the identities that must differ from all others.
        """
        return self


class Amended(NamedTuple):
    """An event, and what amendments have made of its entry."""

    event: BaseEvent
    struck_out: bool = False
    note: str = ""
    public_note: bool = False


class Unlogged(BaseEvent, frozen=True):
    """It makes no line in the log, so it has no sentence and players never see it."""

    @abstractmethod
    def apply(self, fight: Fight) -> None: ...


class Logged(BaseEvent, frozen=True):
    @property
    @abstractmethod
    def kind(self) -> Kind: ...

    @property
    @abstractmethod
    def category(self) -> Category: ...

    @abstractmethod
    def apply(self, fight: Fight) -> Affected | None:
        """Change `fight` in place. None keeps it out of the log."""

    def as_played(self, fight: Fight) -> Self:
        """With what depends on the moment filled in. This is what is applied, and what its entry holds."""
        return self

    def blows(self) -> Sequence[Blow]:
        return ()


class Strikable(Logged, frozen=True):
    @abstractmethod
    def concerned(self) -> Sequence[int]:
        """Whom its entry is about when it is struck out, and so not applied."""


def once_begun(fight: Fight, was: Combatant, now: Combatant) -> Affected | None:
    """For a change to one combatant that is not logged while the encounter is being prepared."""
    return None if fight.begun_at is None else ((was,), (now,))


def require(sound: object) -> None:
    if not sound:
        raise Refusal("inconsistent_encounter")
