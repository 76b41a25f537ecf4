"""Edits, copies, sides and names: what each keeps, and what it drops."""

import pytest
from msgspec.structs import replace

from tests.support.encounters import ANA, BEN, ORC, RAT, Encounter, foe, hero
from tests.support.play import exchange, give, names
from tracker.characters.faces import Face
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.encounter.actions.encounter import Named, fresh_copy
from tracker.encounter.actions.ending import Withdraw
from tracker.encounter.actions.gauges import ChangeGauge, levels_in_hand
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.order import Pair, Reorder
from tracker.encounter.actions.roster import Add, Duplicate, Edit, Hide, Portray, Recruit, Remove
from tracker.encounter.actions.sides import ChangeSide, SetAttitude
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.encounter.state import remembered, sides
from tracker.encounter.state.faces import Faces
from tracker.encounter.state.heroes import Summary, summarise
from tracker.rules.house import HouseRules


def add(name, count=1, hidden=False):
    return Add((Recruit(foe(name), count, hidden=hidden),))


@pytest.mark.parametrize(
    ("begun", "commands", "expected"),
    [
        (False, [add("Bat"), add("Bat")], "Bat 1, Bat 2"),
        (False, [add("Bat"), add("Bat", hidden=True)], "Bat, Bat A"),
        (False, [add("Bat", 3), Hide((6,))], "Bat 1, Bat A, Bat 2"),
        (False, [add("Bat", 3), Hide((5,)), Hide((5,), False)], "Bat 3, Bat 1, Bat 2"),
        (False, [add("Bat", 2, True), Hide((6,), False)], "Bat A, Bat"),
        (False, [add("Bat", 3, True), Remove((5,)), add("Bat", 1, True)], "Bat B, Bat C, Bat A"),
        (False, [add("Bat", hidden=True)], "Bat"),
        (False, [add("Bat", 2), add("bat  2")], "Bat 1, Bat 2, bat 3"),
        (False, [add("Bat", 2), add("Bat 7")], "Bat 1, Bat 2, Bat 7"),
        (False, [add("Bat", 2), Remove((6,)), add("Bat 2")], "Bat 1, Bat 2"),
        (False, [add("Bat", 2), Edit(6, foe("Owl"))], "Bat 1, Owl"),
        (False, [add("Bat", 2), add("Owl"), Edit(7, foe("Bat 1"))], "Bat 1, Bat 2, Bat 3"),
        (False, [add("Ana"), add("Ana")], "Ana 2, Ana 3"),
        (True, [add("Bat"), Remove((5,)), add("Bat")], "Bat 2"),
        (True, [add("Bat"), Hide((5,)), add("Bat")], "Bat, Bat 2"),
        (True, [add("Bat"), Edit(5, foe("Owl")), add("Bat")], "Owl, Bat 2"),
        (True, [add("Bat", 2), Remove((6,)), add("Bat 2")], "Bat 1, Bat 3"),
        (True, [add("Bat", 3), Hide((6,)), add("Bat")], "Bat 1, Bat 2, Bat 3, Bat 4"),
        (True, [add("Bat", 2, True), Remove((5,)), add("Bat", 1, True)], "Bat B, Bat C"),
        (True, [add("Bat", hidden=True), Remove((5,)), add("Bat")], "Bat"),
    ],
)
def test_names(begun, commands, expected):
    assert ", ".join(names(Encounter(begun=begun).do(*commands))[4:]) == expected


def test_the_hidden_give_up_a_name_that_someone_in_sight_takes():
    *hidden, newcomer = names(Encounter().do(add("Bat", 2, True), add("Bat A")))[4:]
    assert (sorted(hidden), newcomer) == (["Bat B", "Bat C"], "Bat A")


def test_letters_go_on_after_z():
    assert names(Encounter().do(add("Bat", 28, True)))[-3:] == ["Bat Z", "Bat AA", "Bat AB"]


@pytest.mark.parametrize(
    ("changes", "keeps_stance", "keeps_opponent"),
    [
        ({"armour": 1}, True, True),
        ({"score": 8}, True, True),
        ({"weapons": (Weapon("Axe"),)}, False, True),
        ({"score": None}, False, True),
        ({"side": "Mob"}, True, False),
        ({"side": ""}, True, False),
    ],
)
def test_what_an_edit_drops(changes, keeps_stance, keeps_opponent):
    game = Encounter()
    exchange(game, ORC, BEN, 7)
    fight = game.do(Edit(ORC, foe("Orc", **changes))).fight
    assert (ORC in fight.stances, ORC in fight.pairings.opponents) == (keeps_stance, keeps_opponent)
    game = Encounter().do(EnterHost(ORC, RAT))
    exchange(game, RAT, BEN, 7)
    fight = game.do(Edit(ORC, foe("Orc", **changes))).fight
    assert (RAT in fight.stances, RAT in fight.pairings.opponents) == (keeps_stance, keeps_opponent)


