"""What is read from across the table: the number to beat, and how the last exchange went."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from tracker.widgets.parts.fonts import tabular, text_width
from tracker.widgets.parts.labels import Line, PaintedLabel, fitting
from tracker.widgets.parts.theme import Theme, category_tone

_CENTRED = Qt.AlignmentFlag.AlignHCenter
_FIGURE_SIZES = (96, 80, 68, 56, 46, 36, 28, 20)
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter


class NumberToBeat(PaintedLabel):
    """A figure as large as its room allows, under a few words. `text` is the whole sentence, for screen readers."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.name = self.words = self.figure = ""
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(theme.px(56))

    def display(self, sentence: str, name: str, words: str, figure: str, tone: str) -> None:
        self.name, self.words, self.figure = name, words, figure
        self.say(sentence, tone)

    def figure_font(self) -> QFont:
        """Digits have no descender, so they need less height than a line of words."""
        theme, room = self._theme, self.height() - self._words_height()
        for size in _FIGURE_SIZES:
            font = theme.font(size, True)
            if theme.px(size) * 0.86 <= room and self._width(font) < self.width():
                break
        return font

    def _width(self, font: QFont) -> int:
        """Of two digits at least, so that the size stays the same from 9 to 10."""
        return max(text_width(font, self.figure), text_width(font, "10"))

    def _named(self) -> bool:
        """The card above has the name too, so it is the first thing to give way."""
        return bool(self.name) and self.height() >= self._theme.px(88)

    def _words_height(self) -> int:
        return self._theme.px(39 if self._named() else 20)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, px, width, font = self._theme, self._theme.px, self.width(), self.figure_font()
        tall = round(font.pixelSize() * 0.86)
        top = max(self.height() - self._words_height() - tall, 0) // 2
        with QPainter(self) as painter:
            if self._named():
                bold, cut = fitting(theme, self.name, width, 16, 12, True), Qt.TextElideMode.ElideMiddle
                theme.write(painter, QRect(0, top, width, px(19)), self.name, self.tone, bold, _CENTRED, cut)
            top += self._words_height()
            small = fitting(theme, self.words, width, 14, 11, False)
            theme.write(painter, QRect(0, top - px(20), width, px(17)), self.words, "text", small, _CENTRED)
            painter.setFont(font)  # Not tabular: at this size, 11 would read as two figures.
            painter.setPen(theme.colour(self.tone))
            painter.drawText(QRect(0, top, width, tall), Qt.AlignmentFlag.AlignCenter, self.figure)


class Headline(Line):
    """An icon, a sentence on one line or two, and the damage. Its height never changes."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, size=22, bold=True)
        self.category = self.figure = ""
        self.setFixedHeight(theme.px(52))

    def display(self, sentence: str, tone: str, category: str = "", figure: str = "") -> None:
        self.category, self.figure = category, figure
        self.say(sentence, tone)
        self.update()

    def _sentence_box(self) -> QRect:
        px, font = self._theme.px, tabular(self._theme.font(46, True))
        right = text_width(font, self.figure) + px(12) if self.figure else 0
        return self.rect().adjusted(px(44) if self.category else 0, 0, -right, 0)

    def sentence_font(self) -> QFont | None:
        """The largest in which all of it shows, if any."""
        box = self._sentence_box()
        for size in (32, 28, 24, 21, 18, 15, 13) if self.category else (21, 15):
            font = self._theme.font(size, True)
            needed = QFontMetrics(font).boundingRect(box, _WRAPPED, self.text())
            if needed.width() <= box.width() and needed.height() <= box.height():
                return font
        return None

    def is_cut(self) -> bool:
        return self.sentence_font() is None

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, px, box = self._theme, self._theme.px, self._sentence_box()
        with QPainter(self) as painter:
            if self.category:
                icon = QRect(0, (self.height() - px(34)) // 2, px(34), px(34))
                theme.draw_icon(painter, icon, self.category, category_tone(self.category))
            if self.figure:
                right = Qt.AlignmentFlag.AlignRight
                theme.write(painter, self.rect(), self.figure, "danger", theme.font(46, True), right)
            if font := self.sentence_font():
                painter.setFont(font)
                painter.setPen(theme.colour(self.tone))
                painter.drawText(box, _WRAPPED, self.text())
            else:
                cut = Qt.TextElideMode.ElideMiddle
                theme.write(painter, box, self.text(), self.tone, theme.font(15, True), cut=cut)
