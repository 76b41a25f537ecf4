"""A character sheet in words."""

from tracker.characters.sheet import Sheet
from tracker.rules.traits import CHARACTERISTICS
from tracker.text.language import Language, isolated, signed
from tracker.text.terms import skill_name, trait_name


def characteristics_text(lang: Language, sheet: Sheet) -> list[str]:
    total = [] if sheet.score is None else [f"{trait_name(lang, 'score')} {sheet.score}"]
    known = (code for code in CHARACTERISTICS if code in sheet.characteristics)
    return total + [f"{trait_name(lang, code)} {sheet.characteristics[code]}" for code in known]


def skills_text(lang: Language, sheet: Sheet) -> list[str]:
    """`Melee 4 (sabre +1)`."""
    lines = []
    for skill in dict.fromkeys([*sheet.skills, *(each.skill for each in sheet.specialisations)]):
        special = ", ".join(
            f"{isolated(each.name)} {signed(each.bonus)}" for each in sheet.specialisations if each.skill == skill
        )
        name = isolated(skill_name(lang, skill))
        lines.append(f"{name} {sheet.skills.get(skill, 0)}" + (f" ({special})" if special else ""))
    return lines


def weapon_text(name: str, bonus: int) -> str:
    return f"{isolated(name)} {signed(bonus)}" if bonus else isolated(name)


def gear_text(lang: Language, sheet: Sheet) -> list[str]:
    armour = [lang.tr("armour {armour}", armour=sheet.armour)] if sheet.armour else []
    return [weapon_text(weapon.name, weapon.bonus) for weapon in sheet.weapons] + armour
