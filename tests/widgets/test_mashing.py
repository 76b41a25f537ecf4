"""Keys pressed at random never raise, never make Qt warn, and leave the screen matching the file."""

import random

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.play import state
from tracker.campaign import Campaign

PLAY = "R R R P N S X V Shift+V 7 9 2 Enter Enter Enter Tab Up Down Down Shift+Down Esc F2 F3 F6 F7 Home"
EDITS = "Ctrl+Z Ctrl+Z Ctrl+Shift+Z Ctrl+Alt+Z Ctrl+D Ctrl+Del Ctrl+B Ctrl+U Ctrl+T Ctrl+G Ctrl+R Ctrl+Shift+R Ctrl+J"
OTHERS = "Ctrl+Up Ctrl+Right Alt+Up Alt+Down Ctrl+Shift+P Ctrl+Shift+F Ctrl+Shift+O Ctrl+N"
COMMANDS = ("duplicate_encounter", "delete_encounter", "demo", "rest", "language_fr", "theme_light", "undo_library")


@pytest.mark.parametrize("seed", range(2))
def test_mashing_keys(gm, seed):
    dice = random.Random(seed)
    for _ in range(350):
        if dice.random() < 0.02 and not QApplication.activePopupWidget():
            gm.workspace.commands[dice.choice(COMMANDS)].trigger()
            gm.settle()
        elif QApplication.activeModalWidget():
            gm.press("Esc")
        else:
            gm.press(dice.choice(f"{PLAY} {PLAY} {EDITS} {OTHERS}".split()))
    assert state(Campaign.view(gm.path)) == state(gm.campaign)
    assert {
        each.id: each for each in gm.workspace.roster.view.roster.rows
    } == gm.window.context.session.shown_fight.combatants
