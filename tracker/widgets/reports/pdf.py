"""A report on pages: to a PDF, to a printer, or to the preview."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRect, QSize, Qt, QUuid
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from tracker.base.progress import Progress, unwatched
from tracker.exports.report import Report
from tracker.widgets.parts.theme import LIGHT, Theme
from tracker.widgets.reports.typesetting import Block, Strip, Typesetter

MARGIN = 64
DPI = 96
_country = QLocale.Country
_LETTER = (
    _country.UnitedStates, _country.Canada, _country.Mexico, _country.Philippines, _country.Chile,
    _country.Colombia, _country.Venezuela, _country.PuertoRico, _country.CostaRica, _country.Guatemala,
)  # fmt: skip


def local_paper(locale: QLocale | None = None) -> QPageSize:
    letter = (QLocale.system() if locale is None else locale).territory() in _LETTER
    return QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)


def paginate(blocks: Iterable[Block], height: int) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    used = 0
    together: list[Strip] = []
    for block in blocks:
        together += block.strips
        if block.keep_with_next:
            continue
        needed = sum(strip.height for strip in together)
        if used + needed > height >= needed:
            pages.append([])
            used = 0
        for strip in together:
            if used + strip.height > height:
                pages.append([])
                used = 0
            pages[-1].append(strip)
            used += strip.height
        together = []
    return pages


class Pages:
    def __init__(self, report: Report, paper: QPageSize, progress: Progress = unwatched) -> None:
        self._report, self._theme = report, Theme(LIGHT)
        self.size: QSize = paper.sizePixels(DPI)
        self._width = self.size.width() - 2 * MARGIN
        expected = sum(len(played.lines) + 2 for played in report.rounds) + 2 * len(report.combatants) + 20
        blocks: list[Block] = []
        for block in Typesetter(self._theme, self._width).blocks(report):
            progress(min(len(blocks) / expected, 1) / 2)
            blocks.append(block)
        self._pages = paginate(blocks, self.size.height() - 2 * MARGIN - 10)

    def __len__(self) -> int:
        return len(self._pages)

    def paint(self, painter: QPainter, page: int) -> None:
        painter.save()
        painter.translate(MARGIN, MARGIN)
        top = 0
        for strip in self._pages[page]:
            if strip.paint is not None:
                strip.paint(painter, top)
            top += strip.height
        foot, font = QRect(0, self.size.height() - 2 * MARGIN, self._width, 20), self._theme.font(10)
        number = self._report.lang.tr("Page {page} of {pages}", page=page + 1, pages=len(self))
        self._theme.write(painter, foot.adjusted(0, 0, -140, 0), self._report.title, "muted", font)
        self._theme.write(painter, foot, number, "muted", font, Qt.AlignmentFlag.AlignRight)
        painter.restore()

    def print(self, device: QPagedPaintDevice, progress: Progress = unwatched) -> bool:
        """False if the device cannot be started."""
        painter, wanted = QPainter(), device.pageRanges()
        if not painter.begin(device):
            return False
        try:
            painter.scale(device.logicalDpiX() / DPI, device.logicalDpiY() / DPI)
            for rank, page in enumerate(n for n in range(len(self)) if wanted.isEmpty() or wanted.contains(n + 1)):
                progress((1 + page / len(self)) / 2)
                if rank:
                    device.newPage()
                self.paint(painter, page)
        finally:
            painter.end()
        return True


def pdf(report: Report, paper: QPageSize, progress: Progress = unwatched) -> bytes:
    return written_pdf(report.title, paper, partial(Pages(report, paper, progress).print, progress=progress))


def written_pdf(title: str, paper: QPageSize, paint: Callable[[QPagedPaintDevice], object]) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Opposition Tracker")
    writer.setDocumentId(QUuid.createUuidV5(QUuid(), title.encode()))
    writer.setResolution(DPI)
    writer.setPageSize(paper)
    writer.setPageMargins(QMarginsF())
    paint(writer)
    return bytes(buffer.data().data())


def pdf_without_window(report: Report) -> bytes:
    """Fonts need a Qt application. On Linux it is kept off the display, which there may not be."""
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # Qt grumbles about a locale that is not UTF-8.
    application = QGuiApplication.instance() or QGuiApplication(["opposition-tracker"])
    content = pdf(report, local_paper())
    del application
    return content
