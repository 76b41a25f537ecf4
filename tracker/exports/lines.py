"""An entry in a report. It is worded when a format asks, and only as far as that format goes."""

from abc import ABC, abstractmethod
from functools import cached_property

from msgspec import UNSET
from msgspec.structs import replace

from tracker.encounter.actions.exchanges import Exchanged
from tracker.encounter.log import told
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import PublicProjection
from tracker.encounter.log.telling import tell
from tracker.encounter.log.told import Telling
from tracker.encounter.state.intent import AreaAttack
from tracker.exports.facts import EntryFacts, ExtendedFacts, WhoFacts, WoundFacts, target_facts
from tracker.text.conditions import condition_name
from tracker.text.entries import Wording, describe, note_text
from tracker.text.exchanges import whole_arithmetic
from tracker.text.language import Language
from tracker.text.narrative import narrate, narrate_public


class Line(ABC):
    def __init__(self, lang: Language, narrative: bool, telling: Telling) -> None:
        self._lang, self._narrative, self.telling = lang, narrative, telling

    @property
    @abstractmethod
    def wording(self) -> Wording: ...

    @property
    def arithmetic(self) -> tuple[str, ...]:
        return ()

    @property
    def note(self) -> str:
        """With its label."""
        return self._lang.labelled(self._lang.tr("Note"), self.telling.note) if self.telling.note else ""

    @property
    def facts(self) -> EntryFacts:
        telling, what, wording = self.telling, self.telling.what, self.wording
        return EntryFacts(
            kind=telling.kind,
            outcome=what.outcome if isinstance(what, told.Opposition) else None,
            wounds=[
                WoundFacts(each.target.id, each.damage, each.severity, each.target.health) for each in telling.wounds
            ],
            who=[WhoFacts(each.id, each.name, each.health) for each in telling.who],
            condition=condition_name(self._lang, what.condition) if isinstance(what, told.ConditionChange) else UNSET,
            purpose=what.purpose if isinstance(what, told.Opposition) else UNSET,
            label=what.label if isinstance(what, told.Opposition) else UNSET,
            ending=what.ending if isinstance(what, told.End) else UNSET,
            gauge=what.level.key if isinstance(what, told.GaugeChange) else UNSET,
            look="held" if wording.category == "shielded" else wording.category,
            text=wording.headline,
            details=wording.details,
            marks=wording.marks,
            note=wording.note,
        )


class PlayersLine(Line):
    @cached_property
    def wording(self) -> Wording:
        return narrate_public(self._lang, self.telling, dice=not self._narrative)

    @property
    def facts(self) -> EntryFacts:
        facts, what = replace(super().facts, dice=self.telling.dice), self.telling.what
        if isinstance(what, told.Opposition):
            return replace(facts, skill_used=what.skill, weapons_used=what.weapons)
        return facts


class GmLine(Line):
    def __init__(self, lang: Language, narrative: bool, entry: Entry, projection: PublicProjection) -> None:
        super().__init__(lang, narrative, tell(entry))
        self._entry, self._projection = entry, projection

    @cached_property
    def wording(self) -> Wording:
        return (narrate if self._narrative else describe)(self._lang, self._entry, self.telling)

    @property
    def arithmetic(self) -> tuple[str, ...]:
        entry = self._entry
        if self._narrative or entry.struck_out or not isinstance(entry.event, Exchanged):
            return ()
        return tuple(whole_arithmetic(self._lang, entry.event.exchanges, entry.before))

    @property
    def note(self) -> str:
        """Its label tells the GM whether it is public."""
        if self._entry.note and self._entry.public_note:
            return note_text(self._lang, self._entry, withheld=not self._projection.note(self._entry))
        return super().note

    @property
    def facts(self) -> EntryFacts:
        entry = self._entry
        facts = replace(
            super().facts,
            who=[WhoFacts(each.id, each.name, each.health) for each in entry.after],
            knocked_out=tuple(each.id for each in entry.fallen),
            public_note=entry.public_note or UNSET,
        )
        if entry.struck_out:
            return replace(facts, kind="struck", outcome=None, wounds=(), purpose=UNSET, label=UNSET)
        return self._with_figures(facts, entry.event) if isinstance(entry.event, Exchanged) else facts

    def _with_figures(self, facts: EntryFacts, event: Exchanged) -> EntryFacts:
        """An area attack reads as an exchange with its first target, and lists them all under `targets`."""
        exchange, intent, test = event.exchange, event.exchange.intent, self._entry.extended
        targets = [target_facts(self._lang, each) for each in event.exchanges]
        return replace(
            facts,
            gauge=intent.gauge or UNSET,
            benefit=UNSET if intent.beneficiary is None else exchange.granted,
            targets=targets if isinstance(intent, AreaAttack) else UNSET,
            extended=UNSET if test is None else ExtendedFacts(test.lead, test.goal),
            neither_hits=exchange.neither_hits,
            simultaneous=exchange.simultaneous,
            wounding=exchange.wounding,
            balance=exchange.balance,
            active=targets[0].active,
            reactive=targets[0].reactive,
            corrected=self._entry.original is not None,
            already_out=tuple(each.id for each in self._entry.already_out),
        )
