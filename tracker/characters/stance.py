"""What a combatant brings to an exchange: which characteristic, skill and weapon."""

from msgspec.structs import replace

from tracker.base.record import Record
from tracker.characters.sheet import Sheet, Weapon
from tracker.rules.traits import COMBAT_SKILLS, TOTAL


class Stance(Record, frozen=True):
    """An empty name means none."""

    characteristic: str = ""
    skill: str = ""
    specialisation: str = ""
    weapon: str = ""
    modifier: int = 0
    defending: bool = False


def wielding(sheet: Sheet, weapon: Weapon | None) -> Stance:
    """The stance that goes with a weapon, or with bare hands.

    Where the weapon does not say: the total score if the sheet has one, else the better of Reflex and Strength
    with the best combat skill, and that skill's specialisation of the weapon's name.
    """
    used = weapon or Weapon("", skill="unarmed" if sheet.weapons and sheet.score is None else None)
    characteristic = used.characteristic
    if characteristic is None:
        characteristic = TOTAL if sheet.score is not None else max(("reflex", "strength"), key=sheet.characteristic)
    skill = used.skill
    if skill is None:
        skill = "" if characteristic == TOTAL else _likeliest_skill(sheet, used.name)
    specialisation = sheet.specialisation(skill, used.name if used.specialisation is None else used.specialisation)
    return Stance(characteristic, skill, specialisation.name if specialisation else "", used.name)


def _likeliest_skill(sheet: Sheet, weapon: str) -> str:
    known = [skill for skill in COMBAT_SKILLS if sheet.specialisation(skill, weapon)]
    known = known or [skill for skill in COMBAT_SKILLS if skill in sheet.skills]
    return max(known, key=lambda skill: sheet.skills.get(skill, 0), default="")


def first_stance(sheet: Sheet) -> Stance:
    return wielding(sheet, sheet.weapons[0] if sheet.weapons else None)


def with_skill(stance: Stance, sheet: Sheet, skill: str) -> Stance:
    """A specialisation belongs to one skill, so it does not follow a change of skill."""
    specialisation = sheet.specialisation(skill, stance.weapon)
    return replace(stance, skill=skill, specialisation=specialisation.name if specialisation else "")
