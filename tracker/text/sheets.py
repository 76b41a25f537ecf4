"""A character sheet in words."""

from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.characters.skills import distinct_skills, skill_key
from tracker.rules.traits import CHARACTERISTICS
from tracker.text.conditions import condition_name
from tracker.text.language import Language, isolated, joined, signed
from tracker.text.terms import skill_name, trait_name


def characteristics_text(lang: Language, sheet: Sheet) -> list[str]:
    total = [] if sheet.score is None else [f"{trait_name(lang, 'score')} {sheet.score}"]
    known = (code for code in CHARACTERISTICS if code in sheet.characteristics)
    return total + [f"{trait_name(lang, code)} {sheet.characteristics[code]}" for code in known]


def skills_text(lang: Language, sheet: Sheet) -> list[str]:
    """`Melee 4 (sabre +1)`."""
    lines = []
    levelled = set(map(skill_key, sheet.skills))
    lacking = {each.skill: 0 for each in sheet.specialisations if skill_key(each.skill) not in levelled}
    for skill, level in distinct_skills(sheet.skills | lacking).items():
        own = (each for each in sheet.specialisations if skill_key(each.skill) == skill_key(skill))
        special = ", ".join(f"{isolated(each.name)} {signed(each.bonus)}" for each in own)
        name = isolated(skill_name(lang, skill))
        lines.append(f"{name} {level}" + (f" ({special})" if special else ""))
    return lines


def weapon_text(name: str, bonus: int) -> str:
    return f"{isolated(name)} {signed(bonus)}" if bonus else isolated(name)


def effects_text(lang: Language, weapon: Weapon) -> list[str]:
    spends = [lang.tr("spends {gauge}", gauge=weapon.spends)] if weapon.spends else []
    condition = condition_name(lang, weapon.inflicts)
    return spends + ([lang.tr("inflicts {condition}", condition=condition)] if condition else [])


def with_effects(lang: Language, text: str, weapon: Weapon) -> str:
    effects = joined(effects_text(lang, weapon))
    return f"{text} ({effects})" if effects else text


def weapons_text(lang: Language, sheet: Sheet) -> list[str]:
    """`Bow +1 (spends Arrows, inflicts Poisoned)`."""
    return [with_effects(lang, weapon_text(each.name, each.bonus), each) for each in sheet.weapons]


def turns_text(lang: Language, sheet: Sheet) -> list[str]:
    """Nothing for the usual single turn."""
    return [lang.tr("{turns} turns a round", turns=sheet.turns)] if sheet.turns > 1 else []


def gauge_text(lang: Language, gauge: Gauge) -> str:
    return f"{isolated(gauge.name)} {gauge.maximum}" + (f" ({lang.tr('shield')})" if gauge.shield else "")


def gauges_text(lang: Language, sheet: Sheet) -> list[str]:
    return [gauge_text(lang, gauge) for gauge in sheet.gauges]


def gear_text(lang: Language, sheet: Sheet) -> list[str]:
    armour = [lang.tr("armour {armour}", armour=sheet.armour)] if sheet.armour else []
    return weapons_text(lang, sheet) + armour + turns_text(lang, sheet) + gauges_text(lang, sheet)
