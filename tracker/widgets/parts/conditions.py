"""The fields that say what a condition does, and for how long."""

from PySide6.QtWidgets import QCheckBox

from tracker.base import limits
from tracker.rules.conditions import ConditionKind
from tracker.text import terms
from tracker.text.language import signed
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import NumberField, combo


class ConditionFields:
    def __init__(self, style: Style) -> None:
        lang = style.lang
        self.modifier = NumberField(style, "modifier")
        self.rounds = NumberField(style, "duration", None, 1, limits.ROUNDS)
        self.scope = combo(lang.tr("Applies"), ((lang.tr(text), scope) for scope, text in terms.SCOPES.items()))
        self.once = QCheckBox(lang.tr("One exchange only"))
        self.once.toggled.connect(self.rounds.setDisabled)

    def display(self, kind: ConditionKind) -> None:
        self.modifier.setText(signed(kind.modifier) if kind.modifier else "")
        self.rounds.setText(str(kind.rounds or ""))
        self.scope.setCurrentIndex(self.scope.findData(kind.scope))
        self.once.setChecked(kind.once)

    def kind(self, name: str) -> ConditionKind:
        rounds = None if self.once.isChecked() else self.rounds.optional()
        return ConditionKind(
            name, self.modifier.optional() or 0, self.scope.currentData(), rounds, self.once.isChecked()
        )
