"""The little words before a user's own word. None is guessed: where one is not known, the sentence does without."""

from collections.abc import Iterable
from functools import lru_cache

from tracker.base.spelling import fold
from tracker.text.language import Language, isolated

_WEAPONS = {
    "fr": {
        "au ": "sabre pistolet revolver fusil couteau poignard glaive katana fleuret cimeterre coutelas gourdin bâton "
        "marteau fléau trident fouet javelot boomerang mousquet tromblon blaster laser phaser taser paralyseur "
        "désintégrateur bazooka canon harpon nunchaku lance-flammes lance-roquettes lance-grenades lance-pierre",
        "à la ": "hache hachette dague lance pique hallebarde rapière machette massue masse matraque batte baïonnette "
        "faux carabine mitraillette mitrailleuse fronde sarbacane grenade dynamite sagaie vibrolame",
        "à l’": "épée arc arbalète arquebuse épieu explosif",
        "à coups de ": "griffe griffes croc crocs dents poing poings pied corne cornes serres tentacule tentacules "
        "queue bec pince pinces dard sabots mandibules",
        "d’une ": "morsure",
    },
    "en": {
        "with a ": "sabre saber sword pistol revolver gun rifle shotgun carbine musket knife dagger katana rapier "
        "machete club cudgel staff hammer mace flail spear pike halberd trident whip javelin bow crossbow sling "
        "blaster laser phaser taser stunner bazooka grenade flamethrower truncheon bayonet bite punch kick",
        "with an ": "axe",
        "with ": "claws fangs teeth fists talons horns tusks tentacles pincers hooves mandibles dynamite",
    },
}
_LEADS = {
    code: {word: lead for lead, words in leads.items() for word in words.split()} for code, leads in _WEAPONS.items()
}


@lru_cache(maxsize=1024)
def _with_known_weapon(code: str, weapon: str) -> str:
    """A French name takes the article of its first word. An English one is known only if it is that word alone."""
    noun, *rest = weapon.split() or [""]
    lead = _LEADS[code].get(noun.lower())
    return "" if lead is None or (rest and code != "fr") else lead + isolated(" ".join([noun.lower(), *rest]))


def with_weapon(lang: Language, clause: str, weapon: str, own: bool = True) -> str:
    """`Lucile attacks with a sabre`, `Lucile attaque au sabre`. `own` is that the subject of the clause holds it."""
    if not weapon:
        return clause
    if known := _with_known_weapon(lang.code, weapon):
        return f"{clause} {known}"
    return (
        lang.tr("{clause} with “{weapon}”", clause=clause, weapon=weapon) if own else f"{clause} ({isolated(weapon)})"
    )


def apposed(name: str) -> str:
    """`Éloïse, archiduchesse` takes a second comma, or what follows would seem to be part of her title."""
    return f"{name}," if ", " in name and name[-1].isalnum() and isolated(name) == name else name


def without_spare_commas(text: str, names: Iterable[str]) -> str:
    """Those of `apposed` that other punctuation makes needless, in a whole sentence."""
    for name in names:
        if apposed(name) != name:
            text = text.replace(f"{name},,", f"{name},").replace(f"{name},.", f"{name}.")
    return text


def of_skill(lang: Language, skill: str) -> str:
    """`of Strength`, `de Force`, `d’Intellect`. Whether `de` is elided before an h or a y is not known."""
    initial = fold(skill)[:1]
    if lang.code != "fr":
        return f"of {isolated(skill)}"
    return ("d’" if initial in tuple("aeiouœæ") else "en " if initial in ("h", "y") else "de ") + isolated(skill)
