"""The encounter's texts: their dialog, and the preparation above the log."""

from tracker.encounter.actions.encounter import Describe
from tracker.encounter.state.fight import Texts

COMMAND = "Preparation, introduction"


def test_the_three_texts_are_one_step_and_the_preparation_stays_in_sight(gm):
    preparation = gm.workspace.log.preparation
    assert not preparation.isVisible()
    gm.command(COMMAND)
    gm.type("A <b>trap</b>", "Tab")
    gm.type("Night falls", "Tab")
    gm.type("Peace", "Ctrl+Enter")
    assert gm.campaign.timeline.fight.texts == Texts("A <b>trap</b>", "Night falls", "Peace")
    assert preparation.isVisible() and preparation.text.toPlainText() == "A <b>trap</b>"
    gm.qtbot.waitUntil(gm.window.isActiveWindow)
    gm.press("Ctrl+Z")
    assert not preparation.isVisible()


def test_escape_loses_nothing(gm):
    gm.window.context.session.do(Describe(Texts("A trap")))
    gm.click(gm.workspace.log.preparation.edit)
    assert not gm.dialog.unsaved.isVisible()
    gm.type(" and a spy", "Esc")
    assert gm.campaign.timeline.fight.texts == Texts("A trap")
    gm.click(gm.workspace.log.preparation.edit)
    assert gm.dialog.fields["preparation"].toPlainText() == "A trap and a spy"
    gm.click_button("Back to the saved texts")
    assert gm.dialog.fields["preparation"].toPlainText() == "A trap"
    gm.press("Esc")
    assert gm.window.context.view.notes == {}


def test_a_text_that_is_too_long_is_refused_in_place(gm):
    gm.command(COMMAND)
    gm.dialog.fields["conclusion"].setPlainText("x" * 20_001)
    gm.click_button("Save")
    assert gm.dialog.complaint.isVisible() and gm.campaign.timeline.fight.texts == Texts()


def test_a_long_preparation_scrolls_keeps_its_place_and_folds(gm):
    session, preparation = gm.window.context.session, gm.workspace.log.preparation
    session.do(Describe(Texts("One line")))
    gm.settle()
    short, bar = preparation.text.height(), preparation.text.verticalScrollBar()
    assert bar.maximum() == 0
    session.do(Describe(Texts("\n".join(map(str, range(60))))))
    gm.settle()
    assert 3 * short < preparation.text.height() < 6 * short
    bar.setValue(20)
    gm.click(preparation.text.viewport())
    gm.press("9 Enter")
    assert (bar.value(), gm.campaign.timeline.entries[-1].kind) == (20, "exchange")
    gm.click(preparation.fold)
    gm.press("9 Enter")
    assert preparation.isVisible() and not preparation.text.isVisible()
    gm.click(preparation.fold)
    assert preparation.text.isVisible()
