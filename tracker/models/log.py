"""The log as an item model: one row for each entry, with a heading row for each round."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from tracker.base.spelling import fold
from tracker.encounter.log.entry import Entry
from tracker.models.rows import DISPLAYED, ROOT, Index
from tracker.models.session import Session
from tracker.text.entries import Wording, describe
from tracker.text.language import Language


class LogFilter(NamedTuple):
    words: str = ""
    who: int | None = None
    categories: tuple[str, ...] = ()


class LogModel(QAbstractTableModel):
    """Entries are put into words only when a view asks, so a long log costs nothing to open."""

    def __init__(self, session: Session, lang: Language, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._session, self._lang = session, lang
        self._searched: dict[int, tuple[Entry, str]] = {}
        self.filter = LogFilter()
        self.entries = session.timeline.entries
        session.changed.connect(self._refresh)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self._text(self.entries[index.row()]) if role in DISPLAYED and index.isValid() else None

    def wording(self, row: int) -> Wording:
        return describe(self._lang, self.entries[row])

    def set_filter(self, wanted: LogFilter) -> None:
        self.beginResetModel()
        self.filter = wanted
        self.entries = self._filtered()
        self.endResetModel()

    def _text(self, entry: Entry) -> str:
        wording = describe(self._lang, entry)
        return "\n".join(filter(None, (wording.headline, *wording.details, *wording.marks, wording.note)))

    def _filtered(self) -> list[Entry]:
        """A round's heading stays if anything under it does."""
        entries, wanted = self._session.timeline.entries, self.filter
        if wanted == LogFilter():
            return entries
        words = fold(wanted.words).split()
        kept: list[Entry] = []
        heading = None
        for entry in entries:
            heading = entry if entry.kind == "round" else heading
            if (
                (wanted.who is None or any(each.id == wanted.who for each in entry.after))
                and (not wanted.categories or entry.is_among(wanted.categories))
                and all(word in self._folded(entry) for word in words)
            ):
                kept += [entry] if heading is None or heading is entry else [heading, entry]
                heading = None
        return kept

    def _folded(self, entry: Entry) -> str:
        known = self._searched.get(entry.id)
        if known is None or known[0] is not entry:
            known = self._searched[entry.id] = (entry, fold(self._text(entry)))
        return known[1]

    def _refresh(self) -> None:
        old, new = self.entries, self._filtered()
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
