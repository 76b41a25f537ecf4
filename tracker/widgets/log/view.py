"""The log's view. Only the rows on screen are ever measured or worded, so its length costs nothing."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QStaticText, QTextOption, QTransform
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from tracker.encounter.log.entry import Entry
from tracker.models.log import LogModel
from tracker.models.rows import Index
from tracker.widgets.parts.cards import RowCache, fill_ground, set_up_cards
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.fields import ENTER
from tracker.widgets.parts.theme import Theme, category_tone

_NOTE_SHOWN = 600
_CARDS_KEPT = 400


class _Card(NamedTuple):
    entry: Entry
    withheld: bool
    category: str
    height: int
    texts: list[tuple[int, QStaticText, QFont, str]]
    """Top, text, font and tone."""


class _Cards(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: LogModel, theme: Theme) -> None:
        super().__init__(view)
        self._view, self._model, self._theme = view, model, theme
        self._cache = RowCache(theme.colour("panel"))
        self._cards: dict[int, _Card] = {}
        self._width = 300
        self._wrapping = QTextOption()
        self._wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

    def set_width(self, width: int) -> None:
        if width != self._width:
            self._width, self._cards = width, {}

    def card(self, row: int) -> _Card:
        entry = self._model.entries[row]
        card = self._cards.get(entry.id)
        if card is None or card.entry != entry or card.withheld != self._model.withheld(row):
            if len(self._cards) > _CARDS_KEPT:
                self._cards = {}
            card = self._cards[entry.id] = self._laid_out(row, entry)
        return card

    def _laid_out(self, row: int, entry: Entry) -> _Card:
        theme, wording, withheld = self._theme, self._model.wording(row), self._model.withheld(row)
        heading = wording.category == "round"
        title, italic = QFont(theme.font(13, True)), QFont(theme.font(12))
        title.setStrikeOut(wording.struck_out)
        italic.setItalic(True)
        lines = [(wording.headline, title, "muted" if heading or wording.struck_out else "text")]
        lines += [(text, theme.font(12), "muted") for text in wording.details]
        lines += [(text, theme.font(12), "warning") for text in wording.marks]
        if wording.note:
            tone = "warning" if withheld else "good" if entry.public_note else "text"
            note = wording.note if len(wording.note) <= _NOTE_SHOWN else f"{wording.note[:_NOTE_SHOWN]}…"
            lines.append((note, italic, tone))
        top, texts = theme.px(5 if heading else 6), []
        for text, font, tone in lines:
            block = QStaticText(text.replace("\n", "\u2028"))
            block.setTextFormat(Qt.TextFormat.PlainText)
            block.setTextOption(self._wrapping)
            block.setTextWidth(max(self._width - theme.px(38), 20))
            block.prepare(QTransform(), font)
            texts.append((top, block, font, tone))
            top += round(block.size().height()) + 1
        return _Card(entry, withheld, wording.category, top + theme.px(8 if heading else 10), texts)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, selected = self.card(index.row()), self._view.selectionModel().isSelected(index)
        self._cache.paint(
            painter,
            option.rect,
            card.entry.id,
            (card.entry, card.withheld, selected),
            partial(self._draw, card, selected),
        )

    def _draw(self, card: _Card, selected: bool, painter: QPainter, row: QRect) -> None:
        theme, px = self._theme, self._theme.px
        box, heading = row.adjusted(0, 0, 0, -px(4)), card.category == "round"
        if selected or not heading:
            theme.fill(
                painter, box, "selection" if selected else "card", 7, "danger" if card.category == "knockout" else ""
            )
        if not heading:
            icon = QRect(px(9), box.top() + px(7), px(15), px(15))
            theme.draw_icon(
                painter, icon, card.category, "faint" if card.entry.struck_out else category_tone(card.category)
            )
        for top, block, font, tone in card.texts:
            painter.setFont(font)
            painter.setPen(theme.colour(tone))
            painter.drawStaticText(px(6 if heading else 32), box.top() + top, block)


class LogView(QTableView):
    typed = Signal(str)
    opened = Signal()
    """Enter or a double click."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.log = LogModel(context.session, context.lang, self)
        self._cards = _Cards(self, self.log, context.theme)
        self._ground = context.theme.colour("panel")
        self._following = True
        self._fitting = False
        set_up_cards(self, context.lang.tr("Log"))
        self.setModel(self.log)
        self.setItemDelegate(self._cards)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(context.theme.px(48))
        self.verticalScrollBar().setSingleStep(context.theme.px(20))
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.doubleClicked.connect(self.opened)
        for signal in (self.log.rowsInserted, self.log.rowsRemoved, self.log.modelReset):
            signal.connect(self.show_latest)
        self.log.dataChanged.connect(self._fit)

    def selected(self) -> Entry | None:
        rows = [index.row() for index in self.selectedIndexes() if index.row() < len(self.log.entries)]
        return self.log.entries[rows[0]] if rows else None

    def show_latest(self) -> None:
        self._following = True
        self._fit()

    def keyboardSearch(self, search: str) -> None:
        self.typed.emit(search)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.opened.emit()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else len(self.log.entries) - 1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        fill_ground(self, event, self._ground)
        super().paintEvent(event)

    def verticalScrollbarValueChanged(self, value: int) -> None:
        """Qt would ask the display where the pointer is, and wait for the answer."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._cards.set_width(self.viewport().width())
        following = self._following
        super().resizeEvent(event)
        self._following = following
        self._fit()
        if self.selected() is not None:  # A form that opens under it must not hide the line that it is about.
            self.scrollTo(self.currentIndex())

    def _scrolled(self, value: int) -> None:
        if not self._fitting:
            self._following = value == self.verticalScrollBar().maximum()
            self._fit()

    def _fit(self) -> None:
        """Give the rows on screen their true heights. The others keep a guess until they come into view."""
        count, room, bar = len(self.log.entries), self.viewport().height(), self.verticalScrollBar()
        first = max(self.rowAt(0), 0)
        room -= 0 if self._following or not count else self.rowViewportPosition(first)
        self._fitting = True
        for row in reversed(range(count)) if self._following else range(first, count):
            height = self._cards.card(row).height
            if height != self.rowHeight(row):
                with QSignalBlocker(self.verticalHeader()):  # Or the view would paint all again a moment later.
                    self.setRowHeight(row, height)
                self.viewport().update()
            if (room := room - height) < 0:
                break
        self.executeDelayedItemsLayout()  # A new row asks for one, which would also come after the painting.
        self.updateGeometries()
        bar.setEnabled(bar.maximum() > 0)
        if self._following:
            bar.setValue(bar.maximum())
        self._fitting = False
