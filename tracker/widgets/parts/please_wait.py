"""Work that the GM must wait for, such as reading a campaign, while the window goes on answering."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from tracker.models.job import Run
from tracker.widgets.parts.context import Context, Style
from tracker.widgets.parts.dialog import Dialog
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column

Result = TypeVar("Result")

_UNNOTICED = 25
"""Milliseconds."""


class PleaseWait(Dialog):
    """It cannot be dismissed: the campaign must not change under the work."""

    def __init__(self, style: Style, parent: QWidget, text: str) -> None:
        super().__init__(style, parent, "Opposition Tracker", 360, 80)
        self.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
        bar = QProgressBar(textVisible=False, maximum=0)
        bar.setAccessibleName(style.lang.tr("Progress"))
        self.setLayout(column(Label(self.theme, text, wrap=True), bar, margin=16))

    def reject(self) -> None:
        pass

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.result() == self.DialogCode.Accepted)


def wait_for(style: Style, parent: QWidget, text: str, work: Callable[[], Result]) -> Result:
    """Returns or raises as `work` does, which runs on another thread. `text` is shown if it takes a while."""
    run = Run(parent, lambda _: work())
    run.start()
    if not run.wait(_UNNOTICED):
        dialog = PleaseWait(style, parent.window(), text)
        run.finished.connect(dialog.accept)
        if run.isFinished():
            dialog.deleteLater()
        else:
            dialog.exec()
    return cast(Result, run.outcome())


def read_encounter(context: Context, parent: QWidget, encounter: int) -> None:
    """An encounter is replayed when it is first looked at, which takes a while if its log is long."""
    campaign = context.session.campaign
    text = context.lang.tr("Opening “{name}”…", name=campaign.encounters[encounter].summary.name)
    wait_for(context.style, parent, text, partial(campaign.timeline_of, encounter))
