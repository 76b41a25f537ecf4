"""Character sheets as JSON. The keys are public: add to them, and never rename or remove one."""

import json
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from tracker.characters.sheet import Sheet
from tracker.characters.stance import wielding
from tracker.rules.house import HouseRules


def spelled_out(sheet: Sheet, rules: HouseRules) -> Sheet:
    """With the health and the use of each weapon that the tracker would otherwise work out by itself."""
    stances = ((weapon, wielding(sheet, weapon, rules)) for weapon in sheet.weapons)
    weapons = tuple(
        replace(weapon, characteristic=use.characteristic, skill=use.skill, specialisation=use.specialisation)
        for weapon, use in stances
    )
    return replace(sheet, health=rules.max_health(sheet.health, sheet.characteristics), weapons=weapons)


def write(sheets: Iterable[Sheet]) -> str:
    """Without portraits, which stay in their campaign."""
    fields = ({key: value for key, value in msgspec.to_builtins(each).items() if key != "portrait"} for each in sheets)
    lines = (json.dumps(each, ensure_ascii=False) for each in fields)
    return "[" + ",\n ".join(lines) + "]\n"
