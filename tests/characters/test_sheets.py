"""What a sheet may hold, and what it brings to an exchange."""

import pytest

from tests.support.bounds import check_bounds, check_length, check_refusal
from tracker.characters import stance
from tracker.characters.sheet import Gauge, Sheet, Specialisation, Weapon, check_sheet
from tracker.characters.stance import Stance
from tracker.characters.transfert import entering, joined_sheet, resisting
from tracker.rules.house import HouseRules

RULES = HouseRules()


def check(name="Zoé", **fields):
    return check_sheet(Sheet(name, **fields))


@pytest.mark.parametrize(
    ("field", "low", "high", "checker"),
    [
        ("count", 1, 500, lambda n: check(count=n)),
        ("turns", 1, 9, lambda n: check(turns=n)),
        ("armour", -99, 99, lambda n: check(armour=n)),
        ("score", -99, 99, lambda n: check(score=n)),
        ("health", 1, 9999, lambda n: check(health=n)),
        ("will", -99, 99, lambda n: check(characteristics={"will": n})),
        ("Art", -99, 99, lambda n: check(skills={"Art": n})),
        ("specialisation", -99, 99, lambda n: check(specialisations=(Specialisation("Art", "oils", n),))),
        ("weapon_bonus", -99, 99, lambda n: check(weapons=(Weapon("Axe", n),))),
        ("gauge", 1, 9999, lambda n: check(gauges=(Gauge("Luck", n),))),
    ],
)
def test_each_figure_has_bounds(field, low, high, checker):
    check_bounds(checker, field, low, high)


@pytest.mark.parametrize(
    ("field", "limit", "required", "checker"),
    [
        ("name", 200, True, check),
        ("side", 200, False, lambda text: check(side=text)),
        ("notes", 20_000, False, lambda text: check(notes=text)),
        ("portrait", 200, False, lambda text: check(portrait=text)),
        ("skill", 200, True, lambda text: check(skills={text: 1})),
        ("skill", 200, True, lambda text: check(specialisations=(Specialisation(text, "oils"),))),
        ("specialisation", 200, True, lambda text: check(specialisations=(Specialisation("Art", text),))),
        ("weapon", 200, True, lambda text: check(weapons=(Weapon(text),))),
        ("skill", 200, False, lambda text: check(weapons=(Weapon("Axe", skill=text),))),
        ("specialisation", 200, False, lambda text: check(weapons=(Weapon("Axe", specialisation=text),))),
        ("condition", 200, False, lambda text: check(weapons=(Weapon("Axe", inflicts=text),))),
        ("gauge", 200, True, lambda text: check(gauges=(Gauge(text, 1),))),
    ],
)
def test_each_text_has_a_length(field, limit, required, checker):
    check_length(checker, field, limit, required)


@pytest.mark.parametrize(
    ("fields", "code", "values"),
    [
        ({"characteristics": {"luck": 1}}, "unknown_characteristic", {"value": "luck"}),
        ({"weapons": (Weapon("Axe", 0, "luck"),)}, "unknown_characteristic", {"value": "luck"}),
        ({"weapons": (Weapon("Axe"), Weapon("Axe", 1))}, "weapon_twice", {"name": "Axe"}),
        ({"weapons": (Weapon("Bow", spends="Arrows"),)}, "unknown_gauge", {"name": "Bow", "value": "Arrows"}),
        ({"gauges": (Gauge("Élan", 1), Gauge("elan", 2))}, "gauge_twice", {"name": "elan"}),
        ({"gauges": (Gauge("will", 1),)}, "gauge_twice", {"name": "will"}),
        ({"gauges": (Gauge("Field", 1, True), Gauge("Ward", 1, True))}, "two_shields", {}),
        ({"gauges": tuple(Gauge(str(n), 1) for n in range(13))}, "too_many_gauges", {"limit": 12}),
    ],
)
def test_a_sheet_that_makes_no_sense(fields, code, values):
    check_refusal(check_sheet, Sheet("Zoé", **fields), code, **values)


def test_twelve_gauges_and_one_shield_fit():
    assert len(check(gauges=tuple(Gauge(str(n), 1, shield=n == 0) for n in range(12))).gauges) == 12


def test_what_a_sheet_leaves_out():
    sheet = Sheet("Zoé")
    assert (sheet.characteristic("will"), sheet.characteristic("score"), sheet.skill("Art")) == (0, 0, None)
    assert (sheet.count, sheet.turns, sheet.armour, sheet.player, sheet.side) == (1, 1, 0, False, "")
    assert (Specialisation("Art", "oils").bonus, Weapon("Axe").bonus, Gauge("Luck", 1).shield) == (1, 0, False)


