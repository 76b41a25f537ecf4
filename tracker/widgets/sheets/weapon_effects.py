"""The line under a weapon that says what it spends and inflicts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QSizePolicy

from tracker.characters.sheet import Weapon
from tracker.characters.vocabulary import Words
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import row
from tracker.widgets.sheets.gauges import GaugeList
from tracker.widgets.sheets.rows import WordField


class GaugeChoice(QComboBox):
    """It holds a gauge's row, not its name, so that it follows a renaming."""

    def __init__(self, style: Style, gauges: GaugeList, name: str) -> None:
        super().__init__()
        self._gauges, self._nothing = gauges, style.lang.tr("No gauge")
        self._chosen = next((each for each in gauges.names() if name and each.text() == name), None)
        self._listed: list[QLineEdit | None] = []
        self.setAccessibleName(style.lang.tr("Spends"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(self._choose)
        gauges.changed.connect(self._list)
        self._list()

    def value(self) -> str:
        return "" if self._chosen is None else self._chosen.text().strip()

    def _choose(self, place: int) -> None:
        self._chosen = self._listed[place]

    def _list(self) -> None:
        if self._chosen not in self._gauges.names():
            self._chosen = None
        named = [each for each in self._gauges.names() if each.text().strip()]
        self._listed = [None, *named]
        self.clear()
        self.addItems([self._nothing, *(each.text().strip() for each in named)])
        self.setCurrentIndex(self._listed.index(self._chosen) if self.value() else 0)


class WeaponEffects(QFrame):
    def __init__(self, style: Style, weapon: Weapon, gauges: GaugeList, conditions: Words) -> None:
        super().__init__()
        lang, theme = style.lang, style.theme
        self.spends = GaugeChoice(style, gauges, weapon.spends)
        self.inflicts = WordField(lang.tr("Inflicts"), weapon.inflicts, lang.tr("No condition"), lambda: conditions)
        line = row(spacing=6)
        line.setContentsMargins(theme.px(18), 0, theme.px(40), theme.px(6))
        for field in (self.spends, self.inflicts):
            line.addWidget(Label(theme, field.accessibleName(), 12, tone="muted"))
            line.addWidget(field, 1)
        self.setLayout(line)
