"""What the name of a weapon, a skill, a side or a condition says of it, in French and English: house guesses."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tracker.base.spelling import fold
from tracker.characters.skills import skill_key
from tracker.rules.conditions import ConditionKind

_WEAPONS = {
    "thrown": "grenade javelin javelot shuriken dart flechette bola boomerang molotov dynamite bomb bombe explosive "
    "explosif sagaie throwing thrown jet lancer pierre stone rock caillou",
    "ranged": "pistol pistolet revolver gun handgun shotgun rifle fusil carbine carabine musket mousquet arquebus "
    "arquebuse tromblon blunderbuss blaster laser phaser maser taser tazer paralyseur paralysant paralyser stunner "
    "desintegrateur disintegrator mitraillette mitrailleuse machinegun smg uzi kalachnikov kalashnikov colt magnum "
    "flingue bazooka canon cannon launcher flamethrower bow longbow shortbow arc crossbow arbalete sling fronde "
    "blowgun blowpipe sarbacane tir",
    "melee": "sword longsword shortsword greatsword broadsword epee sabre saber lightsaber glaive katana rapier "
    "rapiere fleuret scimitar cimeterre cutlass coutelas machete machette blade lame vibrolame vibroblade knife knive "
    "couteau dagger dague poignard bayonet baionnette axe ax battleaxe hatchet hache hachette club massue gourdin "
    "cudgel matraque truncheon baton staff bat batte mace masse hammer warhammer marteau flail fleau spear lance "
    "pike pique epieu halberd hallebarde trident scythe faux whip fouet crowbar barre tonfa nunchaku",
    "unarmed": "claw griffe talon serre teeth tooth dent fang croc bite morsure jaw machoire fist poing punch kick "
    "pied main hand horn corne tusk defense tentacle tentacule tail queue beak bec pincer pince sting stinger dard "
    "hoof hoove sabot mandible mandibule patte paw",
}
_KINDS = {word: kind for kind, words in _WEAPONS.items() for word in words.split()}
_LAUNCHER = re.compile(r"\blance (flamme|grenade|roquette|missile|pierre|fusee|harpon)")
_AREA = re.compile(r"grenade|bomb|molotov|dynamite|explosi|flamme|flame|bazooka|roquette|rocket|souffle|breath")
_MEDICAL = re.compile(r"medec|medic|soin|secour|first aid|chirurg|surg|heal|gueris|infirm")
_CHARACTERISTICS = (
    (re.compile(r"transfert|transit|intimid"), "will"),
    (re.compile(r"communic|march|hagg|negoc|negot|persua|seduc|bluff|baratin|diplom|^art$"), "empathy"),
    (re.compile(rf"{_MEDICAL.pattern}|administr|constru|scien|techn|inform|connaiss|know"), "intellect"),
    (re.compile(r"condui|pilot|driv|acrob|esquive|dodg"), "reflex"),
    (re.compile(r"filature|observ|vigil|pist|track|fouill|search"), "perception"),
    (re.compile(r"athl|escalad|climb|nata|swim"), "strength"),
)


_CONDITIONS = {
    word: f"house:{code}"
    for code, words in {
        "cover": "cover|a couvert|couvert", "aiming": "aiming|en joue|visee", "surprised": "surprised|surpris|surprise",
        "prone": "prone|a terre|renverse", "stunned": "stunned|stun|sonne|etourdi",
        "held": "held|grappled|empoigne|saisi",
        "disarmed": "disarmed|desarme", "bleeding": "bleeding|bleed|saignement|saigne|hemorragie",
        "poisoned": "poisoned|poison|venom|empoisonne|empoisonnee|venin", "helped": "helped|aide",
    }.items()
    for word in words.split("|")
}  # fmt: skip


@lru_cache(maxsize=4096)
def weapon_kind(name: str) -> str:
    """The combat skill that goes with it, or nothing for a name that we do not know.

    In a compound, blades and throwing say more than the rest: a laser sabre is a sabre, a throwing knife is thrown.
    """
    words = re.findall(r"[a-z]+", fold(name))
    if _LAUNCHER.search(" ".join(words)) or "launcher" in words:
        return "ranged"
    kinds = [kind for word in words if (kind := _KINDS.get(word) or _KINDS.get(re.sub("[sx]$", "", word)))]
    if "melee" in kinds and not {"fusil", "pistolet", "rifle", "pistol", "gun"} & set(words):
        return "thrown" if {"throwing", "thrown", "jet", "lancer"} & set(words) else "melee"
    return "ranged" if "ranged" in kinds else next(iter(kinds), "")


def hits_an_area(weapon: str) -> bool:
    return _AREA.search(fold(weapon)) is not None


def is_medical(skill: str) -> bool:
    return _MEDICAL.search(fold(skill)) is not None


def usual_characteristic(skill: str) -> str:
    """Only a first proposal: from then on the GM's own choice is remembered."""
    name = fold(skill_key(skill))
    return next((code for pattern, code in _CHARACTERISTICS if pattern.search(name)), "adaptation")


def is_neutral_side(name: str) -> bool:
    return fold(name) in ("neutral", "neutrals", "neutre", "neutres")


def known_condition(name: str, known: Sequence[ConditionKind]) -> ConditionKind | None:
    """One of the GM's own, else a ready-made one."""
    by_name = {fold(each.name): each for each in known}
    return by_name.get(fold(name)) or by_name.get(_CONDITIONS.get(fold(name), ""))


def condition_named(name: str, known: Sequence[ConditionKind]) -> ConditionKind:
    """One that is not known is only a name, which lasts the encounter."""
    return known_condition(name, known) or ConditionKind(name.strip(), lasts="encounter")
