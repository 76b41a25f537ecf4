"""Who is who on paper: a few words on each before the story, and their sheets after it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.json import encode
from msgspec.structs import replace

from tracker.characters.faces import Face, initials
from tracker.characters.sheet import Sheet
from tracker.exports.report import Report
from tracker.exports.sheet_paper import Card, card
from tracker.text.language import Language, dotted, isolated, joined
from tracker.text.sheets import characteristics_text, skills_text


class Introduction(NamedTuple):
    name: str
    face: Face
    standing: str
    details: str


def _figures(lang: Language, sheet: Sheet) -> str:
    return ", ".join(characteristics_text(lang, sheet) + skills_text(lang, sheet))


def introductions(report: Report) -> list[Introduction]:
    """The roster, less the figures that the cards give. Those of a sheet that has changed since are kept."""
    lang, roster = report.lang, report.roster
    on_cards = {each.name: _figures(lang, each.sheet) for each in report.combatants if each.sheet is not UNSET}
    short = roster.headings.index(lang.tr("State of health") if report.options.players else lang.tr("Health")) + 1
    people = []
    for row, face in zip(roster.rows, roster.faces, strict=True):
        name, side, *_ = row
        labelled = map(lang.labelled, roster.headings[2:short], row[2:short])
        figures = row[2:short] if report.options.players else labelled
        last = f"{row[-1]}, ".removeprefix(f"{on_cards.get(name, '')}, ").removesuffix(", ")
        people.append(Introduction(name, face, dotted(side, *figures), dotted(*row[short:-1], last)))
    return people


def cards(reports: Sequence[Report]) -> list[tuple[Card, Face]]:
    """The heroes first. Copies share a card, and so does someone who comes back unchanged. Players get none."""
    sheets: dict[tuple[bytes, int | None], tuple[Sheet, Face]] = {}
    seen_in: dict[tuple[bytes, int | None], dict[int, None]] = {}
    for number, report in enumerate(reports, 1):
        for each in report.combatants:
            if each.sheet is not UNSET and not report.options.narrative:
                printed = replace(each.sheet, portrait="", notes="", count=1)
                key, face = (encode(printed), each.max_health), report.faces[each.id]
                sheets[key] = each.sheet, Face(initials(each.sheet.name), face.colour, face.portrait)
                seen_in.setdefault(key, {})[number] = None
    made = []
    for key, (sheet, face) in sorted(sheets.items(), key=lambda item: not item[1][0].player):
        lang, numbers = reports[0].lang, seen_in[key]
        label = lang.tr("Encounters") if len(numbers) > 1 else lang.tr("Encounter")
        where = lang.labelled(label, joined(map(str, numbers))) if len(numbers) < len(reports) else ""
        made.append((card(lang, sheet, key[1], isolated(sheet.name), dotted(sheet.side, where)), face))
    return made
