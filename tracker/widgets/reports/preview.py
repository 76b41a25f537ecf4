"""What an export will look like."""

from itertools import islice

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontDatabase, QPageSize, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from tracker.base.progress import Progress
from tracker.exports import outline
from tracker.exports.chronicle import Document
from tracker.exports.writers import plain
from tracker.widgets.parts.layouts import column, scrolling
from tracker.widgets.reports.pdf import Pages

_TEXT_SHOWN = 60_000
_PAGES_SHOWN = 20
_BLOCKS_SHOWN = 400
_LINES_SHOWN = 2_000
_GAP = 12


def first_pages(document: Document, paper: QPageSize, progress: Progress) -> Pages:
    return Pages(document, paper, progress, _BLOCKS_SHOWN)


def first_lines(document: Document, progress: Progress) -> str:
    return "\n".join(islice(plain.lines(document.lang, outline.blocks(document, progress)), _LINES_SHOWN))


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
        self.setCurrentIndex(0 if isinstance(content, str) else 1)
        if isinstance(content, str):
            self.text.setLineWrapMode(
                QPlainTextEdit.LineWrapMode.WidgetWidth if wrap else QPlainTextEdit.LineWrapMode.NoWrap
            )
            self.text.setPlainText(content if len(content) <= _TEXT_SHOWN else content[:_TEXT_SHOWN] + "\n…")
        else:
            self.sheets.pages = content
            self.sheets.fit()
