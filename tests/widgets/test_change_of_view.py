import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit

from tracker.widgets.parts.fields import combo
from tracker.widgets.parts.forms import InlineForm
from tracker.widgets.parts.layouts import column

CHANGES = ("zoom_in", "theme_light", "language_fr")


def change(gm, action="zoom_in"):
    old = gm.workspace
    old.commands[action].trigger()
    gm.settle()
    assert gm.workspace is not old


@pytest.mark.parametrize("action", CHANGES)
def test_a_note_carries_on_at_its_cursor(gm, action):
    gm.press("9 Enter Ctrl+J")
    gm.type("half note", "Left Left Left Left")
    change(gm, action)
    gm.type("a ", "Enter")
    assert gm.campaign.timeline.entries[-1].note == "half a note"


def test_through_the_palette(gm):
    gm.press("Ctrl+J a")
    gm.workspace.commands["palette"].trigger()
    gm.settle()
    gm.type("larger text", "Enter b")
    assert (gm.window.context.theme.zoom, gm.focus.toPlainText()) == (110, "ab")


@pytest.mark.parametrize("keys", ["Ctrl+R 4 Tab 1", "Ctrl+B 3", "Ctrl+U x", "Ctrl+T a Tab 2 Tab 3"])
def test_a_form_comes_back(gm, keys):
    def seen():
        form = gm.workspace.log.slot.form or gm.workspace.roster.slot.form
        return [(each.text(), each.hasFocus()) for kind in (QLineEdit, QLabel) for each in form.findChildren(kind)]

    gm.press(f"9 Enter {keys}")
    before = seen()
    change(gm)
    change(gm)
    assert seen() == before


def test_any_form_takes_part(gm):
    def ask(context, slot):
        box = combo("Kind", [("a", 1), ("b", 2)])
        slot.open(InlineForm(context.style, "Title", "Do", column(box, QCheckBox()), list), box, ask)

    ask(gm.window.context, gm.workspace.roster.slot)
    gm.press("Down Tab Space")
    change(gm)
    assert gm.focus.isChecked()
    gm.press("Shift+Tab")
    assert gm.focus.currentData() == 2


def test_fields_and_selections(gm):
    def seen():
        space = gm.workspace
        fields = [space.log.search, *space.exchange.dice, space.exchange.cards[0].modifier]
        selected = space.log.view.selected().id, [each.id for each in space.roster.view.selected()]
        return [(each.text(), each.hasFocus()) for each in fields], selected, len(gm.log)

    gm.press("9 Enter Down Shift+Down 1 1 Ctrl+F o Enter")
    gm.click(gm.workspace.exchange.cards[0].modifier)
    gm.type("-")
    before = seen()
    change(gm)
    assert seen() == before


@pytest.mark.parametrize("action", ["palette", "new_character"])
def test_the_systems_theme_waits(gm, action):
    gm.press("Ctrl+J a")
    old = gm.workspace
    old.commands[action].trigger()
    gm.settle()
    gm.type("zz")
    QGuiApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    gm.settle()
    assert gm.workspace is old and gm.focus.text() == "zz"
    gm.dismiss()
    gm.qtbot.waitUntil(lambda: gm.workspace is not old)
    assert gm.workspace.log.slot.form.focusWidget().toPlainText() == "a"


@pytest.mark.parametrize("actions", [("undo", "redo"), ("correct",), ("correct", "zoom_in"), ("reload",)])
def test_an_interrupted_note_is_offered_again(gm, actions):
    gm.press("9 Enter Ctrl+J a")
    for name in (*actions, "note"):
        gm.workspace.commands[name].trigger()
        gm.settle()
    assert gm.focus.toPlainText() == "a"
    gm.press("Esc Ctrl+J")
    assert gm.focus.toPlainText() == ""


def test_a_draft_stays_with_its_encounter(gm):
    first, session = gm.campaign.encounter, gm.window.context.session
    gm.press("Ctrl+J a")
    gm.workspace.commands["demo"].trigger()
    gm.press("Ctrl+J")
    assert gm.focus.toPlainText() == ""
    session.perform(lambda campaign: campaign.open_encounter(first))
    gm.press("Ctrl+J")
    assert gm.focus.toPlainText() == "a"
