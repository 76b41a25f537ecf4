"""The two versions of a report: all that the GM knows, and what the players may."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tracker.characters.gauges import levels
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import PublicCombatant, PublicProjection
from tracker.encounter.log.statistics import fought_in_host, public_tallies, tallies
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.sides import last_side_standing
from tracker.exports.facts import (
    CombatantFacts,
    HealthFacts,
    gauge_facts,
    statistics_facts,
)
from tracker.exports.lines import GmLine, Line, PlayersLine, gm_note, labelled_note
from tracker.exports.report import Table
from tracker.rules.house import HouseRules
from tracker.text import sheets, terms
from tracker.text.conditions import condition_name, condition_text
from tracker.text.encounters import outcome_text
from tracker.text.gauges import level_text
from tracker.text.language import Language, dotted, joined
from tracker.text.public import away_text, public_conditions, public_gauges, public_state
from tracker.text.standings import Standing
from tracker.text.workings import health_text


class GmVersion:
    def __init__(self, lang: Language, narrative: bool, rules: HouseRules, now: Fight) -> None:
        self._lang, self._narrative, self._rules = lang, narrative, rules
        self._projection = PublicProjection(now, rules)

    def _gauges(self, each: Combatant) -> list[str]:
        return [level_text(self._lang, level) for level in levels(each.sheet, each.spent, self._rules)]

    def roster(self, title: str, fight: Fight) -> Table:
        lang = self._lang
        rows: list[tuple[str, ...]] = []
        phrases = []
        for each in fight.combatants.values():
            sheet = each.sheet
            state = [condition_text(lang, condition, fight.round) for condition in each.conditions]
            figures = sheets.characteristics_text(lang, sheet) + sheets.skills_text(lang, sheet)
            state += self._gauges(each) + ([away_text(lang, fight.body_of(each.id).own_name)] if each.host else [])
            details = ([] if self._narrative else figures) + state + ([lang.tr("hidden")] if each.hidden else [])
            gear = ", ".join(sheets.gear_text(lang, replace(sheet, gauges=())))
            score = str(fight.participant(each.id, self._rules).score)
            rows.append((each.name, sheet.side, score, f"{each.health} / {each.max_health}", gear, ", ".join(details)))
            scored = lang.tr("score {score}", score=score)
            phrases.append(dotted(sheet.side, scored, health_text(lang, each), *rows[-1][-2:]))
        headings = (lang.tr("Name"), lang.tr("Side"), lang.tr("Score"), lang.tr("Health"))
        return Table(title, (*headings, lang.tr("Equipment"), lang.tr("Sheet")), rows, phrases=phrases)

    def line(self, entry: Entry) -> Line | None:
        return GmLine(self._lang, self._narrative, entry, self._projection)

    def note(self, heading: Entry) -> str:
        return heading.note

    def labelled_note(self, entry: Entry) -> str:
        return gm_note(self._lang, entry, self._projection)

    def fought_in_host(self, entries: Iterable[Entry]) -> bool:
        return any(map(fought_in_host, entries))

    def _in_brief(self, each: Combatant) -> Standing:
        lang = self._lang
        parts = [lang.tr(terms.WITHDRAWALS[each.status])] if each.status in terms.WITHDRAWALS else []
        parts += [away_text(lang)] if each.host else []
        if each.spent:
            parts += [level_text(lang, n) for n in levels(each.sheet, each.spent, self._rules) if n.value < n.maximum]
        figures = (each.health, each.max_health) if each.health else None
        return Standing(each.name, each.state, figures, tuple(parts))

    def health(self, combatants: Iterable[Combatant]) -> list[tuple[Standing, HealthFacts]]:
        return [
            (
                self._in_brief(each),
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
                name=each.own_name,
                health=each.health,
                max_health=each.max_health,
                gauges=gauge_facts(levels(each.sheet, each.spent, self._rules)),
                host=each.host,
                side=each.acting.side,
                player=each.sheet.player,
                status=each.status,
                hidden=each.hidden,
                removed=each.id in end.gone,
                conditions=[condition_name(self._lang, condition.name) for condition in each.conditions],
                sheet=each.sheet,
                start=start.get(each.id),
                statistics=statistics_facts(counted[each.id]),
            )
            for each in those
        ]

    def outcome(self, fight: Fight) -> str:
        survivors = last_side_standing(fight)
        return outcome_text(
            self._lang,
            None if survivors is None else [(each.name, each.acting.side) for each in survivors],
            fight.outcome,
        )


class PlayersVersion:
    """Every value passes through `PublicProjection` before it is worded."""

    def __init__(self, lang: Language, narrative: bool, rules: HouseRules, now: Fight) -> None:
        self._lang, self._narrative, self._projection = lang, narrative, PublicProjection(now, rules)

    def roster(self, title: str, fight: Fight) -> Table:
        lang, phrases = self._lang, []
        rows: list[tuple[str, ...]] = []
        for each in self._projection.roster(fight.combatants.values()):
            health = lang.tr("{health} / {most} health", health=each.health, most=each.max_health)
            state = dotted("" if each.health is None else health, public_state(lang, each), *public_gauges(lang, each))
            rows.append((each.name, each.side, state, joined(public_conditions(lang, each))))
            phrases.append(dotted(*rows[-1][1:]))
        headings = lang.tr("Name"), lang.tr("Side"), lang.tr("State of health"), lang.tr("Conditions")
        return Table(title, headings, rows, phrases=phrases)

    def line(self, entry: Entry) -> Line | None:
        seen = self._projection.entry(entry)
        return None if seen is None else PlayersLine(self._lang, self._narrative, seen)

    def note(self, heading: Entry) -> str:
        return self._projection.note(heading)

    def health(self, combatants: Iterable[Combatant]) -> list[tuple[Standing, HealthFacts]]:
        return [
            (self._in_brief(each), HealthFacts(each.id, each.health, each.max_health, each.state))
            for each in self._projection.roster(combatants)
        ]

    def labelled_note(self, heading: Entry) -> str:
        return labelled_note(self._lang, self.note(heading))

    def fought_in_host(self, entries: Iterable[Entry]) -> bool:
        seen = filter(None, map(self._projection.entry, filter(fought_in_host, entries)))
        return any(each.guest for entry in seen for each in entry.who)

    def _in_brief(self, each: PublicCombatant) -> Standing:
        if each.health and each.max_health:
            return Standing(each.name, each.state, (each.health, each.max_health))
        asides = [self._lang.tr(terms.WITHDRAWALS[each.status])] if each.status in terms.WITHDRAWALS else []
        return Standing(each.name, each.state, None, (away_text(self._lang),) if each.in_host else tuple(asides))

    def combatants(
        self, those: Iterable[Combatant], start: Mapping[int, HealthFacts], end: Fight, entries: Iterable[Entry]
    ) -> list[CombatantFacts]:
        counted = public_tallies(filter(None, map(self._projection.entry, entries)))
        return [
            CombatantFacts(
                id=each.id,
                name=each.own_name,
                health=each.health,
                max_health=each.max_health,
                gauges=gauge_facts(each.gauges),
                host=each.host,
                side=each.side,
                player=each.player,
                state=each.state,
                status=each.status,
                conditions=public_conditions(self._lang, each),
                start=start.get(each.id),
                statistics=replace(
                    statistics_facts(counted[each.id]),
                    damage_dealt=None,
                    healing_given=None,
                    damage_taken=counted[each.id].damage_taken if each.player else None,
                ),
            )
            for each in self._projection.roster(those)
        ]

    def outcome(self, fight: Fight) -> str:
        in_sight = {who: each.as_seen() for who, each in fight.combatants.items() if self._projection.roster([each])}
        in_sight |= {who: each.alone() for who, each in in_sight.items() if each.host and each.host not in in_sight}
        survivors = last_side_standing(replace(fight, combatants=in_sight))
        shown = None if survivors is None else [(each.name, each.side) for each in self._projection.roster(survivors)]
        return outcome_text(self._lang, shown, fight.outcome)