FIGHTER = {
    "characteristics": {"perception": 7, "reflex": 4, "strength": 6},
    "skills": {"melee": 2, "thrown": 5},
    "specialisations": (Specialisation("melee", "Rock"), Specialisation("ranged", "sniping")),
}


@pytest.mark.parametrize(
    ("fields", "weapon", "expected"),
    [
        (FIGHTER, Weapon("Bow"), Stance("perception", "ranged", "", "Bow")),
        (FIGHTER, Weapon("Javelin"), Stance("reflex", "thrown", "", "Javelin")),
        (FIGHTER, Weapon("Axe"), Stance("strength", "melee", "", "Axe")),
        (FIGHTER, Weapon("rock"), Stance("strength", "melee", "Rock", "rock")),
        (FIGHTER, Weapon("Rock", specialisation=""), Stance("strength", "melee", "", "Rock")),
        (FIGHTER, Weapon("Bow", specialisation="Sniping"), Stance("perception", "ranged", "sniping", "Bow")),
        (FIGHTER, Weapon("Gizmo"), Stance("strength", "thrown", "", "Gizmo")),
        (FIGHTER, Weapon("Bow", 0, "", ""), Stance("", "", "", "Bow")),
        (FIGHTER, None, Stance("strength", "thrown")),
        (FIGHTER | {"weapons": (Weapon("Axe"),)}, None, Stance("strength", "unarmed")),
        ({"score": 9, "weapons": (Weapon("Axe"),)}, None, Stance("score")),
        ({"score": 9}, Weapon("Bow"), Stance("score", "", "", "Bow")),
        ({"characteristics": {"strength": 1}}, Weapon("Bow"), Stance("strength", "ranged", "", "Bow")),
        ({}, None, Stance("reflex")),
    ],
)
def test_what_a_weapon_is_used_with(fields, weapon, expected):
    assert stance.wielding(Sheet("Zoé", **fields), weapon, RULES) == expected


def test_a_specialisation_does_not_follow_a_change_of_skill():
    sheet, held = Sheet("Zoé", **FIGHTER), Stance("reflex", "thrown", "", "Rock")
    melee = stance.with_skill(held, sheet, "melee")
    assert (melee, stance.with_skill(melee, sheet, "thrown")) == (Stance("reflex", "melee", "Rock", "Rock"), held)


def test_which_stances_are_for_fighting_and_from_afar():
    sheet = Sheet("Zoé", weapons=(Weapon("Lute", skill="Art"),))
    stances = [Stance(), Stance(skill="melee"), Stance(skill="Art", weapon="Lute"), Stance(skill="Art")]
    stances.append(Stance(skill="Law", weapon="Lute"))
    assert [stance.is_for_fighting(each, sheet) for each in stances] == [True, True, True, False, False]
    afar = [Stance(skill="ranged"), Stance(skill="thrown"), Stance(weapon="Bow")]
    near = [Stance(skill="melee", weapon="Bow"), Stance(weapon="Axe"), Stance(skill="ranged", defending=True)]
    assert list(filter(stance.strikes_from_afar, afar + near)) == afar


def test_a_total_stands_in_for_a_missing_characteristic():
    extra, full = Sheet("Guard", score=9, characteristics={"reflex": 3}), Sheet("Zoé", **FIGHTER)
    assert [stance.testing(extra, code, "Art") for code in ("will", "reflex")] == [
        Stance("score", "Art"),
        Stance("reflex", "Art"),
    ]
    assert stance.testing(full, "score", "Art") == Stance("empathy", "Art")
    assert (entering(full, RULES), resisting(full, RULES)) == (Stance("will", "Transfert"), Stance("will", "mental"))
    assert resisting(extra, RULES) == Stance("score")
    other = HouseRules(transfer_test=("empathy", "decision", "intellect"))
    assert (entering(full, other).characteristic, resisting(full, other)) == (
        "empathy",
        Stance("decision", "intellect"),
    )


def test_a_host_lends_its_body_and_what_it_carries():
    mega = Sheet("Zoé", health=9, characteristics={"will": 8, "reflex": 2, "strength": 3}, skills={"Art": 1})
    weapons = (Weapon("Bow", 1, "score", ""), Weapon("Club", 1, "score", "melee"), Weapon("Axe", 2, "strength", ""))
    body = {"health": 30, "armour": 2, "gauges": (Gauge("Arrows", 5),)}
    host = Sheet("Guard", characteristics={"will": 1, "reflex": 6}, skills={"Law": 4}, weapons=weapons, **body)
    assert joined_sheet(mega, host) == Sheet(
        "Zoé",
        characteristics={"will": 8, "reflex": 6, "strength": 3},
        skills={"Art": 1},
        weapons=(Weapon("Bow", 1), Weapon("Club", 1, None, "melee"), weapons[2]),
        **body,
    )
