"""Character sheets as JSON. The keys are public: add to them, and never rename or remove one."""

import json
from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict, replace

from tracker.encounter.sheet import Sheet
from tracker.encounter.stance import wielding
from tracker.rules.house import HouseRules


def sheet_facts(sheet: Sheet) -> dict[str, Any]:
    nested = {"specialisations": [*map(asdict, sheet.specialisations)], "weapons": [*map(asdict, sheet.weapons)]}
    return asdict(sheet) | nested


def spelled_out(sheet: Sheet, rules: HouseRules) -> Sheet:
    """With the health and the use of each weapon that the tracker would otherwise work out by itself."""
    stances = ((weapon, wielding(sheet, weapon)) for weapon in sheet.weapons)
    weapons = tuple(
        replace(weapon, characteristic=use.characteristic, skill=use.skill, specialisation=use.specialisation)
        for weapon, use in stances
    )
    return replace(sheet, health=rules.max_health(sheet.health, sheet.characteristics), weapons=weapons)


def write(sheets: Iterable[Sheet]) -> str:
    lines = (json.dumps(sheet_facts(sheet), ensure_ascii=False) for sheet in sheets)
    return "[" + ",\n ".join(lines) + "]\n"
