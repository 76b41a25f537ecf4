"""What is guessed from a name: a kind of weapon, a characteristic, a condition, initials, a colour, a completion."""

import pytest

from tracker.characters.faces import SIDE_COLOURS, Face, initials, side_colours
from tracker.characters.kinds import (
    condition_named,
    hits_an_area,
    is_medical,
    is_neutral_side,
    usual_characteristic,
    weapon_kind,
)
from tracker.characters.sheet import Gauge, Sheet, Specialisation
from tracker.characters.skills import distinct_skills, skill_key, spellings
from tracker.characters.vocabulary import Vocabulary
from tracker.rules.conditions import READY_MADE, ConditionKind


def each_of(text):
    return text.split(", ")


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("thrown", "Grenade, Bombe, Explosif, Caillou, Throwing knife, Thrown axe, Hache de jet, Couteau à lancer"),
        ("ranged", "Pistol, Arquebus, Arquebuse, Paralyser, Stunner, Désintégrateur, Magnum, Flingue, Fronde"),
        ("ranged", "Blowgun, Arme de tir, Lance-flammes, Lance-harpon, Grenade launcher, Spear launcher, Dart gun"),
        ("ranged", "Fusil à baïonnette, Pistolet-dague, Bayonet rifle, Knife pistol, Gun blade"),
        ("melee", "Sword, Rapier, Rapière, Knives, Couteaux, Gourdin, Cudgel, Lance, Pike, Nunchaku, Sabre laser"),
        ("melee", "Stone axe"),
        ("unarmed", "Claws, Kick, Pieds, Dard, Hooves, Hoof, Paws, Teeth"),
        ("", "Gizmo, 42, Swordfish"),
    ],
)
def test_a_weapons_kind(kind, names):
    assert {name: weapon_kind(name) for name in each_of(names)} == dict.fromkeys(each_of(names), kind)


@pytest.mark.parametrize(
    ("characteristic", "skills"),
    [
        ("will", "Transfert, Transit, Intimidation"),
        ("empathy", "Communication, Haggling, Art, Négociation"),
        ("intellect", "Médecine, Infirmier, Administration, Destruction, Knowledge"),
        ("reflex", "Pilotage, Driving, Dodge"),
        ("perception", "Discrétion, Tracking, Search"),
        ("strength", "Athlétisme, Climbing, Swimming"),
        ("adaptation", "Cartography, Cooking"),
    ],
)
def test_a_skills_first_characteristic(characteristic, skills):
    assert {usual_characteristic(skill) for skill in each_of(skills)} == {characteristic}


@pytest.mark.parametrize(
    ("holds", "yes", "no"),
    [
        (hits_an_area, "Grenade, Lance-flammes, Fiery breath", "Sabre, Pistol"),
        (is_medical, "Médecine, First aid, Infirmier", "Art, Pilotage"),
        (is_neutral_side, "Neutral, neutrals, Neutre, NEUTRES", "Neutral zone, Foes"),
    ],
)
def test_what_a_name_says(holds, yes, no):
    assert list(filter(holds, each_of(yes) + each_of(no))) == each_of(yes)


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("cover", "Cover, À couvert, couvert"),
        ("aiming", "Aiming, En joue, Visée"),
        ("surprised", "Surprised, Surpris, Surprise"),
        ("prone", "Prone, À terre, Renversé"),
        ("stunned", "Stunned, Sonné, Étourdi"),
        ("held", "Held, Empoigné, Saisi"),
        ("disarmed", "Disarmed, Désarmé"),
        ("bleeding", "Bleeding, Saignement, Hémorragie"),
        ("poisoned", "Poisoned, Empoisonné, Venin"),
        ("helped", "Helped, Aidé"),
    ],
)
def test_a_ready_made_condition_by_name(code, names):
    assert {condition_named(name, READY_MADE).name for name in each_of(names)} == {f"house:{code}"}


def test_the_gms_own_condition_comes_first_and_an_unknown_one_is_only_a_name():
    own = ConditionKind("Poison", change=-5)
    assert condition_named("poison", (*READY_MADE, own)) == own
    assert condition_named(" Wet ", READY_MADE) == ConditionKind("Wet", lasts="encounter")


@pytest.mark.parametrize(
    ("name", "tag", "expected"),
    [
        ("LUCILE", "", "Lu"),
        ("schmurf whelp elder", "", "SW"),
        ("schmurf whelp", "2", "S2"),
        ("old_tom", "", "OT"),
        ("The", "", "Th"),
        ("x", "", "X"),
        (" * ", "", "*"),
        (" ", "", "?"),
    ],
)
def test_initials(name, tag, expected):
    assert initials(name, tag) == expected


def test_initials_pass_over_small_words():
    words = each_of("de, du, des, d’, la, Le, les, l’, The, of, a, an, un, une")
    assert {initials(f"Roi {word} Nord") for word in words} == {"RN"}


def test_green_is_kept_for_the_heroes_and_each_side_takes_the_first_free_colour():
    sheets = [Sheet("a", "Foes"), Sheet("b", " MEGAS ", True), Sheet("c", "Megas"), Sheet("d", "Mob"), Sheet("e")]
    assert side_colours(sheets, {}) == {"foes": "crimson", "megas": "green", "mob": "violet", "": "slate"}
    assert side_colours(sheets[:4], {"mob": "crimson", "gone": "violet"})["foes"] == "violet"
    assert list(side_colours([Sheet("a", player=True)], {}).values()) == ["green"]
    crowd = side_colours([Sheet("a", str(n)) for n in range(8)], {})
    assert " ".join(crowd.values()) == "crimson violet teal olive pink brown slate crimson"
    assert Face() == Face("", "slate", "", "")


def test_white_reads_on_each_colour():
    """By WCAG's contrast ratio."""
    for colour in SIDE_COLOURS.values():
        red, green, blue = (((n / 255 + 0.055) / 1.055) ** 2.4 for n in bytes.fromhex(colour.removeprefix("#")))
        assert 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) >= 4.5


def test_each_skill_is_kept_once():
    assert distinct_skills({"filature": 2, "Law": -1, "Discrétion": 5, "FILATURE": 3}) == {"filature": 5, "Law": -1}
    assert spellings(["Law", "Art", "LAW"]) == ["Law", "Art"]
    assert [skill_key(name) for name in ("pilotage", "Pêche / Chasse")] == ["Conduite/Pilotage", "peche/chasse"]


def test_each_kind_of_word_completes_from_the_sheets():
    def sheet(skill):
        own = {"specialisations": (Specialisation(skill, "Épée"),), "gauges": (Gauge("Luck", 1),)}
        return Sheet("x", skills={"melee": 1, "Cooking": 1}, **own)

    words = Vocabulary(map(sheet, ("thrown", "melee", "melee", "Art")))
    assert [words.skills.completing(each) for each in ("co", "com", "transf", "mel")] == [
        ["Cooking"],
        ["Communication"],
        ["Transfert"],
        [],
    ]
    found = words.specialisations.completing("e") + words.gauges.completing("l")
    assert found == ["Épée", "Luck"]
    assert list(words.skills)[:2] == ["Cooking", "Administration"]
    assert (words.skill_for("EPEE"), words.skill_for("Axe")) == ("melee", "")
