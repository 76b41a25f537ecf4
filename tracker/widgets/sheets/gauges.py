"""A sheet's gauges of the GM's own. Until there is one, a button is all that shows."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Gauge, Sheet, check_gauges
from tracker.characters.vocabulary import Vocabulary
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import NumberField
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, row
from tracker.widgets.sheets.rows import RowList, WordField


class GaugeList(RowList):
    changed = Signal()
    """One was named, renamed or removed."""
    removing = Signal(str)
    endless = False

    def __init__(self, style: Style, sheet: Sheet, vocabulary: Vocabulary) -> None:
        super().__init__(style)
        self._vocabulary = vocabulary
        self.lines: list[tuple[QLineEdit, NumberField, QCheckBox]] = []
        self._title = Label(style.theme, style.lang.tr("Gauges"), 14, bold=True)
        self.add_button = Button(style.lang.tr("+ Gauge"), self._begin, small=True)
        self.setLayout(column(self._title, self._column, row(self.add_button, None)))
        self._title.hide()
        for each in sheet.gauges:
            self.add(each)

    def add(self, given: Gauge | None = None) -> QWidget:
        lang = self._lang
        line = (
            WordField(
                lang.tr("Gauge"), given.name if given else "", lang.tr("Ammunition"), lambda: self._vocabulary.gauges
            ),
            NumberField(self._style, "gauge", given.maximum if given else None, 1, limits.HEALTH),
            QCheckBox(lang.tr("Takes damage before health")),
        )
        line[1].setAccessibleName(lang.tr("Maximum"))
        line[1].setPlaceholderText(lang.tr("max."))
        line[2].setChecked(given is not None and given.shield)
        line[0].textChanged.connect(self.changed)
        self.lines.append(line)
        self._title.show()

        def forget() -> None:
            self.removing.emit(line[0].text().strip())
            self.lines.remove(line)

        self._append(line[0], line[1:], (1, 0, 0), forget)
        return line[0]

    def _begin(self) -> None:
        self.add().setFocus()

    def _removed(self) -> None:
        self._title.setVisible(bool(self.lines))
        self.add_button.setFocus()
        self.changed.emit()

    def names(self) -> list[QLineEdit]:
        return [name for name, _, _ in self.lines]

    def values(self) -> tuple[Gauge, ...]:
        gauges = []
        for name, maximum, shield in self.lines:
            if name.text().strip() or maximum.text().strip():
                maximum.field = limits.check_name("gauge", name.text().strip())
                if not maximum.text().strip():
                    maximum.setFocus()
                    raise Refusal("no_maximum", name=maximum.field)
                gauges.append(Gauge(maximum.field, maximum.value(), shield.isChecked()))
        check_gauges(gauges)
        return tuple(gauges)
