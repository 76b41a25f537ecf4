"""The two versions of a report: all that the GM knows, and what the players may."""

from collections.abc import Iterable, Mapping

import msgspec

from tracker.encounter import events as ev
from tracker.encounter import turns
from tracker.encounter.combatant import Combatant
from tracker.encounter.entry import Entry
from tracker.encounter.exchange import Exchange
from tracker.encounter.fight import Fight
from tracker.encounter.public import PublicCombatant, Sight
from tracker.encounter.statistics import Tally, public_tallies, tallies
from tracker.exports.report import Facts, Line, Table
from tracker.exports.sheet_json import sheet_facts
from tracker.rules.house import HouseRules
from tracker.text import exchanges, sheets, terms
from tracker.text.entries import condition_text, describe, outcome_text
from tracker.text.language import Language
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
            score = str(fight.party(each.id, HouseRules()).score)
            rows.append((each.name, sheet.side, score, f"{each.health} / {each.max_health}", gear, ", ".join(details)))
        headings = (lang.tr("Name"), lang.tr("Side"), lang.tr("Score"), lang.tr("Health"))
        return Table(title, (*headings, lang.tr("Equipment"), lang.tr("Sheet")), rows)

    def line(self, entry: Entry) -> Line | None:
        lang, exchange = self._lang, entry.exchange
        wording = describe(lang, entry)
        facts: Facts = {
            "kind": "struck" if entry.struck else entry.kind,
            "outcome": None,
            "wounds": [
                {"target": each.id, "damage": damage, "severity": entry.severity(damage), "health": each.health}
                for each, damage in entry.wounds
            ],
            "who": [{"id": each.id, "name": each.name, "health": each.health} for each in entry.after],
            "knocked_out": [each.id for each in entry.fallen],
        }
        if isinstance(entry.event, ev.ConditionGiven):
            facts["condition"] = entry.event.condition.name
        elif isinstance(entry.event, ev.ConditionEnded):
            facts["condition"] = entry.event.name
        if exchange is None or entry.struck:
            return Line(wording, (), facts)
        facts |= _exchange_facts(exchange)
        facts |= {"corrected": entry.original is not None, "already_out": [each.id for each in entry.already_out]}
        if not self._narrative:
            return Line(wording, tuple(exchanges.arithmetic(lang, exchange, entry.before)), facts)
        return Line(wording._replace(details=tuple(exchanges.wounds_told(lang, entry))), (), facts)

    def note(self, heading: Entry) -> str:
        return heading.note

    def health(self, combatants: Iterable[Combatant]) -> list[tuple[str, Facts]]:
        return [
            (
                self._lang.labelled(each.name, f"{each.health}/{each.max_health}"),
                {"id": each.id, "health": each.health, "max_health": each.max_health},
            )
            for each in combatants
        ]

    def combatants(self, combatants: Iterable[Combatant], end: Fight) -> list[Facts]:
        return [
            {"id": each.id, "name": each.name, "health": each.health, "max_health": each.max_health}
            | {"side": each.sheet.side, "player": each.sheet.player, "hidden": each.hidden}
            | {"removed": each.id in end.gone, "conditions": [condition.name for condition in each.conditions]}
            | {"sheet": sheet_facts(each.sheet)}
            for each in combatants
        ]

    def tallies(self, entries: Iterable[Entry]) -> Mapping[int, Tally]:
        return tallies(entries)

    def outcome(self, fight: Fight) -> str:
        survivors = turns.last_side_standing(fight)
        return outcome_text(
            self._lang, None if survivors is None else [(each.name, each.sheet.side) for each in survivors]
        )


class PlayersVersion:
    """Every value passes through `Sight` before it is worded."""

    def __init__(self, lang: Language, narrative: bool, now: Fight) -> None:
        self._lang, self._narrative, self._sight = lang, narrative, Sight(now)

    def roster(self, title: str, fight: Fight) -> Table:
        lang = self._lang
        rows: list[tuple[str, ...]] = [
            (each.name, each.side, public_health(lang, each), ", ".join(each.conditions))
            for each in self._sight.roster(fight.combatants.values())
        ]
        return Table(title, (lang.tr("Name"), lang.tr("Side"), lang.tr("Health"), lang.tr("Conditions")), rows)

    def line(self, entry: Entry) -> Line | None:
        seen = self._sight.entry(entry)
        if seen is None:
            return None
        wounds = [
            {"target": each.target.id, "damage": each.damage, "severity": each.severity, "health": each.target.health}
            for each in seen.wounds
        ]
        who = [{"id": each.id, "name": each.name, "health": each.health} for each in seen.who]
        facts: Facts = {"kind": seen.kind, "outcome": seen.outcome, "wounds": wounds, "who": who, "dice": seen.dice}
        if seen.condition:
            facts["condition"] = seen.condition
        wording = describe_public(self._lang, seen)
        return Line(wording._replace(details=wording.details[bool(self._narrative and seen.dice) :]), (), facts)

    def note(self, heading: Entry) -> str:
        return ""

    def health(self, combatants: Iterable[Combatant]) -> list[tuple[str, Facts]]:
        return [(self._in_brief(each), _public_facts(each)) for each in self._sight.roster(combatants)]

    def _in_brief(self, each: PublicCombatant) -> str:
        state = self._lang.tr(terms.HEALTH_STATES[each.state])
        return self._lang.labelled(each.name, state if each.health is None else f"{each.health}/{each.max_health}")

    def combatants(self, combatants: Iterable[Combatant], end: Fight) -> list[Facts]:
        return [msgspec.to_builtins(each) for each in self._sight.roster(combatants)]

    def tallies(self, entries: Iterable[Entry]) -> Mapping[int, Tally]:
        return public_tallies(filter(None, map(self._sight.entry, entries)))

    def outcome(self, fight: Fight) -> str:
        seen = msgspec.structs.replace(
            fight, combatants={who: each for who, each in fight.combatants.items() if self._sight.roster([each])}
        )
        survivors = turns.last_side_standing(seen)
        shown = None if survivors is None else [(each.name, each.side) for each in self._sight.roster(survivors)]
        return outcome_text(self._lang, shown)


def _public_facts(each: PublicCombatant) -> Facts:
    return {"id": each.id, "health": each.health, "max_health": each.max_health, "state": each.state}


def _exchange_facts(exchange: Exchange) -> Facts:
    facts: Facts = {
        "outcome": exchange.outcome,
        "neither_hits": exchange.neither_hits,
        "simultaneous": exchange.simultaneous,
        "wounding": exchange.wounding,
        "balance": exchange.balance,
    }
    for role, party, needed in zip(("active", "reactive"), exchange.parties, exchange.thresholds, strict=True):
        roll, stance = party.roll, party.stance
        facts[role] = {
            "id": party.id,
            "score": party.score,
            "parts": {
                "characteristic": [stance.characteristic if party.id else "difficulty", party.base],
                "skill": [stance.skill, party.skill],
                "specialisation": [stance.specialisation, party.specialisation],
                "conditions": [[each.name, each.modifier] for each in party.conditions],
                "penalty": party.penalty,
                "modifier": stance.modifier,
            },
            "weapon": [stance.weapon, party.weapon],
            "armour": party.armour,
            "defending": stance.defending,
            "threshold": None if roll is None else needed,
            "roll": None if roll is None else roll.total,
            "faces": () if roll is None else roll.faces,
            "rolled": None if roll is None else roll.rolled,
            "margin": party.margin,
            "damage": party.dealt,
            "overruled": party.overrule is not None,
        }
    return facts
