"""What the window says, and asks, when its file does not hold what it does."""

import shutil

import pytest

from tests.support.play import state
from tracker.campaign import Campaign, Change
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.rounds import NextRound
from tracker.storage.atomic import once_released
from tracker.widgets.campaigns.trouble import OnlyCopyDialog


def refuse_a_write(gm):
    """The file is away for one action, as on a memory stick that is loose."""
    away = gm.path.with_name("away")
    once_released(lambda: gm.path.rename(away))
    gm.press("N")
    away.rename(gm.path)


def block_rescues(backups):
    backups.root.mkdir(parents=True, exist_ok=True)
    (backups.root / "rescued").write_text("not a folder")


@pytest.fixture
def only_copy(gm, backups):
    gm.press("9 Enter")
    block_rescues(backups)
    once_released(gm.path.unlink)
    return gm


@pytest.mark.parametrize("then", ["N", ""])
def test_nothing_is_left_to_rescue_once_the_file_is_back(gm, then):
    refuse_a_write(gm)
    gm.press(then)
    gm.restart()
    assert list(gm.workspace.notices.texts) == ["demo"]


def test_an_old_rescue_copy_does_not_hide_an_older_file(gm):
    stale = gm.path.read_bytes()
    gm.press("N")
    refuse_a_write(gm)
    gm.press("N")
    gm.close()
    gm.path.write_bytes(stale)
    gm.open()
    assert ("An older copy" in gm.notice, "round 3" in gm.notice, "safe in" in gm.notice) == (True, True, False)


def test_an_older_file_and_its_rescue_copy_are_told_together(gm):
    stale = gm.path.read_bytes()
    gm.press("9 Enter")
    once_released(lambda: gm.path.write_bytes(stale))
    gm.restart()
    assert "An older copy" in gm.notice
    gm.click_button("Open it", gm.workspace.notices)
    assert gm.health["Schmurf"] == 14


@pytest.mark.parametrize(
    ("action", "alarm", "status"),
    [
        ("zoom_in", "That could not be saved", "The last action was not saved"),
        ("theme_light", "That could not be saved", "The last action was not saved"),
        ("language_fr", "Dans cette fenêtre", "La dernière action"),
    ],
)
def test_the_alarm_outlasts_a_change_of_look(gm, action, alarm, status):
    refuse_a_write(gm)
    gm.workspace.commands[action].trigger()
    gm.settle()
    assert (alarm in gm.notice, status in gm.workspace.saved.text()) == (True, True)


def test_only_a_write_ends_the_alarm(gm):
    session = gm.window.context.session
    refuse_a_write(gm)
    session.perform(lambda campaign: Change(reopened=True))
    session.perform(lambda campaign: campaign.save_sheets({}))
    assert ("not be saved" in gm.notice, gm.workspace.saved.tone) == (True, "danger")
    session.perform(lambda campaign: campaign.save_sheets({"rat": Sheet("Rat", score=3)}))
    assert ("not be saved" in gm.notice, gm.workspace.saved.text()) == (False, "Saved as you play · Ma campagne")


def test_a_file_found_gone_is_not_called_saved(gm):
    once_released(gm.path.unlink)
    gm.window.context.session.check_file()
    assert gm.workspace.saved.text() == "The campaign’s file is gone or replaced"


def test_quitting_on_the_only_copy_asks(only_copy):
    gm = only_copy
    gm.workspace.commands["quit"].trigger()
    gm.click_button("Cancel")
    assert gm.window.isVisible()
    gm.window.close()
    gm.click_button("Leave without saving")
    assert not gm.window.isVisible()


@pytest.mark.parametrize("way", ["quit", "reload", "open_campaign", "new_campaign"])
def test_the_only_copy_can_be_kept_whatever_would_lose_it(only_copy, tmp_path, way):
    gm, played = only_copy, state(only_copy.campaign)
    if way == "open_campaign":
        gm.campaign.save_copy(tmp_path / "other.opposition")
    gm.workspace.commands[way].trigger()
    gm.settle()
    if way.endswith("campaign"):
        gm.give_file(tmp_path / "other.opposition")
    assert isinstance(gm.dialog, OnlyCopyDialog)
    gm.click_button("Keep this window’s version…")
    gm.give_file(tmp_path / "kept.opposition")
    assert (gm.campaign.path.stem, state(Campaign.view(gm.campaign.path))) == ("kept", played)


def test_a_file_that_has_all_and_more_is_read_without_a_question(gm, backups):
    block_rescues(backups)
    with Campaign.open(shutil.copy(gm.path, gm.path.with_name("copy")), backups) as rival:
        rival.do(NextRound())
    once_released(lambda: rival.path.replace(gm.path))
    gm.command("read the campaign again")
    assert gm.campaign.timeline.fight.round == 2


def test_the_only_copy_can_be_given_up_for_a_new_campaign(only_copy, tmp_path):
    gm = only_copy
    gm.command("new campaign")
    gm.give_file(tmp_path / "second")
    gm.click_button("Leave without saving")
    assert (gm.campaign.path.stem, gm.health) == ("second", {})
