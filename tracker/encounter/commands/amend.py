"""Commands that change a line of the log after the fact."""

from msgspec.structs import replace

from tracker.encounter import events as ev
from tracker.encounter.commands.command import Command, Scene
from tracker.encounter.exchange import Exchange, Party, settle
from tracker.rules import limits
from tracker.rules.dice import Roll
from tracker.rules.record import Record
from tracker.rules.refusal import Refusal

STRIKABLE = (ev.Exchanged, ev.Wounded, ev.Healed)


class Revision(Record, frozen=True):
    """What the GM can change on one side of a past exchange."""

    roll: Roll | None
    modifier: int = 0
    overrule: int | None = None

    @classmethod
    def of(cls, party: Party) -> "Revision":
        return cls(party.roll, party.stance.modifier, party.overrule)


def revised(exchange: Exchange, active: Revision, reactive: Revision) -> Exchange:
    """The exchange settled again, under the rules and with the figures of its own time."""
    if active.roll is None:
        raise Refusal("empty", field="dice")
    parties = []
    for party, revision in zip(exchange.parties, (active, reactive), strict=True):
        if revision.overrule is not None:
            limits.check_range("damage", revision.overrule, 0, limits.HEALTH)
        stance = replace(party.stance, modifier=revision.modifier)
        parties.append(replace(party, roll=revision.roll, stance=stance, overrule=revision.overrule))
    return settle(parties[0], parties[1], exchange.wounding, exchange.rules)


def _exchange(scene: Scene, entry: int) -> Exchange:
    exchange = scene.timeline.entry(entry).exchange
    if exchange is None:
        raise Refusal("not_an_exchange")
    return exchange


class Correct(Command, frozen=True):
    action = "correct"
    entry: int
    active: Revision
    reactive: Revision

    def decide(self, scene: Scene) -> list[ev.Event]:
        was = _exchange(scene, self.entry)
        now = revised(was, self.active, self.reactive)
        return [] if now == was else [ev.Corrected(self.entry, now)]


class Overrule(Command, frozen=True):
    """Set the damage that one side of an exchange deals: side 0 is the active, 1 the reactive."""

    action = "overrule"
    entry: int
    side: int
    damage: int

    def decide(self, scene: Scene) -> list[ev.Event]:
        parties = _exchange(scene, self.entry).parties
        if not parties[self.side].margin or parties[1 - self.side].id is None:
            raise Refusal("no_blow")
        revisions = [Revision.of(party) for party in parties]
        revisions[self.side] = replace(revisions[self.side], overrule=self.damage)
        return Correct(self.entry, *revisions).decide(scene)


class Strike(Command, frozen=True):
    action = "strike"
    entry: int
    struck: bool = True

    def decide(self, scene: Scene) -> list[ev.Event]:
        entry = scene.timeline.entry(self.entry)
        if not isinstance(entry.event, STRIKABLE):
            raise Refusal("not_strikable")
        return [] if entry.struck == self.struck else [ev.Struck(self.entry, self.struck)]


class Annotate(Command, frozen=True):
    """A round's note is the note of its heading."""

    action = "note"
    entry: int
    text: str

    def decide(self, scene: Scene) -> list[ev.Event]:
        text = limits.check_text("notes", self.text.strip(), limits.NOTES_LENGTH)
        return [] if scene.timeline.entry(self.entry).note == text else [ev.Noted(self.entry, text)]
