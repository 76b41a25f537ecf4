"""A campaign that cannot be opened: why, and the ways on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.campaign import Campaign
from tracker.rules.refusal import Refusal
from tracker.storage.backups import Backups
from tracker.text.refusals import explain
from tracker.widgets.appearance import Appearance
from tracker.widgets.campaign_files import CampaignFiles
from tracker.widgets.dialogs.restore import holdings, taken_at
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.dialog import Dialog
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, row


class TroubleDialog(Dialog):
    """Over the main window, whose `files` it then uses; or on its own, before there is one."""

    def __init__(
        self,
        appearance: Appearance,
        backups: Backups,
        refusal: Refusal,
        path: Path | None,
        parent: QWidget | None = None,
        files: CampaignFiles | None = None,
    ) -> None:
        lang = appearance.style.lang
        super().__init__(appearance.style, parent, "Opposition Tracker", 620, 160)
        self._opened: Campaign | None = None
        self._alone = files is None
        files = files or CampaignFiles(appearance, backups, self, self._take)
        self.message = Label(self.theme, explain(lang, refusal), 14, wrap=True)
        body = column(self.message, spacing=12, margin=18)
        buttons = [
            self._way(lang.tr("Open a campaign…"), files.ask_open),
            self._way(lang.tr("New campaign…"), files.ask_new),
        ]
        backup = backups.newest_good(path) if path is not None and refusal.code != "already_open" else None
        self.restore = None
        if backup is not None and path is not None:
            offer = lang.tr(
                "The newest good backup is from {when}: {holdings}.",
                when=taken_at(lang, backup),
                holdings=holdings(lang, backup),
            )
            body.addWidget(Label(self.theme, offer, tone="good", wrap=True))
            self.restore = self._way(lang.tr("Restore to a new file…"), partial(files.ask_restore, backup))
            self.restore.setDefault(True)
            others = self._way(lang.tr("Other backups…"), partial(files.list_backups, path))
            body.addLayout(row(self.restore, others, None))
        body.addStretch()
        body.addLayout(row(*buttons, None, Button(lang.tr("Quit") if self._alone else lang.tr("Close"), self.reject)))
        self.setLayout(body)
        self.ensurePolished()
        self.resize(self.width(), body.totalHeightForWidth(self.width()) + 16)

    def another_campaign(self) -> Campaign | None:
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self.exec()
        self.deleteLater()
        return self._opened

    def _way(self, text: str, ask: Callable[[], object]) -> Button:
        def go() -> None:
            if not self._alone:
                self.accept()
            ask()

        return Button(text, go)

    def _take(self, campaign: Campaign) -> None:
        self._opened = campaign
        self.accept()
