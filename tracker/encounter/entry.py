"""A line of the log."""

from typing import Literal

from tracker.encounter.combatant import Combatant
from tracker.encounter.events import (
    Arrived,
    ConditionEnded,
    ConditionGiven,
    Event,
    Exchanged,
    Healed,
    Left,
    Passed,
    Rested,
    Retagged,
    RoundStarted,
    SheetEdited,
    VisibilityChanged,
    Wounded,
    WoundsCarried,
)
from tracker.encounter.exchange import Exchange
from tracker.rules.record import Record

Look = Literal[
    "round", "wound", "double_wound", "knockout", "tie", "scratch", "miss", "held", "win", "failure",
    "healing", "condition", "arrival", "departure", "other",
]  # fmt: skip
"""What an entry is at a glance. It picks the icon, and filters the log."""

_KINDS: dict[type, tuple[str, Look]] = {
    RoundStarted: ("round", "round"),
    Exchanged: ("exchange", "win"),
    Wounded: ("wound", "wound"),
    Healed: ("healing", "healing"),
    Rested: ("rest", "healing"),
    WoundsCarried: ("carried", "arrival"),
    ConditionGiven: ("condition", "condition"),
    ConditionEnded: ("condition_end", "condition"),
    Arrived: ("arrival", "arrival"),
    Left: ("departure", "departure"),
    VisibilityChanged: ("visibility", "other"),
    SheetEdited: ("edit", "other"),
    Retagged: ("renumbering", "other"),
    Passed: ("pass", "other"),
}


class Entry(Record, frozen=True):
    id: int
    """The position of its event in the encounter."""
    round: int
    event: Event
    """As corrected."""
    before: tuple[Combatant, ...] = ()
    """Those concerned, just before. In an exchange: the active, then the reactive unless it is a difficulty."""
    after: tuple[Combatant, ...] = ()
    original: Exchange | None = None
    """What was first entered, if it has been corrected."""
    struck: bool = False
    note: str = ""

    @property
    def kind(self) -> str:
        """The code that exports give this entry."""
        return _KINDS[type(self.event)][0]

    @property
    def exchange(self) -> Exchange | None:
        return self.event.exchange if isinstance(self.event, Exchanged) else None

    @property
    def wounds(self) -> list[tuple[Combatant, int]]:
        """Who took how much damage, as they were left. Empty if struck out."""
        if self.struck:
            return []
        if isinstance(self.event, Wounded):
            return [(self.after[0], self.event.amount)]
        if exchange := self.exchange:
            blows = zip(self.after, (exchange.reactive.dealt, exchange.active.dealt), strict=False)
            return [(target, damage) for target, damage in blows if damage][::-1]
        return []

    def severity(self, damage: int) -> str:
        """The name of one of this entry's wounds, under the house rules of its time."""
        if isinstance(self.event, Exchanged):
            return self.event.exchange.rules.wound_name(damage)
        assert isinstance(self.event, Wounded)
        return self.event.severity

    @property
    def fallen(self) -> list[Combatant]:
        """Those whom this entry puts out of the fight."""
        return [now for was, now in zip(self.before, self.after, strict=True) if was.standing and not now.standing]

    @property
    def already_out(self) -> list[Combatant]:
        """Those who fought here although a correction has since put them out earlier."""
        return [each for each in self.before if not each.standing] if self.exchange and not self.struck else []

    @property
    def look(self) -> Look:
        if self.fallen:
            return "knockout"
        exchange = self.exchange
        return _KINDS[type(self.event)][1] if exchange is None else look_of(exchange)

    def is_like(self, looks: tuple[str, ...]) -> bool:
        """For filters, where a knock-out is also a wound, and an amended entry has a kind of its own."""
        amended = self.original is not None or self.struck or bool(self.note)
        return self.look in looks or ("amended" in looks and amended) or ("wound" in looks and bool(self.wounds))


def look_of(exchange: Exchange) -> Look:
    blows = sum(party.dealt > 0 for party in exchange.parties)
    if blows:
        return "double_wound" if blows == 2 else "wound"
    if exchange.outcome == "reactive" and exchange.reactive.id is None:
        return "failure"
    if exchange.outcome != "tie":
        return "held" if any(party.damage == 0 for party in exchange.parties) else "win"
    if exchange.neither_hits:
        return "miss"
    return "scratch" if exchange.simultaneous and exchange.wounding else "tie"
