"""The fields that say what a condition does, and for how long."""

from collections.abc import Iterable

from PySide6.QtWidgets import QCheckBox

from tracker.base import limits
from tracker.rules.conditions import ConditionKind
from tracker.text import terms
from tracker.text.language import signed
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import NumberField, combo

_ROUNDS = "rounds"


class ConditionFields:
    def __init__(self, style: Style, gauges: Iterable[str] = ()) -> None:
        self._lang = lang = style.lang
        self.modifier = NumberField(style, "modifier")
        self.rounds = NumberField(style, "duration", None, 1, limits.ROUNDS)
        self.scope = combo(lang.tr("Applies"), ((lang.tr(text), scope) for scope, text in terms.SCOPES.items()))
        self.lasts = combo(lang.tr("Lasts"), ((lang.tr(text), code) for code, text in terms.DURATIONS.items()))
        self.change = NumberField(style, "points", None, -limits.HEALTH, limits.HEALTH)
        named = [(lang.tr("Health"), ""), *((terms.gauge_name(lang, key), key) for key in gauges)]
        self.gauge = combo(lang.tr("Gauge"), named)
        self.no_turn, self.no_weapon = QCheckBox(lang.tr("No turn")), QCheckBox(lang.tr("No weapon"))
        self.secret = QCheckBox(lang.tr("Secret"))
        self.secret.setToolTip(lang.tr("Players do not see it."))
        self.rounds.textChanged.connect(self._follow_rounds)
        self.lasts.activated.connect(self._follow_duration)

    def _follow_rounds(self, text: str) -> None:
        if text.strip() or self.lasts.currentData() == _ROUNDS:
            self.lasts.setCurrentIndex(self.lasts.findData(_ROUNDS if text.strip() else "ended"))

    def _follow_duration(self) -> None:
        self.rounds.setText((self.rounds.text() or "1") if self.lasts.currentData() == _ROUNDS else "")

    def display(self, kind: ConditionKind) -> None:
        self.modifier.setText(signed(kind.modifier) if kind.modifier else "")
        self.rounds.setText(str(kind.rounds or ""))
        self.change.setText(signed(kind.change) if kind.change else "")
        if self.gauge.findData(kind.gauge) < 0:
            self.gauge.addItem(terms.gauge_name(self._lang, kind.gauge), kind.gauge)
        lasts = _ROUNDS if kind.rounds else kind.lasts
        for box, value in ((self.scope, kind.scope), (self.lasts, lasts), (self.gauge, kind.gauge)):
            box.setCurrentIndex(box.findData(value))
        self.no_turn.setChecked(kind.no_turn)
        self.no_weapon.setChecked(kind.no_weapon)
        self.secret.setChecked(kind.secret)

    def kind(self, name: str) -> ConditionKind:
        lasts, change = self.lasts.currentData(), self.change.optional() or 0
        return ConditionKind(
            name,
            modifier=self.modifier.optional() or 0,
            scope=self.scope.currentData(),
            lasts=self.rounds.value() if lasts == _ROUNDS else lasts,
            change=change,
            gauge=self.gauge.currentData() if change else "",
            no_turn=self.no_turn.isChecked(),
            no_weapon=self.no_weapon.isChecked(),
            secret=self.secret.isChecked(),
        )
