"""What an export will look like."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontDatabase, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from tracker.exports.report import Document, Report
from tracker.widgets.parts.layouts import column, scrolling
from tracker.widgets.reports.pdf import Pages

_TEXT_SHOWN = 60_000
_PAGES_SHOWN = 20
_ENTRIES_SHOWN = 200
_GAP = 12


def _first_rounds(report: Report, room: int) -> Report:
    rounds = []
    for played in report.rounds:
        if room > 0:
            rounds.append(played._replace(lines=played.lines[:room]))
        room -= len(played.lines) + 1
    return report._replace(rounds=rounds)


def opening(document: Document) -> Document:
    """Enough of it to fill the preview's pages."""
    if isinstance(document, Report):
        return _first_rounds(document, _ENTRIES_SHOWN)
    parts, room = [], _ENTRIES_SHOWN
    for part in document.parts:
        chapters = []
        for chapter in part.chapters:
            if room > 0:
                chapters.append(chapter._replace(report=_first_rounds(chapter.report, room)))
            room -= sum(len(played.lines) + 1 for played in chapter.report.rounds) + len(chapter.report.combatants)
        parts += [part._replace(chapters=chapters)] if chapters else []
    return document._replace(parts=parts)


class _Sheets(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: Pages | None = None

    def fit(self) -> None:
        if self.pages is not None:
            self.setFixedHeight(
                round(min(len(self.pages), _PAGES_SHOWN) * (self.pages.size.height() + _GAP) * self._scale())
            )
        self.update()

    def _scale(self) -> float:
        return self.width() / self.pages.size.width() if self.pages else 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.pages is None:
            return
        with QPainter(self) as painter:
            painter.scale(self._scale(), self._scale())
            paper = QRectF(0, 0, self.pages.size.width(), self.pages.size.height())
            for page in range(min(len(self.pages), _PAGES_SHOWN)):
                if painter.transform().mapRect(paper).intersects(QRectF(event.rect())):
                    painter.fillRect(paper, Qt.GlobalColor.white)
                    self.pages.paint(painter, page)
                painter.translate(0, paper.height() + _GAP)


class Preview(QStackedWidget):
    """Only the start of a long report."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(name)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.sheets = _Sheets()
        self.sheets.setAccessibleName(name)
        area = scrolling(column(self.sheets, None))
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.addWidget(self.text)
        self.addWidget(area)

    def display(self, content: str | Pages, wrap: bool = True) -> None:
        self.setCurrentIndex(not isinstance(content, str))
        if isinstance(content, str):
            self.text.setLineWrapMode(
                QPlainTextEdit.LineWrapMode.WidgetWidth if wrap else QPlainTextEdit.LineWrapMode.NoWrap
            )
            self.text.setPlainText(content[:_TEXT_SHOWN] + "\n…" * (len(content) > _TEXT_SHOWN))
        else:
            self.sheets.pages = content
            self.sheets.fit()
