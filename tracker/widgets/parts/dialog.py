"""The base of every dialog, and the parts that several have."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QAbstractItemModel, QEvent, QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QDialog, QTableView, QWidget

from tracker.base.refusal import Refusal
from tracker.models.job import Worker
from tracker.models.rows import RowsModel
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import Complaint
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.progress import ProgressRow

Row = TypeVar("Row")


class Dialog(QDialog):
    def __init__(self, style: Style, parent: QWidget | None, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title.rstrip("…"))
        self.lang, self.theme, self.ui = style.lang, style.theme, style
        self.theme.apply_style_sheet(self)
        self.complaint = Complaint(style)
        room = self.screen().availableGeometry()
        self.resize(min(self.theme.px(width), room.width() - 20), min(self.theme.px(height), room.height() - 40))

    def main_button(self, text: str, action: Callable[[], object], closes: bool = True) -> Button:
        """The one that Enter presses. The dialog stays open, with what was typed, if `action` refuses."""

        def press() -> None:
            if self.complaint.guard(action) and closes:
                self.accept()

        made = Button(text, press)
        made.setDefault(True)
        return made

    def button(self, text: str, action: Callable[[], object]) -> Button:
        return Button(text, lambda: self.complaint.guard(action))

    def close_button(self, cancels: bool = False) -> Button:
        return Button(self.lang.tr("Cancel") if cancels else self.lang.tr("Close"), self.reject)

    def heading(self, text: str) -> Label:
        return Label(self.theme, text, 14, bold=True)

    def hint(self, text: str) -> Label:
        return Label(self.theme, text, 12, tone="muted", wrap=True)

    def event(self, event: QEvent) -> bool:
        """On macOS every window shares the menu bar, whose keys would play on behind this one."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._is_menus(event):
            event.accept()
            return True
        return super().event(event)

    def _is_menus(self, event: QKeyEvent) -> bool:
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier  # A Mac's arrows carry it.
        key, owner = QKeySequence(QKeyCombination(modifiers, Qt.Key(event.key()))), self.parentWidget()
        actions = [] if owner is None or self.isModal() else owner.findChildren(QAction)
        return any(key in each.shortcuts() for each in actions if each.menuRole() == QAction.MenuRole.NoRole)

    def done(self, result: int) -> None:
        for worker in self.findChildren(Worker):
            worker.stop()
        super().done(result)
        if parent := self.parentWidget():
            parent.activateWindow()


class Waiting(ProgressRow):
    """A dialog's worker, and its progress."""

    def __init__(self, dialog: Dialog) -> None:
        worker = Worker(dialog)
        super().__init__(dialog.lang, dialog, worker, worker.cancel)
        self.worker = worker
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.worker.refused.connect(dialog.complaint.complain)


def table_view(model: QAbstractItemModel, name: str, several: bool = False) -> QTableView:
    view = QTableView()
    view.setAccessibleName(name)
    view.setModel(model)
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    modes = QAbstractItemView.SelectionMode
    view.setSelectionMode(modes.ExtendedSelection if several else modes.SingleSelection)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setTabKeyNavigation(False)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.verticalHeader().hide()
    header = view.horizontalHeader()
    header.setStretchLastSection(True)
    header.setHighlightSections(False)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setResizeContentsPrecision(60)
    return view


def fit_columns(view: QTableView, widest: int = 280) -> None:
    view.ensurePolished()
    view.horizontalHeader().setStretchLastSection(False)
    view.resizeColumnsToContents()
    for place in range(view.model().columnCount()):
        view.setColumnWidth(place, min(view.columnWidth(place) + 10, widest))
    last = view.model().columnCount() - 1
    view.setColumnWidth(last, min(view.columnWidth(last), 120))
    view.horizontalHeader().setStretchLastSection(True)


def chosen_rows(view: QTableView, model: RowsModel[Row]) -> list[Row]:
    """Refuses if there are none."""
    spans = view.selectionModel().selection().toList()
    places = sorted({place for span in spans for place in range(span.top(), span.bottom() + 1)})
    if not places:
        raise Refusal("no_row")
    return [model.rows[place] for place in places]
