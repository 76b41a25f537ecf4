"""Changing a line of the log after the fact. The timeline applies an amendment where its entry stands."""

from abc import abstractmethod
from typing import NamedTuple

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.encounter.actions.command import Command, Events, Situation
from tracker.encounter.actions.kinds import BaseEvent, Strikable, require
from tracker.encounter.actions.play import Exchanged, check_exchange
from tracker.encounter.state.exchange import Exchange, Participant, settle
from tracker.rules.dice import Roll


class Amended(NamedTuple):
    """An event, and what amendments have made of its entry."""

    event: BaseEvent
    struck_out: bool = False
    note: str = ""


class _Amendment(BaseEvent, frozen=True):
    entry: int
    """The id of an earlier event."""

    @abstractmethod
    def amend(self, was: Amended) -> Amended:
        """Refuses an entry that it does not suit."""


class Corrected(_Amendment, frozen=True, tag="corrected"):
    turn = "stays"
    exchange: Exchange

    def check(self) -> None:
        check_exchange(self.exchange)

    def amend(self, was: Amended) -> Amended:
        corrected = Exchanged(self.exchange, id=self.entry)
        require(isinstance(was.event, Exchanged) and was.event.concerned() == corrected.concerned())
        return was._replace(event=corrected)


class Revision(Record, frozen=True):
    """What the GM can change on one side of a past exchange."""

    roll: Roll | None
    modifier: int = 0
    overrule: int | None = None

    @classmethod
    def of(cls, participant: Participant) -> "Revision":
        return cls(participant.roll, participant.stance.modifier, participant.overrule)


def revised(exchange: Exchange, active: Revision, reactive: Revision) -> Exchange:
    """The exchange settled again, under the rules and with the figures of its own time."""
    participants = []
    for participant, revision in zip(exchange.participants, (active, reactive), strict=True):
        if revision.overrule is not None:
            limits.check_range("damage", revision.overrule, 0, limits.HEALTH)
        stance = replace(participant.stance, modifier=revision.modifier)
        participants.append(replace(participant, roll=revision.roll, stance=stance, overrule=revision.overrule))
    return settle(participants[0], participants[1], exchange.wounding, exchange.rules)


def _exchange(situation: Situation, entry: int) -> Exchange:
    exchange = situation.timeline.entry(entry).exchange
    if exchange is None:
        raise Refusal("not_an_exchange")
    return exchange


class Correct(Command, frozen=True):
    action = "correct"
    entry: int
    active: Revision
    reactive: Revision

    def decide(self, situation: Situation) -> Events:
        was = _exchange(situation, self.entry)
        now = revised(was, self.active, self.reactive)
        return [] if now == was else [Corrected(self.entry, now)]


class Overrule(Command, frozen=True):
    """Set the damage that one side of an exchange deals: side 0 is the active, 1 the reactive."""

    action = "overrule"
    entry: int
    side: int
    damage: int

    def decide(self, situation: Situation) -> Events:
        participants = _exchange(situation, self.entry).participants
        if not participants[self.side].margin or participants[1 - self.side].id is None:
            raise Refusal("no_blow")
        revisions = [Revision.of(participant) for participant in participants]
        revisions[self.side] = replace(revisions[self.side], overrule=self.damage)
        return Correct(self.entry, *revisions).decide(situation)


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
        entry = situation.timeline.entry(self.entry)
        if not isinstance(entry.event, Strikable):
            raise Refusal("not_strikable")
        return [] if entry.struck_out == self.struck_out else [StruckOut(self.entry, self.struck_out)]


class Noted(_Amendment, frozen=True, tag="noted"):
    turn = "stays"
    text: str

    def check(self) -> None:
        limits.check_text("notes", self.text, limits.NOTES_LENGTH)

    def amend(self, was: Amended) -> Amended:
        return was._replace(note=self.text)


class Annotate(Command, frozen=True):
    """A round's note is the note of its heading."""

    action = "note"
    entry: int
    text: str

    def decide(self, situation: Situation) -> Events:
        text = limits.check_text("notes", self.text.strip(), limits.NOTES_LENGTH)
        return [] if situation.timeline.entry(self.entry).note == text else [Noted(self.entry, text)]


Amendment = Corrected | StruckOut | Noted
