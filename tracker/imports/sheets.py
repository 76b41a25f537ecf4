"""From a table, with a role for each column, to character sheets."""

import re
from typing import Any

from tracker.base import limits
from tracker.base.progress import Progress, unwatched
from tracker.base.refusal import Refusal
from tracker.base.spelling import fold
from tracker.characters.sheet import Gauge, Sheet, Specialisation, Weapon, check_gauges, check_sheet
from tracker.imports.table import Column, Table, letters, weapon_numbers
from tracker.imports.values import number, yes_or_no
from tracker.rules.traits import CHARACTERISTICS, COMBAT_SKILLS
from tracker.text import notation
from tracker.text.headings import WEAPON_ROLES

_RANGES = {"count": (1, limits.COMBATANTS), "health": (1, limits.HEALTH), "score": (), "armour": ()}
_NOTHING = frozenset(("n/a", "na", "none", "aucun", "aucune", "null", "neant", "/"))
_TEXT_ROLES = ("name", "side", "notes", "extra", "weapon", "weapon_use")


def read_sheets(table: Table, progress: Progress = unwatched) -> list[Sheet]:
    """All of them, or a refusal that names the first cell at fault."""
    names = next((column for column in table.columns if column.role == "name"), None)
    if names is None:
        raise Refusal("no_names")
    # Specialisations come last, since one that names no skill needs the skills.
    numbered = zip(table.columns, weapon_numbers(table.columns), strict=True)
    columns = sorted(numbered, key=lambda each: each[0].role == "specialisations")
    sheets = []
    for index in range(len(table.places)):
        if index % 250 == 0:
            progress(index / len(table.places))
        draft, column = _Draft(), names
        try:
            for column, weapon in columns:
                if cell := column.cells[index]:
                    draft.take(column, weapon, cell)
            column = names
            sheets.append(check_sheet(draft.sheet()))
        except Refusal as cause:
            raise _located(table, index, column, cause) from None
    return sheets


def _located(table: Table, index: int, column: Column, cause: Refusal) -> Refusal:
    sheet, place, sideways = table.places[index]
    row, label = (column.place, letters(place)) if sideways else (place, column.heading or letters(column.place))
    several = len({each[0] for each in table.places}) > 1
    value = column.cells[index]
    cause = Refusal("whole_wanted") if cause.code == "not_whole" else cause
    shown = value if len(value) < 60 else f"{value[:60]}…"
    return Refusal("in_cell", row=f"{row} ({sheet})" if several else row, column=label, value=shown, cause=cause)


def _put(fields: dict[str, Any], key: str, value: object) -> None:
    if fields.setdefault(key, value) != value:
        raise Refusal("column_twice")


class _Draft:
    """One character, as their cells come in."""

    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}
        self.characteristics: dict[str, int] = {}
        self.skills: dict[str, int] = {}
        self.specialisations: list[Specialisation] = []
        self.weapons: dict[int, dict[str, Any]] = {}
        self.gauges: list[Gauge] = []
        self.notes: list[str] = []

    def take(self, column: Column, weapon: int, cell: str) -> None:
        role = column.role
        if role not in _TEXT_ROLES and not cell.isdigit() and fold(cell) in _NOTHING:
            return
        if role in CHARACTERISTICS:
            _put(self.characteristics, role, number(role, cell))
        elif role in COMBAT_SKILLS or role == "skill":
            skill = limits.check_name("skill", column.heading) if role == "skill" else role
            _put(self.skills, skill, number(skill, cell))
        elif role in _RANGES:
            _put(self.fields, role, number(role, cell, *_RANGES[role]))
        elif role in ("name", "side"):
            _put(self.fields, role, limits.check_text(role, cell, limits.NAME_LENGTH))
        elif role == "player":
            if (answer := yes_or_no(cell)) is None:
                raise Refusal("not_yes_no")
            _put(self.fields, role, answer)
        elif role in WEAPON_ROLES:
            self._take_weapon(self.weapons.setdefault(weapon, {}), column, cell)
        elif role in ("notes", "extra"):
            self.notes.append(f"{column.heading}: {cell}" if role == "extra" and column.heading else cell)
            limits.check_text("notes", "\n".join(self.notes), limits.NOTES_LENGTH)
        elif role == "skills":
            for skill, value in notation.read_skills(cell).items():
                _put(self.skills, skill, value)
        elif role == "gauges":
            self.gauges += notation.read_gauges(cell)
            check_gauges(self.gauges)
        elif role == "specialisations":
            fighting = [skill for skill in COMBAT_SKILLS if skill in self.skills]
            usual = max(fighting, key=self.skills.__getitem__, default="")
            self.specialisations += notation.read_specialisations(cell, usual)

    def _take_weapon(self, weapon: dict[str, Any], column: Column, cell: str) -> None:
        weapon.setdefault("heading", column.heading)
        if column.role == "weapon":
            _put(weapon, "name", limits.check_text("weapon", cell, limits.NAME_LENGTH))
        elif column.role == "weapon_bonus":
            _put(weapon, "bonus", number("weapon_bonus", cell))
        else:
            _put(weapon, "use", notation.read_use(cell))

    def sheet(self) -> Sheet:
        weapons = []
        for _, weapon in sorted(self.weapons.items()):
            # Damage with no weapon's name is kept under its column's heading.
            name, bonus = weapon.get("name", weapon["heading"]), weapon.get("bonus")
            if bonus is None and re.search(r"\S \(?[+−-][0-9]{1,2}\)?$", name):
                name, bonus = notation.split_bonus(name)
            if "name" in weapon or bonus:
                weapons.append(Weapon(name, bonus or 0, *weapon.get("use", ())))
        return Sheet(
            self.fields.pop("name", ""),
            **self.fields,
            characteristics=self.characteristics,
            skills=self.skills,
            specialisations=tuple(self.specialisations),
            weapons=tuple(weapons),
            notes="\n".join(self.notes),
            gauges=tuple(self.gauges),
        )
