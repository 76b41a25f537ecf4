"""A report or a chronicle as an Excel workbook."""

from collections.abc import Callable, Sequence

from msgspec import UNSET

from tracker.exports.entry_rows import entry_headings, entry_rows
from tracker.exports.facts import CombatantFacts, HealthFacts, StatisticsFacts
from tracker.exports.report import Chronicle, Document, Report
from tracker.exports.worksheets import Value, Worksheet, xlsx
from tracker.rules.traits import CHARACTERISTICS
from tracker.text import sheets, terms
from tracker.text.language import Language, joined, phrase

Rows = Sequence[Sequence[Value]]

_STATUSES = {"fighting": phrase("in the fight"), "out": terms.HEALTH_STATES["out"], **terms.WITHDRAWALS}
_COUNTS = {
    "won": phrase("Won"),
    "lost": phrase("Lost"),
    "tied": phrase("Tied"),
    "both_hit": phrase("Both hit"),
    "neither_hit": phrase("Neither hits"),
    "damage_dealt": phrase("Damage dealt"),
    "damage_taken": phrase("Damage taken"),
    "tests": phrase("Tests"),
    "healing_given": phrase("Healing given"),
    "help_given": phrase("Help given"),
    "rolls": phrase("Rolls"),
    "mean_roll": phrase("Mean roll"),
}
_SECRET_COUNTS = ("damage_dealt", "healing_given")


def write(document: Document) -> bytes:
    lang, players = document.lang, document.options.players
    reports = [document] if isinstance(document, Report) else document.reports
    counts = [field for field in _COUNTS if not (players and field in _SECRET_COUNTS)]
    counted = [lang.tr(_COUNTS[field]) for field in counts]
    numbers = sorted({played.number for report in reports for played in report.rounds})
    rounds = [lang.tr("Start of play"), *(lang.tr("Round {number}", number=number) for number in numbers)]
    who = [lang.tr("Name"), lang.tr("Side")]

    def figures(statistics: StatisticsFacts) -> list[Value]:
        return [getattr(statistics, field) for field in counts]

    def statistics(report: Report) -> Rows:
        return [[each.name, each.side, *figures(each.statistics)] for each in report.combatants]

    def sheet(name: str, headings: list[str], rows: Callable[[Report], Rows]) -> Worksheet:
        """In a chronicle, each row says where it is from."""
        if isinstance(document, Report):
            return Worksheet(name, headings, rows(document))
        dated = [[each.day, each.title, *row] for each in document.chapters for row in rows(each.report)]
        return Worksheet(name, [lang.tr("Date"), lang.tr("Encounter"), *headings], dated, frozen=3)

    entries = sheet(lang.tr("Entries"), entry_headings(lang, players), entry_rows)
    combatants = sheet(lang.tr("Combatants"), who + _combatant_headings(lang, players), _combatants)
    book = [
        entries._replace(printed=entries.headings.index(lang.tr("Details")) + 1),
        combatants._replace(printed=combatants.headings.index(lang.tr("Gauges")) + 1),
        sheet(lang.tr("Health by round"), [*who, lang.tr("Maximum health"), *rounds], lambda r: _health(r, numbers)),
        sheet(lang.tr("Statistics"), who + counted, statistics)._replace(note=document.statistics.note),
    ]
    if isinstance(document, Chronicle):
        heroes: Rows = [[each.name, each.encounters, *figures(each.statistics)] for each in document.heroes]
        headings = [who[0], lang.tr("Encounters"), *counted]
        book += [Worksheet(lang.tr("Heroes"), headings, heroes, note=document.statistics.note), _encounters(document)]
    return xlsx(lang, document.title, book)


def _encounters(chronicle: Chronicle) -> Worksheet:
    lang = chronicle.lang
    headings = [lang.tr("Encounter"), lang.tr("Date"), lang.tr("Rounds"), lang.tr("Ended"), lang.tr("Outcome")]
    rows: Rows = [
        [each.title, each.day, len(each.report.rounds), each.report.ended, each.report.outcome]
        for each in chronicle.chapters
    ]
    return Worksheet(lang.tr("Encounters"), headings, rows)


def _combatant_headings(lang: Language, players: bool) -> list[str]:
    public = [lang.tr("Player character"), lang.tr("Status"), lang.tr("Health"), lang.tr("Maximum health")]
    public += [lang.tr("Conditions"), lang.tr("Gauges")]
    secret = [lang.tr("hidden").capitalize(), lang.tr("Removed"), lang.tr("Score"), lang.tr("Armour")]
    secret += [*(terms.trait_name(lang, code) for code in CHARACTERISTICS), lang.tr("Skills"), lang.tr("Weapons")]
    return public if players else public + secret


def _combatants(report: Report) -> Rows:
    """As the report leaves them."""
    lang, rows = report.lang, []
    for each in report.combatants:
        gauges = (lang.labelled(terms.gauge_name(lang, key), f"{n.value} / {n.max}") for key, n in each.gauges.items())
        row: list[Value] = [each.name, each.side, each.player, lang.tr(_STATUSES[each.status]), _level(lang, each)]
        row += [each.max_health, joined(each.conditions), joined(gauges)]
        if (sheet := each.sheet) is not UNSET:
            row += [each.hidden is True, each.removed is True, sheet.score, sheet.armour]
            row += [*map(sheet.characteristics.get, CHARACTERISTICS), joined(sheets.skills_text(lang, sheet))]
            row.append(joined(sheets.weapon_text(weapon.name, weapon.bonus) for weapon in sheet.weapons))
        rows.append(row)
    return rows


def _level(lang: Language, facts: HealthFacts | CombatantFacts | None) -> Value:
    """Players get a foe's state in words."""
    if facts is None:
        return None
    return lang.tr(terms.HEALTH_STATES[facts.state]) if facts.health is None and facts.state else facts.health


def _health(report: Report, numbers: Sequence[int]) -> Rows:
    ends = {(played.number, each.id): each for played in report.rounds for each in played.health}
    played = numbers[: numbers.index(report.rounds[-1].number) + 1]
    rows: list[list[Value]] = []
    for each in report.combatants:
        points = (each.start, *(ends.get((number, each.id)) for number in played))
        rows.append([each.name, each.side, each.max_health, *(_level(report.lang, point) for point in points)])
    return rows
