"""The duel line, and the two forecast dialogs."""

from tests.support.play import FERNAND, LUCILE, ready_made
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.conditions import GiveCondition
from tracker.encounter.actions.roster import Remove
from tracker.encounter.actions.sides import SetAttitude
from tracker.encounter.actions.transfert import EnterHost


def do(gm, command):
    gm.window.context.session.perform(lambda campaign: campaign.do(command))


def add(gm, sheet, count=1):
    gm.window.context.session.perform(lambda campaign: campaign.add_character(sheet, count))


def test_the_duel_gives_way_to_a_reason_and_comes_back(gm, qtbot):
    do(gm, GiveCondition((LUCILE,), ready_made("poisoned")))
    assert gm.workspace.duel.text() == ""
    gm.press("F8")
    dialog = gm.dialog
    reason = "No duel: a condition acts on one of them at the end of each round."
    assert (dialog.title.text(), dialog.model.rows) == (reason, [])
    gm.window.context.session.perform(lambda campaign: campaign.undo())
    qtbot.waitUntil(lambda: "Lucile wins" in gm.workspace.duel.text() and len(dialog.watch.results) == 7)
    assert dialog.method.text().startswith("Exact")


def test_allies_win_with_the_heroes_and_only_foes_are_added(gm):
    add(gm, Sheet("Guard", "Militia", score=9), 4)
    add(gm, Sheet("Merchant", "Neutral", score=9), 5)
    do(gm, SetAttitude("militia", "ally"))
    gm.press("F9")
    dialog = gm.dialog
    assert dialog.verdict.text() == "Megas: an easy fight"
    assert dialog.sides[0].text().startswith("Victory for Megas and Militia")
    assert (len(dialog.falls.rows), {"Guard", "Merchant"} & set(dialog.watch.kinds)) == (6, set())
    assert "fighting each other" not in dialog.method.text()


def test_a_hero_whom_a_foe_has_entered_is_not_copied(gm):
    do(gm, Remove((3, 4, 5, 6)))
    add(gm, Sheet("Rival", "Foes", score=9))
    do(gm, EnterHost(7, FERNAND))
    gm.press("F9")
    assert ([row[1] for row in gm.dialog.variants.rows], gm.dialog.kind.isEnabled()) == (["As it stands"], False)
