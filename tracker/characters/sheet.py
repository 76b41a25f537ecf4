"""A character sheet."""

from collections.abc import Sequence

from tracker.base import limits
from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.base.spelling import fold
from tracker.characters.skills import skill_key
from tracker.rules.traits import BOOK_GAUGES, CHARACTERISTICS, TOTAL


class Specialisation(Record, frozen=True):
    skill: str
    name: str
    bonus: int = 1


class Weapon(Record, frozen=True):
    """What it is used with is chosen from the sheet where None, and left out of the score where empty."""

    name: str
    bonus: int = 0
    characteristic: str | None = None
    skill: str | None = None
    specialisation: str | None = None
    spends: str = ""
    """One of the sheet's gauges, which loses a point in each exchange in which it could wound."""
    inflicts: str = ""
    """The name of a condition, as the GM wrote it, that comes with each wound."""


class Gauge(Record, frozen=True):
    """One of the GM's own."""

    name: str
    maximum: int
    shield: bool = False
    """It takes damage after armour and before health."""


class Sheet(Record, frozen=True):
    name: str
    side: str = ""
    player: bool = False
    count: int = 1
    """How many copies join an encounter unless the GM says otherwise."""
    score: int | None = None
    """One total in place of characteristic and skill, for extras."""
    health: int | None = None
    """None leaves it to the house rules."""
    armour: int = 0
    characteristics: dict[str, int] = {}
    skills: dict[str, int] = {}
    """By id for the combat skills, by the GM's own word for the others."""
    specialisations: tuple[Specialisation, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    notes: str = ""
    gauges: tuple[Gauge, ...] = ()
    portrait: str = ""
    """The key of a picture that the campaign keeps."""
    turns: int = 1
    """In a round."""

    def characteristic(self, code: str) -> int:
        return (self.score or 0) if code == TOTAL else self.characteristics.get(code, 0)

    def skill(self, name: str) -> int | None:
        """Its level under any spelling, and the highest if the sheet has several."""
        key = skill_key(name)
        return max((level for each, level in self.skills.items() if skill_key(each) == key), default=None)

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)

    def specialisation(self, skill: str, name: str) -> Specialisation | None:
        named = (each for each in self.specialisations if each.name.casefold() == name.casefold())
        return next((each for each in named if skill_key(each.skill) == skill_key(skill)), None)


def check_sheet(sheet: Sheet) -> Sheet:
    limits.check_name("name", sheet.name)
    limits.check_text("side", sheet.side, limits.NAME_LENGTH)
    limits.check_text("notes", sheet.notes, limits.NOTES_LENGTH)
    limits.check_text("portrait", sheet.portrait, limits.NAME_LENGTH)
    limits.check_range("count", sheet.count, 1, limits.COMBATANTS)
    limits.check_range("turns", sheet.turns, 1, limits.TURNS)
    limits.check_stat("armour", sheet.armour)
    if sheet.score is not None:
        limits.check_stat("score", sheet.score)
    if sheet.health is not None:
        limits.check_range("health", sheet.health, 1, limits.HEALTH)
    for code, value in sheet.characteristics.items():
        if code not in CHARACTERISTICS:
            raise Refusal("unknown_characteristic", value=code)
        limits.check_stat(code, value)
    for skill, value in sheet.skills.items():
        limits.check_stat(limits.check_name("skill", skill), value)
    for specialisation in sheet.specialisations:
        limits.check_name("skill", specialisation.skill)
        limits.check_name("specialisation", specialisation.name)
        limits.check_stat("specialisation", specialisation.bonus)
    for weapon in sheet.weapons:
        _check_weapon(weapon, sheet)
    check_gauges(sheet.gauges)
    return sheet


def check_gauges(gauges: Sequence[Gauge]) -> None:
    if len(gauges) > limits.GAUGES:
        raise Refusal("too_many_gauges", limit=limits.GAUGES)
    taken = set()
    for gauge in gauges:
        limits.check_name("gauge", gauge.name)
        limits.check_range("gauge", gauge.maximum, 1, limits.HEALTH)
        if gauge.name in BOOK_GAUGES or fold(gauge.name) in taken:
            raise Refusal("gauge_twice", name=gauge.name)
        taken.add(fold(gauge.name))
    if sum(gauge.shield for gauge in gauges) > 1:
        raise Refusal("two_shields")


def _check_weapon(weapon: Weapon, sheet: Sheet) -> None:
    limits.check_name("weapon", weapon.name)
    limits.check_stat("weapon_bonus", weapon.bonus)
    limits.check_text("skill", weapon.skill or "", limits.NAME_LENGTH)
    limits.check_text("specialisation", weapon.specialisation or "", limits.NAME_LENGTH)
    if weapon.characteristic and weapon.characteristic not in (*CHARACTERISTICS, TOTAL):
        raise Refusal("unknown_characteristic", value=weapon.characteristic)
    limits.check_text("condition", weapon.inflicts, limits.NAME_LENGTH)
    if weapon.spends and all(each.name != weapon.spends for each in sheet.gauges):
        raise Refusal("unknown_gauge", name=weapon.name, value=weapon.spends)
    if sheet.weapon(weapon.name) != weapon:
        raise Refusal("weapon_twice", name=weapon.name)
