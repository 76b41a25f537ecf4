"""The list of backups, with what each one holds."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.base.progress import Progress
from tracker.base.refusal import Refusal
from tracker.locations import readable
from tracker.models.rows import TextModel
from tracker.storage.backups import Backup, Backups
from tracker.storage.ledger import Overview
from tracker.text.language import DOT, Language
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.dialog import Dialog, Waiting, chosen_rows, fit_columns, table_view
from tracker.widgets.parts.layouts import column, row


def holdings(lang: Language, overview: Overview) -> str:
    parts = [lang.trn("{n} encounter", "{n} encounters", overview.encounters)]
    parts.append(lang.trn("{n} character", "{n} characters", overview.characters))
    if overview.encounter:
        parts.append(lang.tr("{state}, round {number}", state=overview.encounter, number=overview.round))
        parts.append(lang.trn("{n} exchange", "{n} exchanges", overview.exchanges))
    return DOT.join(parts)


class RestoreDialog(Dialog):
    def __init__(
        self, style: Style, parent: QWidget, backups: Backups, campaign: Path, restore: Callable[[Backup], object]
    ) -> None:
        lang = style.lang
        super().__init__(style, parent, lang.tr("Restore a backup…"), 940, 480)
        self._restore = restore
        own = backups.folder(campaign)
        self._backups = sorted(backups.of_all(), key=lambda each: each.path.parent != own)
        self.model = TextModel((lang.tr("When"), lang.tr("Campaign"), lang.tr("What it holds")), self)
        self.view = table_view(self.model, lang.tr("Backups"))
        self.view.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # Backups differ most by their last words.
        self.waiting = Waiting(self)
        choose = self.main_button(lang.tr("Restore to a new file…"), self._choose, closes=False)
        choose.setEnabled(bool(self._backups))
        advice = lang.tr("Backups are made on opening, during play and on closing. Restoring never replaces a file.")
        buttons = row((self.waiting, 1), self.close_button(), choose)
        self.setLayout(column(self.hint(advice), (self.view, 1), self.complaint, buttons, spacing=8, margin=14))
        self.view.doubleClicked.connect(choose.click)
        self._list({})
        self.view.selectRow(0)
        self.view.setFocus()
        if unknown := [each for each in self._backups if each.overview is None]:
            self.waiting.worker.start(partial(self._look_inside, backups, unknown), self._list)

    def _look_inside(self, backups: Backups, unknown: list[Backup], progress: Progress) -> dict[Backup, str]:
        held = {}
        for place, backup in enumerate(unknown):
            progress(place / len(unknown))
            try:
                held[backup] = holdings(self.lang, backups.load(backup).overview())
            except Refusal:
                held[backup] = self.lang.tr("damaged")
        return held

    def _list(self, held: Mapping[Backup, str]) -> None:
        lang = self.lang
        self.model.replace(
            [
                (each, lang.moment(each.taken.timestamp()), readable(each.campaign_name), text)
                for each in self._backups
                for text in [holdings(lang, each.overview) if each.overview else held.get(each, "…")]
            ]
        )
        fit_columns(self.view)

    def _choose(self) -> None:
        backup = chosen_rows(self.view, self.model)[0][0]
        self.accept()
        self._restore(backup)
