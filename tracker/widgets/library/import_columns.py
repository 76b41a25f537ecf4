"""The columns of an imported table, each with a list of what it might hold."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QWidget

from tracker.imports.table import Table, letters
from tracker.rules.traits import CHARACTERISTICS, COMBAT_SKILLS
from tracker.text.language import Language
from tracker.text.terms import field_name
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import combo
from tracker.widgets.parts.labels import Line
from tracker.widgets.parts.layouts import column, scrolling

_ACROSS = 6
_MOST_SHOWN = 300


def _roles(lang: Language) -> list[tuple[str, str]]:
    def fields(*codes: str) -> list[tuple[str, str]]:
        return [(field_name(lang, code), code) for code in codes]

    return [
        *fields("name", "side", "player", "count", "score", "health", "armour", *CHARACTERISTICS, *COMBAT_SKILLS),
        (lang.tr("A skill of this name"), "skill"),
        (lang.tr("A list of skills"), "skills"),
        (lang.tr("Specialisations"), "specialisations"),
        *fields("weapon", "weapon_bonus"),
        (lang.tr("Used with"), "weapon_use"),
        (lang.tr("Gauges"), "gauges"),
        *fields("notes"),
        (lang.tr("Add to the notes"), "extra"),
        (lang.tr("Leave out"), "ignore"),
    ]


class ColumnRoles(QWidget):
    changed = Signal()

    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style = style
        self._table = Table()
        self.boxes: list[QComboBox] = []
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolling(self._grid)))

    def display(self, table: Table) -> None:
        theme, roles, self._table = self._style.theme, _roles(self._style.lang), table
        for place, each in enumerate(table.columns[:_MOST_SHOWN]):
            heading = each.heading or letters(each.place)
            box = combo(heading, roles, each.role)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            box.currentIndexChanged.connect(self._chosen)
            self.boxes.append(box)
            self._grid.addLayout(
                column(Line(theme, heading, 12, tone="muted"), box, spacing=1), *divmod(place, _ACROSS)
            )
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)
        self.setFixedHeight(min(-(-len(self.boxes) // _ACROSS), 4) * theme.px(49))

    def _chosen(self) -> None:
        for each, box in zip(self._table.columns, self.boxes, strict=False):
            each.role = box.currentData()
        self.changed.emit()
