"""A table model over a list of keyed rows, which tells its views only what changed, so selections survive."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

DISPLAYED = frozenset((Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole))
_MOST_RUNS = 50


def _runs(places: Iterable[int]) -> list[list[int]]:
    """The first and the last of each stretch of consecutive places."""
    runs: list[list[int]] = []
    for place in places:
        if runs and runs[-1][1] == place - 1:
            runs[-1][1] = place
        else:
            runs.append([place, place])
    return runs


class RowsModel(QAbstractTableModel, Generic[Row]):
    def __init__(self, headings: Sequence[str], parent: QObject | None) -> None:
        super().__init__(parent)
        self.headings = headings
        self.rows: list[Row] = []

    def key(self, row: Row) -> Hashable:
        raise NotImplementedError

    def text(self, row: Row, column: int) -> str:
        raise NotImplementedError

    def row_at(self, index: Index) -> Row | None:
        return self.rows[index.row()] if index.isValid() else None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.text(self.rows[index.row()], index.column()) if role in DISPLAYED and index.isValid() else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in DISPLAYED and orientation == Qt.Orientation.Horizontal and 0 <= section < len(self.headings):
            return self.headings[section]
        return None

    def replace(self, rows: list[Row]) -> None:
        """Where a row's texts depend on more than the row, call `retell` when that changes."""
        if rows and not self.rows:
            self.beginInsertRows(ROOT, 0, len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        elif (keys := [*map(self.key, rows)]) != (old := [*map(self.key, self.rows)]):
            self._reshape(rows, keys, old)
        before, self.rows = self.rows, rows
        for first, last in _runs(place for place, row in enumerate(rows) if row != before[place]):
            self._declare(first, last)

    def retell(self) -> None:
        """The rows are the same, but their texts may not be."""
        if self.rows:
            self._declare(0, len(self.rows) - 1)

    def _declare(self, first: int, last: int) -> None:
        self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.headings) - 1))

    def _reshape(self, rows: list[Row], keys: list[Hashable], old: list[Hashable]) -> None:
        places, known = {key: place for place, key in enumerate(keys)}, set(old)
        runs = _runs(place for place, key in enumerate(old) if key not in places)
        if len(runs) > _MOST_RUNS:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return
        for first, last in reversed(runs):
            self.beginRemoveRows(ROOT, first, last)
            self.rows = self.rows[:first] + self.rows[last + 1 :]
            self.endRemoveRows()
        if new := [row for row, key in zip(rows, keys, strict=True) if key not in known]:
            self.beginInsertRows(ROOT, len(self.rows), len(rows) - 1)
            self.rows = self.rows + new
            self.endInsertRows()
        present = [*map(self.key, self.rows)]
        if present != keys:
            self.layoutAboutToBeChanged.emit()
            held = self.persistentIndexList()
            self.rows = rows
            self.changePersistentIndexList(held, [self.index(places[present[at.row()]], at.column()) for at in held])
            self.layoutChanged.emit()


class TextModel(RowsModel[tuple[Any, ...]]):
    """Each row is its key, then the text of each column."""

    def key(self, row: tuple[Any, ...]) -> Hashable:
        key: Hashable = row[0]
        return key

    def text(self, row: tuple[Any, ...], column: int) -> str:
        return str(row[column + 1])
