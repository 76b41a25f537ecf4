"""The dialogs for a campaign that cannot be opened, or that is nowhere but in the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.base.refusal import Refusal
from tracker.storage.backups import Backups
from tracker.text.refusals import explain
from tracker.widgets.campaigns.restore import holdings
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.dialog import Dialog
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, row


class TroubleDialog(Dialog):
    """Over the main window; or on its own, before there is one."""

    open_wanted = Signal()
    new_wanted = Signal()
    restore_wanted = Signal(object)
    backups_wanted = Signal(object)

    def __init__(
        self, style: Style, parent: QWidget | None, backups: Backups, refusal: Refusal, path: Path | None
    ) -> None:
        lang = style.lang
        super().__init__(style, parent, "Opposition Tracker", 620, 160)
        self._alone = parent is None
        self.message = Label(self.theme, explain(lang, refusal), 14, wrap=True)
        body = column(self.message, spacing=12, margin=18)
        buttons = [
            self._way(lang.tr("Open a campaign…"), self.open_wanted.emit),
            self._way(lang.tr("New campaign…"), self.new_wanted.emit),
        ]
        good = backups.newest_good(path) if path is not None and refusal.code != "already_open" else None
        self.restore = None
        if good is not None:
            backup, overview = good
            offer = lang.tr(
                "The newest good backup is from {when}: {holdings}.",
                when=lang.moment(backup.taken.timestamp()),
                holdings=holdings(lang, overview),
            )
            body.addWidget(Label(self.theme, offer, tone="good", wrap=True))
            self.restore = self._way(lang.tr("Restore to a new file…"), partial(self.restore_wanted.emit, backup))
            self.restore.setDefault(True)
            others = self._way(lang.tr("Other backups…"), partial(self.backups_wanted.emit, path))
            body.addLayout(row(self.restore, others, None))
        body.addStretch()
        # Over the window that has the campaign, "Quit" would seem to end the fight.
        quits = self._alone and refusal.code != "already_open"
        self.leave = Button(lang.tr("Quit") if quits else lang.tr("Close"), self.reject)
        body.addLayout(row(*buttons, None, self.leave))
        self.setLayout(body)
        if refusal.code in ("already_open", "exists"):
            self.leave.setDefault(True)
            self.leave.setFocus()
        self.ensurePolished()
        self.resize(self.width(), body.totalHeightForWidth(self.width()) + 16)

    def _way(self, text: str, ask: Callable[[], object]) -> Button:
        def go() -> None:
            if not self._alone:
                self.accept()
            ask()

        return Button(text, go)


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
