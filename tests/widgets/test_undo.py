"""Ctrl+Z takes back the last thing that the GM did, wherever it was, and says what."""

from msgspec.structs import replace

from tests.support.play import names
from tracker.characters.sheet import Sheet
from tracker.rules.house import HouseRules

DEMO = "Ambush at the transit point"


def change_a_rule(gm):
    gm.window.context.session.perform(lambda campaign: campaign.change_rules(HouseRules(penalties=True)))


def stands(gm):
    return gm.campaign.timeline.fight.name, len(gm.log), gm.campaign.rules.penalties


def test_a_house_rule_is_undone_before_the_exchanges_that_came_first(gm):
    gm.press("9 Enter 9 Enter")
    change_a_rule(gm)
    gm.restart()
    gm.press("Ctrl+Z")
    assert (stands(gm), gm.message) == ((DEMO, 3, False), "Undone: house rules")
    gm.press("Ctrl+Z")
    assert (stands(gm), gm.message) == ((DEMO, 2, False), "Undone: exchange · Fernand wounds Schmurf whelp 1")
    gm.press("Ctrl+Y")
    assert (stands(gm), gm.message) == ((DEMO, 3, False), "Redone: exchange · Fernand wounds Schmurf whelp 1")
    gm.press("Ctrl+Y")
    assert stands(gm) == (DEMO, 3, True)


def test_a_late_redo_is_the_first_thing_undone(gm):
    gm.press("9 Enter Ctrl+Z")
    change_a_rule(gm)
    gm.press("Ctrl+Y")
    assert stands(gm) == (DEMO, 2, True)
    gm.press("Ctrl+Z")
    assert stands(gm) == (DEMO, 1, True)
    gm.press("Ctrl+Z")
    assert stands(gm) == (DEMO, 1, False)


def test_undo_goes_to_the_encounter_where_the_last_thing_was_done(gm):
    gm.press("9 Enter")
    gm.command("Duplicate the encounter")
    gm.press("4 Enter")
    gm.choose("Ctrl+Shift+O", DEMO)
    assert gm.workspace.commands["undo"].text() == f"Undo: exchange (“{DEMO} (2)”)"
    gm.press("Ctrl+Z")
    assert (stands(gm), gm.campaign.players_encounter) == ((f"{DEMO} (2)", 1, False), 1)
    gm.choose("Ctrl+Shift+O", DEMO)
    gm.command("Undo in this encounter")
    assert stands(gm) == (DEMO, 1, False)


def test_making_and_deleting_an_encounter_are_undone_in_their_turn(gm):
    gm.press("9 Enter")
    gm.choose("Ctrl+N", "Finale")
    gm.command("Delete the encounter")
    gm.press("9 Enter")
    seen = []
    for key in ("Ctrl+Z",) * 5 + ("Ctrl+Y",) * 4:
        gm.press(key)
        seen.append((*stands(gm)[:2], gm.campaign.encounters[2].deleted))
    back = [(DEMO, 2, True), ("Finale", 1, False), (DEMO, 2, True), (DEMO, 1, True)]
    assert seen == [*back, back[-1], *back[-2::-1], (DEMO, 3, True)]
    assert len(names(gm.campaign)) == 6


def test_the_header_says_what_the_players_see_and_a_click_changes_it(gm):
    def seen():
        return gm.workspace.header.players_see.accessibleDescription()

    assert seen() == "this encounter"
    gm.press("9 Enter")
    gm.choose("Ctrl+N", "Finale")
    assert seen() == DEMO
    gm.click(gm.workspace.header.players_see)
    gm.restart()
    assert seen() == "this encounter"
    gm.click(gm.workspace.header.players_see)
    assert (seen(), gm.campaign.players_encounter) == ("a waiting screen", 0)
    gm.press("Ctrl+Z Ctrl+Z")
    assert (seen(), gm.message) == (DEMO, "Undone: what the players see")


def test_looking_at_an_encounter_leaves_the_file_alone_and_is_remembered(gm):
    gm.choose("Ctrl+N", "Finale")
    stored = gm.path.read_bytes()
    gm.choose("Ctrl+Shift+O", DEMO)
    gm.restart()
    assert (gm.path.read_bytes(), stands(gm)[0]) == (stored, DEMO)


def test_the_librarys_undo_takes_both_halves_of_an_edit_and_can_be_redone(gm):
    gm.press("9 Enter")
    hero = gm.campaign.timeline.fight.get(1)
    gm.window.context.session.perform(lambda it: it.save_sheets({hero.hero: replace(hero.sheet, name="Lucy")}))
    gm.choose("Ctrl+N", "Finale")
    seen = []
    for action in ("undo_library", "redo"):
        gm.workspace.commands[action].trigger()
        seen.append((gm.campaign.library.sheets[hero.hero].name, gm.campaign.timeline_of(1).fight.get(1).name))
    assert seen == [("Lucile", "Lucile"), ("Lucy", "Lucy")]


def test_with_nothing_left_the_keys_say_so(gm):
    gm.press("9 Enter")
    while gm.workspace.commands["undo"].isEnabled():
        gm.press("Ctrl+Z")
    gm.press("Ctrl+Z")
    assert (gm.message, gm.focus.text()) == ("There is nothing to undo.", "")
    for key in ("Ctrl+Y", "Ctrl+Shift+Z"):
        gm.press("9 Enter")
        gm.press(key)
        assert gm.message == "There is nothing to redo."


def test_a_field_keeps_undo_only_once_it_is_typed_in(gm):
    gm.window.context.session.perform(lambda campaign: campaign.save_sheets({"0" * 16: Sheet("Garde", "Foes")}))
    gm.workspace.commands["library"].trigger()
    gm.qtbot.waitUntil(gm.dialog.search.hasFocus)
    gm.press("Ctrl+Z")
    assert "0" * 16 not in gm.campaign.library.sheets
    gm.press("Ctrl+Shift+Z")
    gm.type("gar", "Ctrl+Z Ctrl+Z")
    assert (gm.dialog.search.text(), "0" * 16 in gm.campaign.library.sheets) == ("", True)
