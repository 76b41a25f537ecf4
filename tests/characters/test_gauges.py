"""The points of gauges, and the library's sheets through their edits."""

import pytest
from msgspec.structs import replace

from tracker.characters.gauges import Level, after_rest, after_spending, capacity, levels, renamed, shield_of
from tracker.characters.library import Library, SheetsRemoved, SheetsSaved, SideColoured
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.rules.house import HouseRules

SHEET = Sheet(
    "Zoé",
    characteristics={"will": 4, "mental": 1, "strength": -2},
    gauges=(Gauge("Arrows", 6), Gauge("Ward", 3, shield=True)),
    weapons=(Weapon("Axe"), Weapon("Bow", spends="Arrows")),
)


def test_points_are_as_many_as_the_characteristic():
    keys = ("will", "mental", "strength", "general", "Arrows", "Luck")
    assert [capacity(SHEET, key, HouseRules()) for key in keys] == [4, 1, 0, 99, 6, 0]
    assert [capacity(SHEET, key, HouseRules(points_factor=3)) for key in keys] == [12, 3, 0, 99, 6, 0]


def test_the_books_gauges_come_before_the_gms():
    spent = {"will": 9, "general": 2, "Ward": 1}
    own = (Level("Arrows", 6, 6, False), Level("Ward", 2, 3, True))
    book = (Level("will", 0, 4), Level("mental", 1, 1), Level("general", -2, 0))
    assert levels(SHEET, spent, HouseRules()) == own
    assert levels(SHEET, spent, HouseRules(indicators="full")) == book + own
    assert not any(each.shield for each in book)
    assert (shield_of(SHEET, spent), shield_of(Sheet("x", gauges=SHEET.gauges[:1]), {})) == (own[1], None)


@pytest.mark.parametrize(("was", "points", "now"), [(0, 1, 1), (3, 1, 4), (3, 9, 4), (3, -9, 0), (9, -1, 3)])
def test_a_gauge_stays_within_its_bounds(was, points, now):
    assert after_spending({"will": was} if was else {}, "will", points, 4) == ({"will": now} if now else {})


def test_a_rest_fills_all_but_ammunition():
    assert after_rest({"will": 1, "Arrows": 2, "Ward": 3}, SHEET) == {"Arrows": 2}


@pytest.mark.parametrize(
    ("now", "spent"),
    [
        ((Gauge("Bolts", 6), Gauge("Ward", 3)), {"Bolts": 2, "Ward": 1}),
        ((Gauge("Ward", 3), Gauge("Bolts", 6), Gauge("Luck", 6)), {"Bolts": 2, "Ward": 1}),
        ((Gauge("Bolts", 7), Gauge("Ward", 3)), {"Arrows": 2, "Ward": 1}),
    ],
)
def test_what_was_spent_follows_a_new_name(now, spent):
    assert renamed({"Arrows": 2, "Ward": 1}, SHEET.gauges, now) == spent


def library_of(*events):
    library = Library()
    library.splice(0, events)
    return library


def test_what_was_spent_follows_each_edit_that_still_counts():
    versions = [Gauge("Old", 9), Gauge("Arrows", 6), Gauge("Bolts", 6), Gauge("Bolts", 9), Gauge("Darts", 9)]
    saved = (SheetsSaved({"zoe": Sheet("Zoé", gauges=(each,))}, step) for step, each in enumerate(versions, 1))
    library, then = library_of(*saved, SheetsSaved({"tom": Sheet("Tom")}, 6), SideColoured("a", "teal")), (versions[1],)
    assert library.renamed("zoe", {"Arrows": 2, "Old": 1}, then) == {"Darts": 2, "Old": 1}
    assert library.renamed("nobody", {"Arrows": 2}, then) == {"Arrows": 2}
    library.withdraw([(5, "zoe")])
    assert library.renamed("zoe", {"Arrows": 2}, then) == {"Bolts": 2}


def test_the_library_replays_what_is_left():
    a, b = Sheet("A"), Sheet("B")
    library = library_of(SheetsSaved({"a": a, "b": b}, 1), SideColoured("foes", "teal"), SheetsRemoved(("a", "c")))
    assert (library.sheets, library.side_colours) == ({"b": b}, {"foes": "teal"})
    library.splice(2, [])
    library.withdraw([(1, "b"), (2, "a")])
    assert (library.sheets, library.side_colours) == ({"a": a}, {})
    assert Library().rules == library.rules == HouseRules(out_of_reach=False)
    assert (Library().sheets, Library().side_colours) == ({}, {})


def test_a_new_player_character_joins_the_largest_side_of_heroes():
    heroes = {"a": Sheet("A", "Scouts", True), "b": Sheet("B", "Megas", True), "c": Sheet("C", "Megas", True)}
    others = {"orc": Sheet("Orc", "Foes"), "guide": Sheet("Guide", "Scouts")}
    library, orc = library_of(SheetsSaved(heroes | others, 1)), replace(others["orc"], player=True)
    assert library.promoted("orc", orc) == replace(orc, side="Megas")
    assert library.promoted("orc", replace(orc, side="Rebels")).side == "Rebels"
    assert library.promoted("orc", others["orc"]).side == library.promoted("new", orc).side == "Foes"
    assert library.promoted("guide", replace(others["guide"], player=True)).side == "Scouts"
    assert library_of(SheetsSaved(others, 1)).promoted("orc", orc).side == ""
