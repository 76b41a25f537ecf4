"""A sheet on paper: the page that a player is given, and the card at the end of the GM's report."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.json import encode
from msgspec.structs import replace

from tracker.characters.faces import Face, initials
from tracker.characters.gauges import levels
from tracker.characters.sheet import Sheet, Weapon
from tracker.characters.skills import KNOWN_SKILLS, distinct_skills, skill_key
from tracker.characters.stance import wielding
from tracker.exports.report import Report
from tracker.rules.house import HouseRules
from tracker.rules.traits import BOOK_GAUGES, CHARACTERISTICS, POWERS, TOTAL
from tracker.text.language import Language, dotted, isolated, joined, signed
from tracker.text.sheets import effects_text, turns_text, weapon_text, with_effects
from tracker.text.terms import gauge_name, skill_name, trait_name

_NOTE_LINES = 30
"""Beyond this, the lines of the notes are run together."""

Figure = tuple[str, str]
"""A label and its value, which is empty where the player can write one in."""


class Track(NamedTuple):
    """Something that the player keeps count of in pencil."""

    name: str
    maximum: int | None
    """None for a level, which has no points to tick off."""


class PaperSheet(NamedTuple):
    title: str
    subtitle: str
    figures: list[tuple[str, list[Figure]]]
    """Each group under its heading, to be set in two columns."""
    weapons: tuple[str, list[Figure]]
    tracks: tuple[str, list[Track]]
    notes: tuple[str, str]
    credit: str


class Card(NamedTuple):
    title: str
    subtitle: str
    figures: list[tuple[str, list[Figure]]]
    """Each group under its heading, if it has one. None is empty."""


def _card(lang: Language, sheet: Sheet, health: int | None, title: str, subtitle: str) -> Card:
    """Only what the sheet holds: nobody writes on it."""
    main = [(trait_name(lang, TOTAL), sheet.score), (lang.tr("Health"), health), (lang.tr("Armour"), sheet.armour)]
    main += [(lang.tr("Turns"), sheet.turns)] if sheet.turns > 1 else []
    traits = [(trait_name(lang, code), sheet.characteristics.get(code)) for code in CHARACTERISTICS]
    skills = [(skill_name(lang, name), str(level)) for name, level in distinct_skills(sheet.skills).items()]
    groups = [
        ("", [(label, str(value)) for label, value in main if value is not None]),
        (lang.tr("Characteristics"), [(label, str(value)) for label, value in traits if value is not None]),
        (lang.tr("Skills"), skills),
        (lang.tr("Specialisations"), _specialisations(lang, sheet)),
        (
            lang.tr("Weapons"),
            [(with_effects(lang, isolated(each.name), each), signed(each.bonus)) for each in sheet.weapons],
        ),
        (lang.tr("Gauges"), [(name, str(maximum)) for name, maximum in _gauges(lang, sheet)]),
    ]
    return Card(title, subtitle, [group for group in groups if group[1]])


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
        made.append((_card(lang, sheet, key[1], isolated(sheet.name), dotted(sheet.side, where)), face))
    return made


def _specialisations(lang: Language, sheet: Sheet) -> list[Figure]:
    return [
        (f"{isolated(each.name)} ({isolated(skill_name(lang, each.skill))})", signed(each.bonus))
        for each in sheet.specialisations
    ]


def _gauges(lang: Language, sheet: Sheet) -> list[Track]:
    return [
        Track(f"{isolated(each.name)} ({lang.tr('shield')})" if each.shield else each.name, each.maximum)
        for each in sheet.gauges
    ]


def indicators(lang: Language, sheet: Sheet, rules: HouseRules) -> list[Track]:
    """Health, and those of the book's other indicators that the house rules track."""
    book = (each for each in levels(sheet, {}, rules) if each.key in BOOK_GAUGES)
    health = Track(lang.tr("Health"), rules.max_health(sheet.health, sheet.characteristics))
    return [health, *(Track(gauge_name(lang, each.key), each.maximum or None) for each in book)]


def paper_sheet(lang: Language, sheet: Sheet, rules: HouseRules) -> PaperSheet:
    """The notes of anyone but a player character are the GM's, and are left out."""
    traits = [(trait_name(lang, code), str(sheet.characteristics.get(code, ""))) for code in CHARACTERISTICS]
    powers = [(power, str(level)) for power in POWERS if (level := sheet.skill(power)) is not None]
    notes = [line for line in sheet.notes.splitlines() if line.strip()] if sheet.player else []
    return PaperSheet(
        sheet.name,
        dotted(
            sheet.side,
            "" if sheet.score is None else lang.labelled(trait_name(lang, TOTAL), sheet.score),
            lang.labelled(lang.tr("Armour"), sheet.armour),
            *turns_text(lang, sheet),
        ),
        [
            (lang.tr("Characteristics"), traits),
            (lang.tr("Powers"), powers),
            (lang.tr("Skills"), _skills(lang, sheet)),
            (lang.tr("Specialisations"), _specialisations(lang, sheet)),
        ],
        (lang.tr("Weapons"), [_weapon(lang, sheet, each, rules) for each in sheet.weapons]),
        (lang.tr("Gauges"), indicators(lang, sheet, rules) + _gauges(lang, sheet)),
        (lang.tr("Notes"), "\n".join(notes) if len(notes) <= _NOTE_LINES else dotted(*notes)),
        lang.tr("A MEGA IV character. Damage, armour, the use of weapons and the gauges’ figures are house rules."),
    )


def _skills(lang: Language, sheet: Sheet) -> list[Figure]:
    """Those that we know have their line even when empty."""
    known = [(skill_name(lang, each), sheet.skill(each)) for each in KNOWN_SKILLS if each not in POWERS]
    own = [each for each in distinct_skills(sheet.skills).items() if skill_key(each[0]) not in KNOWN_SKILLS]
    return [(name, "" if level is None else str(level)) for name, level in (*known, *own)]


def _weapon(lang: Language, sheet: Sheet, weapon: Weapon, rules: HouseRules) -> Figure:
    """`Sabre +2 · Reflex 7 + Melee 4 + sabre 1`, and the score that this makes."""
    use = wielding(sheet, weapon, rules)
    special = sheet.specialisation(use.skill, use.specialisation)
    parts = (
        (trait_name(lang, use.characteristic), sheet.characteristic(use.characteristic)),
        (skill_name(lang, use.skill), sheet.skill(use.skill) or 0),
        (use.specialisation, special.bonus if special else 0),
    )
    terms = joined((f"{isolated(name)} {value}" for name, value in parts if name), " + ")
    score = lang.labelled(lang.tr("Score"), sum(value for _, value in parts))
    return dotted(weapon_text(weapon.name, weapon.bonus), terms, *effects_text(lang, weapon)), score
