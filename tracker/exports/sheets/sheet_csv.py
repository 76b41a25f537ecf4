"""Character sheets as CSV, a row for each, in the form that the importer reads back whole."""

from collections import Counter
from collections.abc import Sequence

from tracker.base.spelling import fold
from tracker.characters.sheet import Sheet
from tracker.exports.data.spreadsheet import Cell, csv_text
from tracker.rules.traits import CHARACTERISTICS, COMBAT_SKILLS
from tracker.text import notation
from tracker.text.ambiguous_headings import ambiguous_role
from tracker.text.headings import SMALL_NUMBERS, role_of
from tracker.text.language import Language
from tracker.text.terms import field_name

_SKILL_COLUMNS = 40


def _own_columns(sheets: Sequence[Sheet]) -> list[str]:
    """The commonest skills that the importer will take for skills. Any other is listed in one cell."""
    counts = Counter(skill for sheet in sheets for skill in sheet.skills if skill not in COMBAT_SKILLS)
    unusual = {skill for sheet in sheets for skill, value in sheet.skills.items() if value not in SMALL_NUMBERS}
    plain = (skill for skill, _ in counts.most_common() if skill not in unusual and notation.is_plain(skill))
    unclaimed = (skill for skill in plain if role_of(skill) is None and not ambiguous_role(skill)[0])
    return list({fold(skill): skill for skill in unclaimed}.values())[:_SKILL_COLUMNS]


def _for_each_weapon(weapons: int, *labels: str) -> list[str]:
    return [f"{label} {number}" if number > 1 else label for number in range(1, weapons + 1) for label in labels]


def write(sheets: Sequence[Sheet], lang: Language) -> str:
    """With no sheets, this is the blank template. New columns go last, where they move none that a program reads."""
    skills = [*COMBAT_SKILLS, *_own_columns(sheets)]
    weapons = max([2, *(len(sheet.weapons) for sheet in sheets)])
    fields = ("name", "side", "player", "count", "score", "health", "armour", *CHARACTERISTICS, *COMBAT_SKILLS)
    headings = [field_name(lang, field) for field in fields] + skills[len(COMBAT_SKILLS) :]
    headings += [lang.tr("Other skills"), lang.tr("Specialisations")]
    headings += _for_each_weapon(weapons, lang.tr("Weapon"), lang.tr("Damage"), lang.tr("Used with"))
    headings += [lang.tr("Gauges"), lang.tr("Notes"), lang.tr("Turns")]
    rows: list[Sequence[Cell]] = [headings + _for_each_weapon(weapons, lang.tr("Spends"), lang.tr("Inflicts"))]
    for sheet in sheets:
        row: list[Cell] = [sheet.name, sheet.side, lang.tr("yes") if sheet.player else lang.tr("no")]
        row += [sheet.count, sheet.score, sheet.health, sheet.armour]
        row += [*map(sheet.characteristics.get, CHARACTERISTICS), *map(sheet.skills.get, skills)]
        row.append(notation.write_skills(lang, {key: n for key, n in sheet.skills.items() if key not in skills}))
        row.append(notation.write_specialisations(lang, sheet.specialisations))
        for weapon in sheet.weapons:
            row += [weapon.name, weapon.bonus, notation.write_use(lang, weapon)]
        row += [None, None, None] * (weapons - len(sheet.weapons))
        row += [notation.write_gauges(lang, sheet.gauges), sheet.notes, sheet.turns]
        for weapon in sheet.weapons:
            row += [weapon.spends, notation.quote(weapon.inflicts) if weapon.inflicts else None]
        rows.append(row + [None, None] * (weapons - len(sheet.weapons)))
    return csv_text(lang, rows)
