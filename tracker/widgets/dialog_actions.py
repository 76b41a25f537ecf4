"""The actions that open another window. Its module is loaded then, which keeps the launch short."""

from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QDialog, QWidget

from tracker.widgets.actions import Actions
from tracker.widgets.context import Context
from tracker.widgets.parts.chooser import Chooser, Option

DIALOGS = {
    "library": "dialogs.library.LibraryDialog",
    "house_rules": "dialogs.house_rules.HouseRulesDialog",
    "encounters": "dialogs.encounters.EncountersDialog",
    "bring_back": "dialogs.set_aside.SetAsideDialog",
    "manual": "dialogs.manual.ManualDialog",
    "about": "dialogs.manual.AboutDialog",
    "export": "reports.export.ExportDialog",
    "print": "reports.export.PrintDialog",
    "statistics": "reports.statistics.StatisticsDialog",
    "duel_forecast": "forecasts.duel_table.DuelDialog",
    "encounter_forecast": "forecasts.encounter.EncounterForecastDialog",
}
_BESIDE_PLAY = ("manual", "duel_forecast", "encounter_forecast")
"""These stay open while the GM plays."""


class DialogActions(QObject):
    def __init__(self, context: Context, actions: Actions, owner: QWidget) -> None:
        super().__init__(owner)
        self._context, self._actions, self._owner = context, actions, owner
        actions.bind({name: partial(self._open, name) for name in DIALOGS})
        actions.bind(
            {
                "palette": self._palette,
                "keys": self._keys,
                "import": self.import_file,
                "paste_cells": self.paste,
                "template": self._template,
            }
        )

    def import_file(self, path: Path | None = None) -> None:
        from tracker.widgets.dialogs.importing import import_file

        import_file(self._context, self._owner, path)

    def paste(self, text: str | None = None) -> None:
        from tracker.widgets.dialogs.importing import import_pasted

        import_pasted(self._context, self._owner, text)

    def _template(self) -> None:
        from tracker.widgets.dialogs.library import save_roster

        session = self._context.session
        save_roster(self._context, self._owner, [], "csv", session.attempt, session.told.emit)

    def _open(self, name: str) -> None:
        module, _, kind = DIALOGS[name].rpartition(".")
        maker = getattr(import_module(f"tracker.widgets.{module}"), kind)
        shown = (each for each in self._owner.findChildren(QDialog) if type(each) is maker and each.isVisible())
        dialog = next(shown, None) or maker(self._context, self._owner)
        if name in _BESIDE_PLAY:
            dialog.show()
            dialog.raise_()
            dialog.activateWindow()
        else:
            dialog.open()

    def _keys(self) -> None:
        from tracker.widgets.dialogs.keys import KeysDialog

        KeysDialog(self._context, self._owner, self._actions).open()

    def _palette(self) -> None:
        actions, lang = self._actions, self._context.lang
        options = [
            Option(actions.full_label(name), actions[name].trigger, actions.key(name), opens_another=True)
            for name in actions.items
            if actions[name].isEnabled() and name != "palette"
        ]
        chooser = Chooser(self._context.style, self._owner, lang.tr("Type a command"), options, width=520)
        chooser.drop(QPoint((self._owner.width() - chooser.width()) // 2, 40))
