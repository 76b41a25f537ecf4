"""Asking for a file."""

import shiboken6
from PySide6.QtCore import QEventLoop, QTimer

from tracker.widgets.parts.file_dialogs import ask_for_file


def test_the_dialog_outlives_slow_work_on_its_file_and_then_goes(gm, tmp_path):
    alive = []

    def slowly(path):
        loop = QEventLoop()
        QTimer.singleShot(0, loop.quit)
        loop.exec()
        alive.append(shiboken6.isValid(dialog))

    ask_for_file(gm.window.context.style, gm.window, "Save", ("Text", "*.txt"), slowly, save_as="a.txt")
    dialog = gm.dialog
    gm.give_file(tmp_path / "a.txt")
    assert (alive, shiboken6.isValid(dialog)) == ([True], False)
