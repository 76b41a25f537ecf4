"""The list of backups, with what each one holds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.base.progress import Progress
from tracker.base.refusal import Refusal
from tracker.campaign import Campaign
from tracker.locations import readable
from tracker.models.rows import TextModel
from tracker.storage.backups import Backup, Backups
from tracker.text.language import DOT, Language
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.dialog import Dialog, Waiting, chosen_rows, fit_columns, table_view
from tracker.widgets.parts.layouts import column, row


def holdings(lang: Language, backup: Backup) -> str:
    try:
        campaign = Campaign.view(backup.path)
    except Refusal:
        return lang.tr("damaged")
    encounters = sum(not each.deleted for each in campaign.encounters.values())
    parts = [lang.trn("{n} encounter", "{n} encounters", encounters)]
    parts.append(lang.trn("{n} character", "{n} characters", len(campaign.library.sheets)))
    if campaign.encounter:
        parts.append(
            lang.tr("{state}, round {number}", state=campaign.timeline.fight.name, number=campaign.timeline.fight.round)
        )
        parts.append(
            lang.trn(
                "{n} exchange", "{n} exchanges", sum(each.kind == "exchange" for each in campaign.timeline.entries)
            )
        )
    return DOT.join(parts)


class RestoreDialog(Dialog):
    def __init__(
        self, style: Style, parent: QWidget, backups: Backups, campaign: Path, restore: Callable[[Backup], object]
    ) -> None:
        lang = style.lang
        super().__init__(style, parent, lang.tr("Restore a backup…"), 940, 480)
        self._restore = restore
        own = backups.of(campaign)
        self._backups = own + [each for each in backups.of_all() if each not in own]
        self.model = TextModel((lang.tr("When"), lang.tr("Campaign"), lang.tr("What it holds")), self)
        self.view = table_view(self.model, lang.tr("Backups"))
        self.waiting = Waiting(self)
        choose = self.main_button(lang.tr("Restore to a new file…"), self._choose, closes=False)
        choose.setEnabled(bool(self._backups))
        advice = lang.tr("Backups are made on opening, during play and on closing. Restoring never replaces a file.")
        buttons = row((self.waiting, 1), self.close_button(), choose)
        self.setLayout(column(self.hint(advice), (self.view, 1), self.complaint, buttons, spacing=8, margin=14))
        self.view.doubleClicked.connect(choose.click)
        self._list(["…"] * len(self._backups))
        self.view.selectRow(0)
        self.view.setFocus()
        self.waiting.worker.start(partial(self._look_inside, self._backups), self._list)

    def _look_inside(self, backups: list[Backup], progress: Progress) -> list[str]:
        held = []
        for place, backup in enumerate(backups):
            progress(place / len(backups))
            held.append(holdings(self.lang, backup))
        return held

    def _list(self, held: list[str]) -> None:
        rows = zip(self._backups, held, strict=True)
        self.model.replace(
            [
                (each, self.lang.moment(each.taken.timestamp()), readable(each.campaign_name), text)
                for each, text in rows
            ]
        )
        fit_columns(self.view)

    def _choose(self) -> None:
        backup = chosen_rows(self.view, self.model)[0][0]
        self.accept()
        self._restore(backup)
