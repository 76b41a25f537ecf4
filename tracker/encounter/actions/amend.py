"""Changing a line of the log after the fact. The timeline applies an amendment where its entry stands."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.encounter.actions.command import Command, Events, Situation
from tracker.encounter.actions.ending import Ended
from tracker.encounter.actions.exchanges import Exchanged
from tracker.encounter.actions.kinds import Amended, BaseEvent, Strikable, require
from tracker.encounter.state.exchange import Exchange, settle, without_shields
from tracker.encounter.state.fight import Ending
from tracker.encounter.state.revision import Aim, Revision, revised


class _Amendment(BaseEvent, frozen=True):
    entry: int
    """The id of an earlier event."""

    @abstractmethod
    def amend(self, was: Amended) -> Amended:
        """Refuses an entry that it does not suit."""


class Corrected(_Amendment, frozen=True, tag="corrected"):
    turn = "stays"
    exchange: Exchange
    others: tuple[Exchange, ...] = ()

    def check(self) -> None:
        Exchanged(self.exchange, self.others).check()

    def detached(self, key: str) -> Self:
        return replace(self, exchange=Exchanged(self.exchange, id=self.entry).detached(key).exchange)

    def amend(self, was: Amended) -> Amended:
        require(isinstance(was.event, Exchanged) and was.event.exchange.active.id == self.exchange.active.id)
        return was._replace(event=Exchanged(self.exchange, self.others, id=self.entry))


def _exchanges(situation: Situation, entry: int) -> tuple[Exchange, ...]:
    event = situation.timeline.amended(entry).event
    if not isinstance(event, Exchanged):
        raise Refusal("not_an_exchange")
    return event.exchanges


def _corrected(entry: int, was: Sequence[Exchange], now: Sequence[Exchange]) -> Events:
    return [] if [*now] == [*map(without_shields, was)] else [Corrected(entry, now[0], tuple(now[1:]))]


class Correct(Command, frozen=True):
    action = "correct"
    entry: int
    active: Revision
    reactive: Revision
    others: tuple[Revision, ...] | None = None
    """For the further targets of an area attack. None leaves them alone."""
    aim: Aim | None = None

    def result(self, situation: Situation) -> list[Exchange]:
        was = _exchanges(situation, self.entry)
        others = [Revision.against(each) for each in was[1:]] if self.others is None else self.others
        then = situation.timeline.before(self.entry)
        return revised(
            was, self.active, [self.reactive, *others], self.aim, then, situation.rules, situation.conditions
        )

    def decide(self, situation: Situation) -> Events:
        return _corrected(self.entry, _exchanges(situation, self.entry), self.result(situation))


class Overrule(Command, frozen=True):
    """Set the damage that one side deals, or the healing or help given: side 0 is the active, 1 the reactive."""

    action = "overrule"
    entry: int
    side: int
    damage: int
    target: int = 0
    """In an area attack, its place among the targets."""

    def decide(self, situation: Situation) -> Events:
        was, figure = _exchanges(situation, self.entry), limits.check_range("damage", self.damage, 0, limits.HEALTH)
        exchange = was[self.target]
        active, reactive = participants = exchange.participants
        if exchange.intent.beneficiary is not None and exchange.outcome == "active":
            exchange = replace(exchange, benefit_overrule=figure)
        elif not participants[self.side].margin or participants[1 - self.side].id is None:
            raise Refusal("no_blow")
        elif self.side:
            exchange = replace(exchange, reactive=replace(reactive, overrule=figure))
        else:
            exchange = replace(exchange, active=replace(active, overrule=figure))
        now = [*map(without_shields, was)]
        now[self.target] = settle(exchange)
        return _corrected(self.entry, was, now)


class OutcomeChanged(_Amendment, frozen=True, tag="outcome_changed"):
    turn = "stays"
    outcome: Ending

    def check(self) -> None:
        """`amend` checks what it changes."""

    def amend(self, was: Amended) -> Amended:
        require(isinstance(was.event, Ended))
        return was._replace(event=Ended(self.outcome, id=self.entry))


class ChangeOutcome(Command, frozen=True):
    action = "correct"
    entry: int
    outcome: Ending

    def decide(self, situation: Situation) -> Events:
        event = situation.timeline.amended(self.entry).event
        if not isinstance(event, Ended):
            raise Refusal("not_ended")
        return [] if event.outcome == self.outcome else [OutcomeChanged(self.entry, self.outcome)]


class StruckOut(_Amendment, frozen=True, tag="struck_out"):
    turn = "may_change"
    struck_out: bool = True

    def check(self) -> None:
        """`amend` checks what it strikes."""

    def amend(self, was: Amended) -> Amended:
        require(isinstance(was.event, Strikable))
        return was._replace(struck_out=self.struck_out)


class StrikeOut(Command, frozen=True):
    action = "strike"
    entry: int
    struck_out: bool = True

    def decide(self, situation: Situation) -> Events:
        entry = situation.timeline.amended(self.entry)
        if not isinstance(entry.event, Strikable):
            raise Refusal("not_strikable")
        return [] if entry.struck_out == self.struck_out else [StruckOut(self.entry, self.struck_out)]


class StrikeOutAll(Command, frozen=True):
    action = "strike"
    entries: tuple[int, ...]
    struck_out: bool = True

    def decide(self, situation: Situation) -> Events:
        return [event for entry in self.entries for event in StrikeOut(entry, self.struck_out).decide(situation)]


class Noted(_Amendment, frozen=True, tag="noted"):
    turn = "stays"
    text: str
    public: bool = False

    def check(self) -> None:
        limits.check_text("notes", self.text, limits.NOTES_LENGTH)

    def amend(self, was: Amended) -> Amended:
        return was._replace(note=self.text, public_note=self.public and bool(self.text))


class Annotate(Command, frozen=True):
    """A round's note is the note of its heading."""

    action = "note"
    entry: int
    text: str
    public: bool = False

    def decide(self, situation: Situation) -> Events:
        text = limits.check_text("notes", self.text.strip(), limits.NOTES_LENGTH)
        entry, public = situation.timeline.amended(self.entry), self.public and bool(text)
        return [] if (entry.note, entry.public_note) == (text, public) else [Noted(self.entry, text, public)]


Amendment = Corrected | OutcomeChanged | StruckOut | Noted
