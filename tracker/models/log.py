"""The log as an item model: one row for each entry, with a heading row for each round."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from tracker.encounter.log.entry import Entry
from tracker.models.log_search import LogFilter, LogSearch, entry_text
from tracker.models.rows import DISPLAYED, ROOT, Index
from tracker.models.session import Session
from tracker.models.slicer import Slicer
from tracker.text.entries import Wording, describe
from tracker.text.language import Language

_SLICE = 0.01
"""Seconds."""


class LogModel(QAbstractTableModel):
    """Entries are put into words only when a view asks, so a long log costs nothing to open."""

    def __init__(self, session: Session, lang: Language, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._session, self._lang = session, lang
        self._search = LogSearch(lang)
        self.searching = Slicer(self, _SLICE)
        """While it is busy, the rows are those from before."""
        self.filter = self._shown_filter = LogFilter()
        self.entries = session.timeline.entries
        session.changed.connect(self._refresh)
        self.destroyed.connect(vars(self).clear)  # A dead view lingers in cycles, and must not keep a whole log.

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return entry_text(self._lang, self.entries[index.row()]) if role in DISPLAYED and index.isValid() else None

    def wording(self, row: int) -> Wording:
        return describe(self._lang, self.entries[row])

    def set_filter(self, wanted: LogFilter) -> None:
        self.filter = wanted
        self._refresh()

    def _refresh(self) -> None:
        entries = self._session.timeline.entries
        if self.filter == LogFilter():
            self.searching.cancel()
            self._show(entries)
        else:
            self.searching.start(self._search.finding(entries, self.filter), self._show)

    def _show(self, entries: list[Entry]) -> None:
        if self.filter == self._shown_filter:
            self._update(entries)
        else:
            self.beginResetModel()
            self.entries, self._shown_filter = entries, self.filter
            self.endResetModel()

    def _update(self, new: list[Entry]) -> None:
        old = self.entries
        shared = min(len(old), len(new))
        if len(new) < len(old):
            self.beginRemoveRows(ROOT, shared, len(old) - 1)
            self.entries = old[:shared]
            self.endRemoveRows()
        elif len(new) > len(old):
            self.beginInsertRows(ROOT, shared, len(new) - 1)
            self.entries = old + new[shared:]
            self.endInsertRows()
        amended, self.entries = self.entries != new, new
        if amended:
            self.dataChanged.emit(self.index(0, 0), self.index(shared - 1, 0))
