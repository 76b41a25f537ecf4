"""The players' screen follows a television as it is plugged in and unplugged."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QGuiApplication

from tracker.widgets.players import screen

TELEVISION = QRect(2000, 0, 1920, 1080)


@pytest.fixture
def plug(gm, monkeypatch):
    """The offscreen platform cannot add a display, so the list is replaced. Gives where the screen was sent."""
    displays, sent = [], []
    monkeypatch.setattr(screen, "other_displays", lambda gms: list(displays))
    move = screen.PlayersScreen.setGeometry
    monkeypatch.setattr(screen.PlayersScreen, "setGeometry", lambda it, box: (sent.append(box), move(it, box)))

    def change(*now):
        displays[:] = now
        application = QGuiApplication.instance()
        (application.screenAdded if now else application.screenRemoved).emit(gm.window.screen())
        if (players := gm.window.players) is not None:
            players.settling.setInterval(0)
            gm.qtbot.waitUntil(lambda: not players.settling.isActive())
        return sent

    return change


def test_it_goes_to_a_television_and_comes_back_as_a_window(gm, plug):
    gm.workspace.commands["players"].trigger()
    players = gm.window.players
    assert not players.isFullScreen()
    assert (plug(TELEVISION), players.isFullScreen(), players.isVisible()) == ([TELEVISION], True, True)
    plug()
    assert (players.isFullScreen(), players.isVisible()) == (False, True)
    assert gm.window.screen().geometry().contains(players.geometry())


def test_a_closed_screen_stays_closed_and_then_opens_on_the_television(gm, plug):
    toggle = gm.workspace.commands["players"].trigger
    toggle()
    toggle()
    sent = plug(TELEVISION)
    assert (sent, gm.window.players.isVisible()) == ([], False)
    toggle()
    assert (sent, gm.window.players.isFullScreen()) == ([TELEVISION], True)
    toggle()
    plug()
    toggle()
    assert not gm.window.players.isFullScreen()


def test_the_gms_own_display_is_no_television(gm):
    assert screen.other_displays(gm.window.screen()) == []