@pytest.mark.parametrize(
    ("fells", "wounds", "maxima", "healths"),
    [
        (False, 10, (11, 10, 5, 20), [1, 1, 1, 10]),
        (True, 10, (11, 10, 20), [1, 0, 0]),
        (False, 20, (30,), [0]),
    ],
)
def test_a_new_maximum(fells, wounds, maxima, healths):
    game = Encounter(maximum_can_fell=fells).do(Wound((ORC,), wounds))
    assert [game.do(Edit(ORC, foe("Orc", health=n)))[ORC].health for n in maxima] == healths


def test_a_portrait_goes_to_the_copies_that_looked_alike_and_makes_no_line():
    game = Encounter().do(add("Bat", 3), Edit(7, foe("Bat", portrait="own")), Portray((5,), "new"))
    assert [game[who].sheet.portrait for who in (RAT, 5, 6, 7)] == ["", "new", "new", "own"]
    assert game.last.kind == "arrival"
    assert Faces(game.fight, {}).of(game[6]) == Face("B2", "crimson", "new", "2")


def test_a_hidden_side_takes_its_colour_last_and_a_change_of_side_moves_none():
    game = Encounter(foe("Thug", side="Mob"), foe("Owl", side="")).do(Hide((ORC, RAT)))
    colours = {"megas": ("Megas", "green"), "mob": ("Mob", "crimson"), "foes": ("Foes", "violet"), "": ("Owl", "slate")}
    assert Faces(game.fight, {}).sides() == colours
    faces = Faces(game.do(ChangeSide((ANA,), "Rebels")).fight, {})
    assert [faces.of(game[who]).colour for who in (BEN, 5, ANA)] == ["green", "crimson", "violet"]
    assert faces.colour(Sheet("x", "Absent")) == "slate"


def test_a_copy_of_a_hero_is_unhurt_and_no_hero():
    copy = Encounter().do(Wound((ANA,), 5), Duplicate((ANA,)))[5]
    assert (copy.name, copy.health, copy.sheet.player, copy.hero, copy.hidden) == ("Ana 2", 20, False, "", False)


def test_a_copy_of_an_encounter_keeps_what_was_prepared_and_nothing_that_was_played():
    game = Encounter(foe("Bat"), rat={"gauges": (Gauge("Luck", 3),)}).do(Pair((BEN,), RAT), Pair((ORC,), 5))
    game.do(Reorder((RAT, 5, ANA)), Remove((5,)), SetAttitude("mob", "wild"), Wound((BEN,), 20), give((RAT,), "Wet"))
    game.do(ChangeGauge((RAT,), "Luck", -1), Withdraw((RAT,), "fled"))
    game.do(ChangeSide((ANA,), "Mob"), ChangeSide((ANA,), "Foes"))
    for more in ((), (EnterHost(ANA, ORC),)):
        copy = Timeline(numbered([Named("Copy"), *fresh_copy(game.do(*more).fight)])).fight
        assert copy.combatants == Encounter(rat={"gauges": (Gauge("Luck", 3),)}).fight.combatants
        assert (copy.round, copy.order, copy.attitudes, copy.pairings.pinned) == (1, (RAT, ANA), {"mob": "wild"}, {BEN})


@pytest.mark.parametrize(
    ("commands", "side", "attitude"),
    [
        ([ChangeSide((ORC,), "Mob")], "mob", "foe"),
        ([ChangeSide((ORC,), "Mob", "wild")], "mob", "wild"),
        ([ChangeSide((ORC,), "Neutres")], "neutres", "neutral"),
        ([SetAttitude("neutral", "wild"), ChangeSide((ORC,), "Neutral")], "neutral", "wild"),
        ([Add((Recruit(foe("Clerk", side="Neutral")),))], "neutral", "neutral"),
        ([Add((Recruit(hero("Cy", side="Neutral")), Recruit(foe("Clerk", side="Neutral"))))], "neutral", "ally"),
        ([Edit(ORC, foe("Orc", side="Neutral"))], "neutral", "neutral"),
        ([Edit(ANA, hero("Ana", side="Scouts"), "Ana")], "scouts", "ally"),
    ],
)
def test_the_attitude_that_a_side_starts_with(commands, side, attitude):
    assert Encounter().do(*commands).fight.attitude(side) == attitude


def test_each_gauge_of_a_pair_is_borne_by_one_of_the_two():
    def sheet(level, *gauges):
        characteristics = dict.fromkeys(("will", "strength"), level)
        return {"characteristics": characteristics, "gauges": tuple(Gauge(name, level) for name in gauges)}

    game = Encounter(ana=sheet(5, "Luck", "Ammo"), orc=sheet(8, "Ammo", "Rage"), indicators="full")
    game.do(EnterHost(ANA, ORC))
    for who in (ANA, ORC):
        in_hand = {each.key: each.maximum for each in levels_in_hand(game.fight, who, game.rules)}
        assert in_hand == {"will": 5, "Luck": 5, "strength": 8, "general": 0, "Ammo": 8, "Rage": 8}
    game.do(ChangeGauge((ORC,), "Luck", -2), ChangeGauge((ANA, BEN), "Ammo", -3))
    assert (game[ANA].spent, game[ORC].spent) == ({"will": 1, "Luck": 2}, {"Ammo": 3})


