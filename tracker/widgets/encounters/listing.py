"""Every encounter of the campaign, the deleted ones too."""

from PySide6.QtWidgets import QWidget

from tracker.models.rows import TextModel
from tracker.text.encounters import encounter_state, next_encounter_name
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.dialog import Dialog, chosen_rows, fit_columns, table_view
from tracker.widgets.parts.layouts import column, row
from tracker.widgets.parts.please_wait import read_encounter


class EncountersDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        lang = context.lang
        super().__init__(context.style, parent, lang.tr("All encounters…"), 720, 440)
        self._context, self._session = context, context.session
        self.model = TextModel((lang.tr("Name"), lang.tr("Status"), lang.tr("Combatants")), self)
        self.view = table_view(self.model, lang.tr("All encounters…"))
        self.delete = self.button(lang.tr("Delete"), self._toggle_deleted)
        enter = self.main_button(lang.tr("Open"), self._open)
        buttons = row(self.button(lang.tr("Duplicate"), self._duplicate), self.delete, None, self.close_button(), enter)
        advice = lang.tr("Opening an encounter changes nothing. Playing in it resumes it, and pauses the other.")
        self.setLayout(column((self.view, 1), self.hint(advice), self.complaint, buttons, spacing=8, margin=14))
        self.view.doubleClicked.connect(enter.click)
        self.view.selectionModel().selectionChanged.connect(self._name_button)
        context.session.changed.connect(self._refresh)
        self._refresh()
        self.view.selectRow([each[0] for each in self.model.rows].index(context.session.campaign.encounter))
        self.view.setFocus()

    def _refresh(self) -> None:
        lang, campaign = self.lang, self._session.campaign
        statuses = campaign.statuses()
        self.model.replace(
            [
                (key, each.summary.name, lang.tr("deleted") if each.deleted else state, each.summary.combatants)
                for key, each in sorted(campaign.encounters.items(), key=lambda item: item[1].deleted)
                for state in [encounter_state(lang, statuses[key], each.summary.round)]
            ]
        )
        fit_columns(self.view, 380)
        self._name_button()

    def _chosen(self) -> int:
        return int(chosen_rows(self.view, self.model)[0][0])

    def _deleted(self) -> bool:
        return self._session.campaign.encounters[self._chosen()].deleted

    def _name_button(self) -> None:
        restoring = self.view.selectionModel().hasSelection() and self._deleted()
        self.delete.setText(self.lang.tr("Restore") if restoring else self.lang.tr("Delete"))

    def _toggle_deleted(self) -> None:
        spare = next_encounter_name(self.lang, len(self.model.rows))
        self._session.perform(
            lambda campaign: (
                campaign.restore_encounter(self._chosen())
                if self._deleted()
                else campaign.delete_encounter(self._chosen(), spare)
            )
        )

    def _duplicate(self) -> None:
        read_encounter(self._context, self, self._chosen())
        self._session.perform(lambda campaign: campaign.duplicate_encounter(self._chosen()))

    def _open(self) -> None:
        read_encounter(self._context, self, self._chosen())
        if self._deleted():
            self._toggle_deleted()
        self._session.perform(lambda campaign: campaign.open_encounter(self._chosen()))
