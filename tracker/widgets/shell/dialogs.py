"""The actions that open another window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QDialog, QWidget

from tracker.widgets.encounters.listing import EncountersDialog
from tracker.widgets.encounters.set_aside import SetAsideDialog
from tracker.widgets.forecasts.duel_table import DuelDialog
from tracker.widgets.forecasts.encounter import EncounterForecastDialog
from tracker.widgets.help.keys import KeysDialog
from tracker.widgets.help.manual import AboutDialog, ManualDialog
from tracker.widgets.house_rules.dialog import HouseRulesDialog
from tracker.widgets.library.dialog import LibraryDialog, save_roster
from tracker.widgets.library.importing import import_file, import_pasted
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.chooser import Chooser, Option, narrowed
from tracker.widgets.parts.context import Context
from tracker.widgets.reports.export import ExportDialog, PrintDialog
from tracker.widgets.reports.statistics import StatisticsDialog

DIALOGS: dict[str, Callable[[Context, QWidget], QDialog]] = {
    "library": LibraryDialog,
    "house_rules": HouseRulesDialog,
    "encounters": EncountersDialog,
    "bring_back": SetAsideDialog,
    "manual": ManualDialog,
    "about": AboutDialog,
    "export": ExportDialog,
    "print": PrintDialog,
    "statistics": StatisticsDialog,
    "duel_forecast": DuelDialog,
    "encounter_forecast": EncounterForecastDialog,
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
        import_file(self._context, self._owner, path)

    def paste(self, text: str | None = None) -> None:
        import_pasted(self._context, self._owner, text)

    def _template(self) -> None:
        session = self._context.session
        save_roster(self._context, self._owner, [], "csv", session.attempt, session.told.emit)

    def _open(self, name: str) -> None:
        maker = DIALOGS[name]
        shown = (each for each in self._owner.findChildren(QDialog) if type(each) is maker and each.isVisible())
        dialog = next(shown, None) or maker(self._context, self._owner)
        if name in _BESIDE_PLAY:
            dialog.show()
            dialog.raise_()
            dialog.activateWindow()
        else:
            dialog.open()

    def _keys(self) -> None:
        KeysDialog(self._context, self._owner, self._actions).open()

    def _palette(self) -> None:
        actions, lang = self._actions, self._context.lang
        offered = [name for name in actions.items if actions[name].isEnabled() and name != "palette"]
        options = [
            Option(actions.full_label(name), actions[name].trigger, actions.key(name), opens_another=True)
            for name in offered
        ]

        def found(query: str) -> list[Option]:
            """Failing the window's language, by the English name."""
            pairs = zip(options, offered, strict=True)
            english = narrowed([each._replace(label=actions.items[name].label) for each, name in pairs], query)
            return narrowed(options, query) or english

        chooser = Chooser(self._context.style, self._owner, lang.tr("Type a command"), found, width=520)
        chooser.drop(QPoint((self._owner.width() - chooser.width()) // 2, 40))