def test_a_summary():
    game = Encounter().do(Wound((ANA,), 3), give((ANA,), "Poison", lasts=3, change=-1), Remove((ANA,)))
    summary = summarise(game.fight)
    assert (summary.name, summary.round, summary.combatants, summary.ended) == ("Ambush", 1, 3, False)
    assert {key: each.wounds for key, each in summary.heroes.items()} == {"Ana": 3, "Ben": 0}
    assert summary.heroes["Ana"].conditions == (summary.own_conditions["Poison"],)
    assert summarise(Encounter(begun=False).fight).heroes == {}


def test_the_characteristic_proposed_with_a_skill():
    sheet = Sheet("Zoé", characteristics={"empathy": 1, "perception": 5, "strength": 4})
    used = [Summary("a", skill_uses={"Law": "will"}), Summary("b", skill_uses={"law": "mental", "LAW": "decision"})]
    skills = {"Law": "decision", "Art": "empathy", "Médecine": "strength", "ranged": "perception"}
    assert {skill: remembered.characteristic_with(used, sheet, skill, HouseRules()) for skill in skills} == skills
    extra = replace(sheet, score=9)
    assert [remembered.characteristic_with([], extra, each, HouseRules()) for each in ("Médecine", "melee")] == [
        "intellect",
        "strength",
    ]


def test_the_sides_that_are_there_and_who_are_friends():
    others = (foe("Owl", side=""), foe("Clerk", side="Neutral"), foe("Judge", side="NEUTRAL"))
    game = Encounter(*others, ana={"side": ""}, ben={"side": ""})
    listed = [(each.name, each.attitude) for each in sides.sides_of(game.fight)]
    assert listed == [("", "ally"), ("Foes", "foe"), ("Owl", "foe"), ("Neutral", "neutral")]
    pairs = ((ANA, BEN), (ORC, 5), (6, 7), (ANA, ORC), (ANA, 6), (6, ORC))
    friends = [pair for pair in pairs if sides.Sides(game.fight).are_friends(game[pair[0]], game[pair[1]])]
    assert friends == [(ANA, BEN), (ORC, 5), (6, 7)]


@pytest.mark.parametrize(
    ("commands", "outnumbered"),
    [
        ([add("Bat")], True),
        ([add("Bat"), ChangeSide((5,), "Beasts", "wild")], True),
        ([Wound((BEN,), 20)], False),
        ([add("Bat", hidden=True)], False),
        ([add("Bat"), Withdraw((5,), "fled")], False),
        ([add("Bat", 2), ChangeSide((5,), "Megas")], False),
        ([add("Bat"), Wound((ANA, BEN), 20)], False),
    ],
)
def test_heroes_are_outnumbered_by_three_or_more_in_sight(commands, outnumbered):
    assert sides.heroes_outnumbered(Encounter().do(*commands).fight) is outnumbered


@pytest.mark.parametrize(
    ("begun", "edit", "events"),
    [
        (True, Edit(ORC, foe("Orc", side="Mob")), "SideChanged"),
        (True, Edit(ORC, foe("Orc", side="Mob", armour=1)), "SideChanged SheetEdited"),
        (True, Edit(ORC, foe("Orc", side="FOES")), "SheetEdited"),
        (True, Edit(ORC, foe("Orc", side=" ")), "SheetEdited"),
        (True, Edit(ORC, hero("Orc"), "Orc"), "SheetEdited"),
        (True, Edit(ANA, hero("Ana", side="Foes"), "Ana"), "SideChanged SheetEdited"),
        (True, Edit(ANA, hero("Ana", side="Scouts"), "Ana"), "AttitudeSet SideChanged SheetEdited"),
        (False, Edit(ORC, foe("Orc", side="Mob")), "SheetEdited"),
        (False, Edit(ORC, foe("Orc", side="Neutral")), "AttitudeSet SheetEdited"),
    ],
)
def test_only_in_play_is_another_side_on_a_sheet_a_change_of_side(begun, edit, events):
    game = Encounter(begun=begun)
    assert " ".join(type(each).__name__ for each in game.decide(edit)) == events
    edited = game.do(edit)[edit.who]
    assert (edited.sheet, edited.hero, edited.home_side) == (edit.sheet, edit.hero, None)


def test_an_edit_keeps_a_number_and_what_was_spent_of_a_renamed_gauge():
    game = Encounter().do(Add((Recruit(foe("Bat", gauges=(Gauge("Luck", 3),)), 2),)), ChangeGauge((6,), "Luck", -1))
    game.do(Edit(6, foe("Bat", gauges=(Gauge("Fate", 3),))))
    assert (game[6].name, game[6].spent) == ("Bat 2", {"Fate": 1})


@pytest.mark.parametrize(("begun", "absent"), [(True, {"Ana"}), (False, set())])
def test_only_a_hero_who_has_played_here_is_remembered_on_leaving(begun, absent):
    fight = Encounter(begun=begun).do(Remove((ANA, ORC))).fight
    assert (fight.absent_heroes.keys(), fight.gone.keys(), fight.next_id()) == (absent, {ANA, ORC}, 5)
