"""The two versions of a report: all that the GM knows, and what the players may."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from tracker.encounter.actions.conditions import ConditionEvent
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import PublicCombatant, PublicProjection
from tracker.encounter.log.statistics import public_tallies, tallies
from tracker.encounter.state import turns
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import Exchange
from tracker.encounter.state.fight import Fight
from tracker.exports.facts import (
    CombatantFacts,
    EntryFacts,
    HealthFacts,
    WhoFacts,
    WoundFacts,
    entry_facts,
    participant_facts,
    statistics_facts,
)
from tracker.exports.report import Line, Table
from tracker.rules.house import HouseRules
from tracker.text import exchanges, sheets, terms
from tracker.text.entries import condition_text, describe, outcome_text
from tracker.text.language import Language, joined
from tracker.text.public import describe_public, public_health


class GmVersion:
    def __init__(self, lang: Language, narrative: bool) -> None:
        self._lang, self._narrative = lang, narrative

    def roster(self, title: str, fight: Fight) -> Table:
        lang = self._lang
        rows: list[tuple[str, ...]] = []
        for each in fight.combatants.values():
            sheet = each.sheet
            state = [condition_text(lang, condition, fight.round) for condition in each.conditions]
            figures = sheets.characteristics_text(lang, sheet) + sheets.skills_text(lang, sheet)
            details = ([] if self._narrative else figures) + state + ([lang.tr("hidden")] if each.hidden else [])
            gear = ", ".join(sheets.gear_text(lang, sheet))
            score = str(fight.participant(each.id, HouseRules()).score)
            rows.append((each.name, sheet.side, score, f"{each.health} / {each.max_health}", gear, ", ".join(details)))
        headings = (lang.tr("Name"), lang.tr("Side"), lang.tr("Score"), lang.tr("Health"))
        return Table(title, (*headings, lang.tr("Equipment"), lang.tr("Sheet")), rows)

    def line(self, entry: Entry) -> Line | None:
        lang, exchange = self._lang, entry.exchange
        wording, arithmetic = describe(lang, entry), []
        if exchange is not None and not entry.struck_out:
            if self._narrative:
                wording = wording._replace(details=tuple(exchanges.wounds_told(lang, entry)))
            else:
                arithmetic = exchanges.arithmetic(lang, exchange, entry.before)
        facts = entry_facts(
            "struck" if entry.struck_out else entry.kind,
            wording,
            [WhoFacts(each.id, each.name, each.health) for each in entry.after],
            [WoundFacts(each.id, damage, severity, each.health) for each, damage, severity in entry.wounds],
        )
        facts = replace(facts, knocked_out=[each.id for each in entry.fallen])
        if isinstance(entry.event, ConditionEvent):
            facts = replace(facts, condition=entry.event.name)
        if exchange is not None and not entry.struck_out:
            facts = _with_exchange(facts, exchange, entry)
        return Line(wording, tuple(arithmetic), facts)

    def note(self, heading: Entry) -> str:
        return heading.note

    def health(self, combatants: Iterable[Combatant]) -> list[tuple[str, HealthFacts]]:
        return [
            (
                self._lang.labelled(each.name, f"{each.health}/{each.max_health}"),
                HealthFacts(each.id, each.health, each.max_health),
            )
            for each in combatants
        ]

    def combatants(
        self, those: Iterable[Combatant], start: Mapping[int, HealthFacts], end: Fight, entries: Iterable[Entry]
    ) -> list[CombatantFacts]:
        counted = tallies(entries)
        return [
            CombatantFacts(
                id=each.id,
                name=each.name,
                health=each.health,
                max_health=each.max_health,
                side=each.sheet.side,
                player=each.sheet.player,
                hidden=each.hidden,
                removed=each.id in end.gone,
                conditions=[condition.name for condition in each.conditions],
                sheet=each.sheet,
                start=start.get(each.id),
                statistics=statistics_facts(counted[each.id]),
            )
            for each in those
        ]

    def outcome(self, fight: Fight) -> str:
        survivors = turns.last_side_standing(fight)
        return outcome_text(
            self._lang, None if survivors is None else [(each.name, each.sheet.side) for each in survivors]
        )


class PlayersVersion:
    """Every value passes through `PublicProjection` before it is worded."""

    def __init__(self, lang: Language, narrative: bool, now: Fight) -> None:
        self._lang, self._narrative, self._projection = lang, narrative, PublicProjection(now)

    def roster(self, title: str, fight: Fight) -> Table:
        lang = self._lang
        rows: list[tuple[str, ...]] = [
            (each.name, each.side, public_health(lang, each), joined(each.conditions))
            for each in self._projection.roster(fight.combatants.values())
        ]
        return Table(title, (lang.tr("Name"), lang.tr("Side"), lang.tr("Health"), lang.tr("Conditions")), rows)

    def line(self, entry: Entry) -> Line | None:
        seen = self._projection.entry(entry)
        if seen is None:
            return None
        wording = describe_public(self._lang, seen)
        wording = wording._replace(details=wording.details[bool(self._narrative and seen.dice) :])
        facts = entry_facts(
            seen.kind,
            wording,
            [WhoFacts(each.id, each.name, each.health) for each in seen.who],
            [WoundFacts(each.target.id, each.damage, each.severity, each.target.health) for each in seen.wounds],
        )
        return Line(
            wording, (), replace(facts, outcome=seen.outcome, dice=seen.dice, condition=seen.condition or UNSET)
        )

    def note(self, heading: Entry) -> str:
        return ""

    def health(self, combatants: Iterable[Combatant]) -> list[tuple[str, HealthFacts]]:
        return [
            (self._in_brief(each), HealthFacts(each.id, each.health, each.max_health, each.state))
            for each in self._projection.roster(combatants)
        ]

    def _in_brief(self, each: PublicCombatant) -> str:
        state = self._lang.tr(terms.HEALTH_STATES[each.state])
        return self._lang.labelled(each.name, state if each.health is None else f"{each.health}/{each.max_health}")

    def combatants(
        self, those: Iterable[Combatant], start: Mapping[int, HealthFacts], end: Fight, entries: Iterable[Entry]
    ) -> list[CombatantFacts]:
        counted = public_tallies(filter(None, map(self._projection.entry, entries)))
        return [
            CombatantFacts(
                id=each.id,
                name=each.name,
                health=each.health,
                max_health=each.max_health,
                side=each.side,
                player=each.player,
                state=each.state,
                conditions=each.conditions,
                start=start.get(each.id),
                statistics=replace(
                    statistics_facts(counted[each.id]),
                    damage_dealt=None,
                    damage_taken=counted[each.id].damage_taken if each.player else None,
                ),
            )
            for each in self._projection.roster(those)
        ]

    def outcome(self, fight: Fight) -> str:
        seen = msgspec.structs.replace(
            fight, combatants={who: each for who, each in fight.combatants.items() if self._projection.roster([each])}
        )
        survivors = turns.last_side_standing(seen)
        shown = None if survivors is None else [(each.name, each.side) for each in self._projection.roster(survivors)]
        return outcome_text(self._lang, shown)


def _with_exchange(facts: EntryFacts, exchange: Exchange, entry: Entry) -> EntryFacts:
    active, reactive = map(participant_facts, exchange.participants, exchange.thresholds)
    return replace(
        facts,
        outcome=exchange.outcome,
        neither_hits=exchange.neither_hits,
        simultaneous=exchange.simultaneous,
        wounding=exchange.wounding,
        balance=exchange.balance,
        active=active,
        reactive=reactive,
        corrected=entry.original is not None,
        already_out=[each.id for each in entry.already_out],
    )
