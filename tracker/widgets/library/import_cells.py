"""The file's cells beside the list of their problems, and the ways to put them right."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QInputDialog, QListWidget, QWidget

from tracker.imports.sheets import Problem
from tracker.imports.table import Table
from tracker.models.import_cells import ImportCells
from tracker.text.refusals import explain
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.dialog import fit_columns, table_view
from tracker.widgets.parts.layouts import column, row

_MOST_LISTED = 500
"""The others are marked in their cells, and are listed as these are put right."""


class CellsPage(QWidget):
    column_left_out = Signal(int)

    def __init__(self, style: Style) -> None:
        super().__init__()
        lang, theme = style.lang, style.theme
        self._lang = lang
        self._problems: Sequence[Problem] = ()
        self.model = ImportCells(lang, theme.colour("danger"), theme.colour("muted"), self)
        self.view = table_view(self.model, lang.tr("Cells"))
        self.view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.view.setShowGrid(True)
        self.view.horizontalHeader().sectionDoubleClicked.connect(self._ask_heading)
        self.problems = QListWidget()
        self.problems.setAccessibleName(lang.tr("Problems"))
        self.problems.setWordWrap(True)
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.setFixedWidth(theme.px(390))
        self.problems.currentRowChanged.connect(self._go_to)
        self.problems.clicked.connect(self._correct)
        self._all = Button(lang.tr("Leave out every row with a problem"), self._leave_out_faulty)
        tools = row(
            Button(lang.tr("Leave out the row"), self._leave_out_row),
            Button(lang.tr("Leave out the column"), self._leave_out_column),
            Button(lang.tr("Name the column…"), self._name_column),
            Button(lang.tr("This row is the headings"), self._take_headings),
            None,
            self._all,
        )
        self.setLayout(column((row((self.view, 1), self.problems, spacing=8), 1), tools))

    def display(self, table: Table) -> None:
        self.model.display(table)
        self.view.setCurrentIndex(self.model.index(0, 1))
        fit_columns(self.view, 200)

    def mark(self, problems: Sequence[Problem]) -> None:
        """With the cursor on the first problem, so that typing corrects one after the other."""
        self._problems = problems
        self.model.mark(problems)
        self.problems.clear()
        self.problems.addItems([explain(self._lang, each.refusal) for each in problems[:_MOST_LISTED]])
        for part in (self.problems, self._all):
            part.setVisible(bool(problems))
        fit_columns(self.view, 200)
        if self.view.state() != QAbstractItemView.State.EditingState:
            self.problems.setCurrentRow(0)

    def _go_to(self, place: int) -> None:
        if 0 <= place < len(self._problems):
            problem = self._problems[place]
            self.view.setCurrentIndex(self.model.index(problem.character, problem.column + 1))

    def _correct(self, index: QModelIndex) -> None:
        self._go_to(index.row())
        self.view.setFocus()

    def _leave_out_row(self) -> None:
        self.model.leave_out({self.view.currentIndex().row()} - {-1})

    def _leave_out_faulty(self) -> None:
        self.model.leave_out({each.character for each in self._problems})

    def _leave_out_column(self) -> None:
        if (section := self.view.currentIndex().column()) > 0:
            self.column_left_out.emit(section - 1)

    def _take_headings(self) -> None:
        if self.view.currentIndex().isValid():
            self.model.take_headings(self.view.currentIndex().row())

    def _name_column(self) -> None:
        self._ask_heading(self.view.currentIndex().column())

    def _ask_heading(self, section: int) -> None:
        if section > 0:
            asking = QInputDialog(self)
            asking.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            asking.setWindowTitle(self._lang.tr("Name the column…").rstrip("…"))
            asking.setLabelText(self._lang.tr("A heading, such as Name, Strength or Cooking"))
            asking.setTextValue(self.model.table.columns[section - 1].heading)
            asking.textValueSelected.connect(partial(self.model.rename, section))
            asking.open()
