"""How skills, specialisations, gauges and the use of a weapon are written in one cell.

    Conduite 3; Cuisine 2        Melee: sabre +1; Ranged: pistol SP2        Reflex + Melee + sabre
    Munitions 12; Champ de force 8 (bouclier)

A name that would be misread goes in double quotes, as in JSON. In a use, `?` leaves a part to the tracker
and `""` leaves it out.
"""

import json
import re
from collections.abc import Iterable, Mapping

from tracker.characters.sheet import Gauge, Specialisation, Weapon
from tracker.rules.traits import COMBAT_SKILLS
from tracker.text.cells import to_cell
from tracker.text.headings import role_of
from tracker.text.language import Language
from tracker.text.terms import skill_name, trait_name

_PLAIN = re.compile(r"[^\W\d_]+(?:[ /'’-][^\W\d_]+)*")


def is_plain(name: str) -> bool:
    return (
        _PLAIN.fullmatch(name) is not None and to_cell(name) == name and not name.lower().endswith(("sp", "spe", "spé"))
    )


def quote(name: str) -> str:
    return name if is_plain(name) else json.dumps(name, ensure_ascii=False)


def _write_skill(lang: Language, skill: str) -> str:
    if skill in COMBAT_SKILLS:
        return skill_name(lang, skill)
    return quote(skill) if role_of(skill) is None else json.dumps(skill, ensure_ascii=False)


def write_skills(lang: Language, skills: Mapping[str, int]) -> str:
    return "; ".join(f"{_write_skill(lang, skill)} {value}" for skill, value in skills.items())


def write_specialisations(lang: Language, specialisations: Iterable[Specialisation]) -> str:
    written = (
        f"{_write_skill(lang, each.skill)}{lang.colon}{quote(each.name)} {each.bonus:+d}" for each in specialisations
    )
    return "; ".join(written)


def write_gauges(lang: Language, gauges: Iterable[Gauge]) -> str:
    shield = f" ({lang.tr('shield')})"
    return "; ".join(f"{quote(each.name)} {each.maximum}{shield if each.shield else ''}" for each in gauges)


def write_use(lang: Language, weapon: Weapon) -> str:
    characteristic, skill, specialisation = weapon.characteristic, weapon.skill, weapon.specialisation
    parts = [
        "?" if characteristic is None else trait_name(lang, characteristic) or '""',
        "?" if skill is None else _write_skill(lang, skill),
        "?" if specialisation is None else quote(specialisation),
    ]
    while parts and parts[-1] == "?":
        parts.pop()
    return " + ".join(parts)
