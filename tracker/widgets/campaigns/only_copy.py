"""The question before leaving a campaign that is nowhere but in the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.dialog import Dialog
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, row


class OnlyCopyDialog(Dialog):
    def __init__(self, style: Style, parent: QWidget, save: Callable[[], object], leave: Callable[[], object]) -> None:
        lang = style.lang
        super().__init__(style, parent, "Opposition Tracker", 620, 140)
        text = lang.tr(
            "This window holds the only copy of your campaign: its file is gone or replaced, and no rescue copy could "
            "be written. Save it somewhere else, or what was played may be lost."
        )
        lose = Button(lang.tr("Leave without saving"), partial(self._choose, leave))
        keep = self.main_button(lang.tr("Keep this window’s version…"), partial(self._choose, save), closes=False)
        buttons = row(lose, None, self.close_button(cancels=True), keep)
        self.setLayout(column((Label(self.theme, text, 14, wrap=True), 1), buttons, spacing=12, margin=18))
        keep.setFocus()

    def _choose(self, then: Callable[[], object]) -> None:
        self.accept()
        then()
