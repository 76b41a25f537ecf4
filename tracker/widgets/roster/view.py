"""The roster's view: a card for each combatant, which can be picked, selected and dragged."""

from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from tracker.encounter.state.combatant import Combatant
from tracker.models import roster
from tracker.models.roster import RosterModel
from tracker.models.rows import Index
from tracker.widgets.parts.cards import fill_ground, set_up_cards
from tracker.widgets.parts.context import Context
from tracker.widgets.roster.rows import RowPainter

_CROWD = 9
"""With more than this, rows are compact."""


class _RowHeight(QStyledItemDelegate):
    def __init__(self, view: QTreeView, painter: RowPainter) -> None:
        super().__init__(view)
        self._painter = painter

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(10, self._painter.height)


class RosterView(QTreeView):
    typed = Signal(str)
    """Dice typed here are meant for the dice field."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.roster = RosterModel(context.session, context.matchup, context.lang, self)
        self._painter = RowPainter(context.theme, self.roster)
        self._pointed = -1
        self._grabbed: QPoint | None = None
        self._drop_row: int | None = None
        set_up_cards(self, context.lang.tr("Roster"))
        self.setModel(self.roster)
        self.setItemDelegate(_RowHeight(self, self._painter))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.viewport().setMouseTracking(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        header = self.header()
        header.setFont(context.theme.font(12))
        header.setSectionsMovable(False)
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(roster.NAME, QHeaderView.ResizeMode.Stretch)
        for column, width in ((roster.ORDER, 50), (roster.SCORE, 52), (roster.HEALTH, 84)):
            header.resizeSection(column, context.theme.px(width))
        self.hideColumn(roster.SIDE)
        self.hideColumn(roster.STATUS)
        self.setSortingEnabled(True)
        self.sortByColumn(*context.view.roster_sort)
        header.sortIndicatorChanged.connect(self._sorted)
        for signal in (
            self.roster.rowsInserted,
            self.roster.rowsRemoved,
            self.roster.modelReset,
            context.matchup.changed,
            context.session.view_changed,
        ):
            signal.connect(self._fit_rows)
        for signal in (context.matchup.changed, context.session.view_changed):
            signal.connect(self._repaint_changed)
        self._fit_rows()

    def resume(self, selected: tuple[int, ...]) -> None:
        self.sortByColumn(*self._context.view.roster_sort)
        flags, selection = QItemSelectionModel.SelectionFlag, QItemSelection()
        for index in (self.roster.index(row, 0) for row, each in enumerate(self.roster.rows) if each.id in selected):
            selection.select(index, index)
            self.selectionModel().setCurrentIndex(index, flags.NoUpdate)
        self.selectionModel().select(selection, flags.Select | flags.Rows)

    def _sorted(self, column: int, order: Qt.SortOrder) -> None:
        self._context.view.roster_sort = column, order

    def _fit_rows(self) -> None:
        height = self._painter.height
        self._painter.compact, self._painter.gauges = len(self.roster.rows) > _CROWD, self.roster.has_gauges
        if self._painter.height != height:
            self.doItemsLayout()

    def _repaint_changed(self) -> None:
        """A row also shows its role, its score and its opponent, which change without it."""
        height, scrolled = self._painter.height, self.verticalScrollBar().value()
        first, last = scrolled // height, (scrolled + self.viewport().height()) // height
        for place in self._painter.refresh(self.roster.rows[first : last + 1]):
            self.viewport().update(0, (first + place) * height - scrolled, self.viewport().width(), height)

    def selected(self) -> list[Combatant]:
        return [self.roster.rows[row] for row in sorted({index.row() for index in self.selectedIndexes()})]

    def step(self, rows: int, extend: bool) -> None:
        """Move the selection as Up and Down would, while the focus is elsewhere."""
        if last := len(self.roster.rows):
            row = self.currentIndex().row() + rows if self.selected() else 0 if rows > 0 else last - 1
            flags, index = QItemSelectionModel.SelectionFlag, self.roster.index(min(max(row, 0), last - 1), 0)
            self.selectionModel().setCurrentIndex(
                index, (flags.Select if extend else flags.ClearAndSelect) | flags.Rows
            )

    def move_selected(self, to_row: int) -> None:
        self.roster.move([each.id for each in self.selected()], to_row)
        self.sortByColumn(roster.ORDER, Qt.SortOrder.AscendingOrder)

    def combatant_at(self, on_screen: QPoint) -> Combatant | None:
        place = self.viewport().mapFromGlobal(on_screen)
        row = self.indexAt(place).row() if self.viewport().rect().contains(place) else -1
        return self.roster.rows[row] if row >= 0 else None

    def badge(self, row: int, side: int) -> QRect:
        """Where to click to make a row active or reactive."""
        return self._painter.badge(self.visualRect(self.roster.index(row, roster.ORDER)).top(), side)

    def keyboardSearch(self, search: str) -> None:
        self.typed.emit(search)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        row = self.indexAt(place).row()
        if event.button() == Qt.MouseButton.LeftButton and row >= 0:
            for side in (0, 1):
                if self.badge(row, side).adjusted(-2, -1, 2, 1).contains(place):
                    self._context.session.attempt(partial(self._context.matchup.pick, side, self.roster.rows[row].id))
                    self.typed.emit("")
                    return
            self._grabbed = place
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().x() > self.columnWidth(roster.ORDER):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place, grabbed = event.position().toPoint(), self._grabbed
        if grabbed is not None and (
            self._drop_row is not None or abs(place.y() - grabbed.y()) > self._painter.height / 3
        ):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + min(place.y(), 0) // 2 + max(place.y() - self.viewport().height(), 0) // 2)
            self._drop_row = min(max(round((place.y() + bar.value()) / self._painter.height), 0), len(self.roster.rows))
        elif self._pointed == self.indexAt(place).row():
            return
        self._pointed = self.indexAt(place).row() if self._drop_row is None else -1
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drop_row, self._drop_row, self._grabbed = self._drop_row, None, None
        if drop_row is None:
            super().mouseReleaseEvent(event)
        else:
            self._context.session.attempt(partial(self.move_selected, drop_row))
            self.viewport().update()

    def leaveEvent(self, event: object) -> None:
        self._pointed = -1
        self.viewport().update()

    def verticalScrollbarValueChanged(self, value: int) -> None:
        """Qt would ask the display where the pointer is, and wait for the answer."""

    def paintEvent(self, event: QPaintEvent) -> None:
        fill_ground(self, event, self._context.theme.colour("panel"))
        super().paintEvent(event)
        if self._drop_row is not None:
            y = self._drop_row * self._painter.height - self.verticalScrollBar().value()
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, max(y - 1, 0), self.viewport().width(), 3, self._context.theme.colour("text"))

    def drawRow(self, painter: QPainter, options: QStyleOptionViewItem, index: Index) -> None:
        row, box = index.row(), QRect(0, options.rect.top(), self.viewport().width(), self._painter.height)
        columns = [self.columnViewportPosition(column) for column in (roster.NAME, roster.SCORE, roster.HEALTH)]
        selected = self.selectionModel().isRowSelected(row)
        self._painter.paint(painter, box, columns, self.roster.rows[row], selected, row == self._pointed)
