"""Public notes, from the form to the players' report."""

from PySide6.QtWidgets import QLabel

from tests.support.play import SCHMURF
from tracker.encounter.actions.amend import Annotate
from tracker.encounter.actions.roster import Hide
from tracker.encounter.actions.rounds import Pass
from tracker.encounter.log.public_view import public_view
from tracker.exports.formats import FORMATS
from tracker.exports.report import Options, build_report
from tracker.text.language import Language


def players_report(gm):
    return FORMATS["txt"].write(build_report(gm.campaign.timeline, Language(), Options(players=True)))


def test_a_note_is_private_until_it_is_marked_public(gm):
    gm.press("9 Enter Ctrl+J")
    gm.type("It howls", "Enter")
    assert (gm.log[-1].endswith("\nIt howls"), "howls" in players_report(gm)) == (True, False)
    gm.press("Ctrl+J Tab Space Enter")
    gm.restart()
    assert (gm.log[-1].endswith("\nPublic note: It howls"), "Note: It howls" in players_report(gm)) == (True, True)
    assert public_view(gm.campaign.timeline, gm.campaign.rules).last.note == "It howls"
    gm.press("Ctrl+Z")
    assert (gm.log[-1].endswith("\nIt howls"), "howls" in players_report(gm)) == (True, False)


def test_a_rounds_note_is_always_seen(gm):
    gm.press("Ctrl+J")
    gm.type("Night falls", "Tab Space Enter")
    assert "Note: Night falls" in players_report(gm)
    assert public_view(gm.campaign.timeline, gm.campaign.rules).note == "Night falls"


def test_the_gm_is_told_when_players_cannot_see_the_entry(gm):
    session = gm.window.context.session
    session.do(Pass((SCHMURF,)))
    session.do(Annotate(session.timeline.entries[-1].id, "It sniffs", public=True))
    session.do(Hide((SCHMURF,)))
    assert gm.log[1].endswith("Public note, but players cannot see this entry: It sniffs")
    assert "sniffs" not in players_report(gm)
    gm.workspace.log.view.selectRow(1)
    gm.press("Ctrl+J")
    said = [each.text() for each in gm.workspace.log.slot.form.findChildren(QLabel) if each.isVisible()]
    assert any("Note the round instead" in text for text in said)


def test_a_merchant_need_not_join_the_foes(gm):
    gm.press("Ctrl+G")
    gm.type("Merchant 9", "Down Enter")
    assert gm.campaign.timeline.fight.is_neutral(gm.campaign.timeline.fight.get(7))
