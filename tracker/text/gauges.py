"""Gauges in words."""

import re

from tracker.characters.gauges import Level
from tracker.encounter.state.combatant import Combatant
from tracker.text.language import Language, isolated, signed
from tracker.text.terms import gauge_name


def level_figures(level: Level) -> str:
    """`5/6`, or `−1` for the État général."""
    return f"{level.value}/{level.maximum}" if level.maximum else signed(level.value)


def level_text(lang: Language, level: Level, short: bool = False) -> str:
    return f"{isolated(gauge_name(lang, level.key, short))} {level_figures(level)}"


def ammunition_text(combatant: Combatant, weapon_name: str) -> str:
    """`5/6`, or nothing for a weapon that spends none."""
    weapon = combatant.acting.weapon(weapon_name)
    gauges = (each for each in combatant.sheet.gauges if weapon and each.name == weapon.spends)
    return "".join(f"{max(each.maximum - combatant.spent.get(each.name, 0), 0)}/{each.maximum}" for each in gauges)


def points_text(lang: Language, gauge: str, points: int) -> str:
    """`Will points −2`."""
    return f"{isolated(gauge_name(lang, gauge))} {signed(points)}"


def read_points(typed: str) -> tuple[str, tuple[int, ...]]:
    """`wil`, `wil 3` or `wil +3`: the words, and the changes that could be meant. A bare figure is spent."""
    match = re.fullmatch(r"(.*?)\s*([-−+]?)\s*([0-9]{0,9})\s*", typed, re.DOTALL)
    assert match is not None
    words, sign, points = match[1], match[2], int(match[3] or 1)
    return words, (points,) if sign == "+" else (-points,) if sign else (-points, points)
