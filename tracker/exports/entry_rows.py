"""The log as a table, for CSV and for workbooks: a row for each entry."""

from datetime import date

from msgspec import UNSET
from msgspec.structs import replace

from tracker.exports.facts import EntryFacts
from tracker.exports.report import Line, Report
from tracker.text.language import Language
from tracker.text.terms import CATEGORIES

Cell = str | int | date | None


def _side_headings(lang: Language, players: bool) -> list[str]:
    public = [lang.tr("name"), lang.tr("dice"), lang.tr("damage taken"), lang.tr("health left")]
    secret = [lang.tr("score"), lang.tr("threshold"), lang.tr("margin"), lang.tr("typed or rolled")]
    return public if players else public + secret


def _side(lang: Language, facts: EntryFacts, side: int) -> list[Cell]:
    """Under the GM's headings. The margin is the signed one, dice less threshold."""
    name = taken = health = None
    if side < len(facts.who) and facts.kind != "rest":
        who = facts.who[side]
        name, health = who.name, who.health
        taken = next((wound.damage for wound in facts.wounds if wound.target == who.id), None)
    each = (facts.active, facts.reactive)[side]
    if each is UNSET:
        return [name, (*(facts.dice or ()), None, None)[side], taken, health, None, None, None, None]
    if each.roll is None or each.threshold is None:
        return [name, None, taken, health, each.score, None, None, None]
    source = lang.tr("rolled") if each.rolled else lang.tr("typed")
    return [name, each.roll, taken, health, each.score, each.threshold, each.roll - each.threshold, source]


def _by_target(line: Line) -> list[Line]:
    """An area attack takes a row for each target, so that every wound is in a column."""
    facts = line.facts
    if facts.purpose != "attack" or len(facts.who) < 3:
        return [line]
    wounds, rows = {each.target: each for each in facts.wounds}, []
    for place, (target, category) in enumerate(zip(facts.who[1:], line.by_target, strict=True)):
        who = [facts.who[0], target]
        own = replace(facts, who=who, wounds=[wounds[each.id] for each in who if each.id in wounds])
        if facts.targets is not UNSET:
            figures = facts.targets[place]
            own = replace(own, active=figures.active, reactive=figures.reactive, balance=figures.balance)
        wording = line.wording._replace(category=category)
        if place:
            wording = wording._replace(details=(), marks=(), note="")
        rows.append(replace(line, wording=wording, facts=own, arithmetic=() if place else line.arithmetic))
    return rows


def entry_headings(lang: Language, players: bool) -> list[str]:
    columns = _side_headings(lang, players)
    headings = [lang.tr("Round"), lang.tr("Kind"), lang.tr("Entry"), lang.tr("Details")]
    headings += [lang.labelled(role, label) for role in (lang.tr("Active"), lang.tr("Reactive")) for label in columns]
    headings += [] if players else [lang.tr("Balance"), lang.tr("Arithmetic"), lang.tr("Correction")]
    return [*headings, lang.tr("Note")]


def entry_rows(report: Report) -> list[list[Cell]]:
    lang, players = report.lang, report.options.players
    across, each_side = len(entry_headings(lang, players)), len(_side_headings(lang, players))

    def row(number: int, line: Line) -> list[Cell]:
        wording = line.wording
        kind = lang.tr("Struck out") if wording.struck_out else lang.tr(CATEGORIES[wording.category])
        cells: list[Cell] = [number, kind, wording.headline, "\n".join(wording.details)]
        for side in (0, 1):
            cells += _side(lang, line.facts, side)[:each_side]
        if not players:
            balance = None if line.facts.balance is UNSET else line.facts.balance
            cells += [balance, "\n".join(line.arithmetic), "\n".join(wording.marks)]
        return [*cells, wording.note]

    rows: list[list[Cell]] = []
    for played in report.rounds:
        if played.note:
            rows.append([played.number, lang.tr("Note"), played.title, *[None] * (across - 4), played.note])
        rows += [row(played.number, each) for line in played.lines for each in _by_target(line)]
    return rows
