"""The house rules for gauges and Transfert: a page of the dialog."""

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QRadioButton

from tracker.rules.house import HouseRules
from tracker.rules.traits import CHARACTERISTICS, Indicators
from tracker.text import terms
from tracker.widgets.parts.dialog import Dialog
from tracker.widgets.parts.fields import NumberField, combo
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, row


class GaugesAndHostsPage:
    def __init__(self, dialog: Dialog) -> None:
        self._dialog, lang = dialog, dialog.lang
        self.numbers = {
            "points_factor": NumberField(dialog.ui, "points", None, 1, 10),
            "transfer_cost": NumberField(dialog.ui, "points", None, 0),
        }
        self.versions: dict[Indicators, QRadioButton] = {
            "health": QRadioButton(lang.tr("Health alone")),
            "simple": QRadioButton(lang.tr("Simple: health and the general state")),
            "intermediate": QRadioButton(lang.tr("Intermediate: Will and Mental points too")),
            "full": QRadioButton(lang.tr("Full: Strength points too")),
        }
        traits = [(terms.trait_name(lang, code), code) for code in CHARACTERISTICS]
        self.test = [combo(lang.tr("Characteristic"), traits) for _ in range(3)]

    def page(self) -> QLayout:
        lang, heading, hint = self._dialog.lang, self._dialog.heading, self._dialog.hint

        def said(text: str) -> Label:
            return Label(self._dialog.theme, text)

        left = column(
            heading(lang.tr("Indicators in use")),
            *self.versions.values(),
            hint(lang.tr("The three versions and their names are the book’s (section 6.1). The figures are ours.")),
            row(self.numbers["points_factor"], (hint(lang.tr("× the characteristic, in points")), 1)),
            hint(lang.tr("The general state starts at 0, goes down, and is added to every score.")),
            hint(lang.tr("Gauges of your own, such as ammunition or a shield, are on each sheet.")),
            None,
            spacing=8,
        )
        right = column(
            heading(lang.tr("Transfert")),
            hint(lang.tr("That the host’s physical characteristics replace the Mega’s is the book’s (section 2.3).")),
            row(self.numbers["transfer_cost"], (hint(lang.tr("in Will points to enter, where they are tracked")), 1)),
            said(lang.tr("The test, if you ask for one")),
            row(self.test[0], said(f"+ {lang.tr('Transfert')}"), None),
            row(said(lang.tr("against")), self.test[1], said("+"), self.test[2], None),
            hint(lang.tr("The two have one turn. Wounds stay with the body, and if it falls the Mega is put out.")),
            None,
            spacing=8,
        )
        return row((left, 1), (right, 1), spacing=24)

    def display(self, rules: HouseRules) -> None:
        self.versions[rules.indicators].setChecked(True)
        for box, code in zip(self.test, rules.transfer_test, strict=True):
            box.setCurrentIndex(box.findData(code))

    def applied_to(self, rules: HouseRules) -> HouseRules:
        version = next(code for code, button in self.versions.items() if button.isChecked())
        return replace(rules, indicators=version, transfer_test=tuple(box.currentData() for box in self.test))
