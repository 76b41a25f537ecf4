"""What goes on the pages of a report or of a chronicle, in order: the story, the figures, then the sheets."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from tracker.characters.faces import Face
from tracker.exports.paper_cast import Introduction, cards, introductions
from tracker.exports.report import Chapter, Chart, Chronicle, Document, Report, Series
from tracker.exports.retelling import Passage, retold
from tracker.widgets.parts.theme import category_tone
from tracker.widgets.reports.chart import STRIP, paint_axis, paint_series
from tracker.widgets.reports.sheet_cards import card_blocks
from tracker.widgets.reports.typesetting import Block, Strip, Typesetter, abreast, height_of

_FACE, _SMALL_FACE = 40, 22
_INDENT = 72
"""Of an entry's text, after two faces and an icon."""


class Story:
    def __init__(self, setter: Typesetter, width: int, height: int, pages: Mapping[int, int]) -> None:
        """`pages` will hold the page of each part of the contents by the time that they are painted."""
        self._set, self._width, self._height, self._pages = setter, width, height, pages

    def blocks(self, document: Document) -> Iterator[Block]:
        reports = [document] if isinstance(document, Report) else document.reports
        sheets, appendix = cards(reports), document.lang.tr("Character sheets")
        if isinstance(document, Report):
            yield Block(self._title(document.title, document.subtitle, 26))
            yield from self._encounter(document)
        else:
            yield from self._chronicle(document, appendix if sheets else "")
        if sheets:
            yield Block([Strip(24), *self._title(appendix, "", 20, len(reports) + 1)], True, self._height // 2)
            yield from card_blocks(self._set, sheets, self._width, self._height)
        yield Block([Strip(12), *self._text(document.credit, 9, "muted")])

    def _text(self, text: str, size: int, tone: str = "text", left: int = 0, **style: bool) -> list[Strip]:
        return self._set.text(text, self._width, size, tone, left, **style)

    def _title(self, title: str, subtitle: str, size: int, opens: int | None = None) -> list[Strip]:
        bar = self._set.shade(QRectF(0, 0, 44, 4), self._set.theme.colour("text"))._replace(height=12, opens=opens)
        return [bar, *self._text(title, size, bold=True), *self._text(subtitle, 12, "muted"), Strip(4)]

    def _chronicle(self, chronicle: Chronicle, appendix: str) -> Iterator[Block]:
        yield Block([Strip(40), *self._title(chronicle.title, chronicle.subtitle, 36), Strip(12)])
        yield self._set.heading(chronicle.contents_title, self._width)
        for part in chronicle.parts:
            yield Block([Strip(6), *self._text(part.title, 11, "muted", bold=True), Strip(6)], keep_with_next=True)
            for chapter in part.chapters:
                yield self._listed(chapter.title, chapter.summary, chapter.number)
        if appendix:
            yield self._listed(appendix, "", len(chronicle.chapters) + 1)
        yield from self._set.table(chronicle.statistics, self._width)
        for chapter in chronicle.chapters:
            yield self._opening(chapter)
            yield from self._encounter(chapter.report)

    def _listed(self, title: str, summary: str, rank: int) -> Block:
        def page(painter: QPainter, top: int) -> None:
            theme, box = self._set.theme, QRect(self._width - 60, top, 60, 18)
            theme.write(painter, box, str(self._pages[rank]), "text", theme.font(13), Qt.AlignmentFlag.AlignRight)

        room = self._width - 64
        lines = self._set.text(title, room, 13, bold=True) + self._set.text(summary, room, 11, "muted")
        return Block([Strip(0, page), *lines, Strip(9)])

    def _opening(self, chapter: Chapter) -> Block:
        """The first starts a page, and so does any other that would start low on one."""
        room = self._height if chapter.number == 1 else self._height // 2
        return Block([Strip(44), *self._title(chapter.title, chapter.when, 22, chapter.number)], True, room)

    def _encounter(self, report: Report) -> Iterator[Block]:
        yield from self._roster(report.roster.title, introductions(report))
        for played in report.rounds:
            yield self._set.heading(played.title, self._width)
            if played.note:
                yield Block([*self._text(played.labelled_note, 12, italic=True), Strip(8)], keep_with_next=True)
            for line in retold(report, played):
                yield self._entry(report, line)
            yield Block(self._text(played.closing, 10, "muted", _INDENT))
        yield self._set.heading(report.lang.tr("Outcome"), self._width)
        yield Block(self._text(report.outcome, 13, bold=True))
        yield from self._set.table(report.statistics, self._width)
        yield from self._chart(report.chart())

    def _roster(self, title: str, people: Sequence[Introduction]) -> Iterator[Block]:
        if people:
            yield self._set.heading(title, self._width)
        half = self._width // 2
        for first in range(0, len(people), 2):
            pair = people[first : first + 2]
            row = abreast([(x * half, self._introduction(each, half - 14)) for x, each in enumerate(pair)])
            whole = row.height < self._height // 2
            strips = [row] if whole else list(chain(*(self._introduction(each, self._width) for each in pair)))
            yield Block(strips)

    def _introduction(self, person: Introduction, width: int) -> list[Strip]:
        text = partial(self._set.text, width=width, left=_FACE + 10)
        lines = text(person.name, size=13, bold=True) + text(person.standing, size=11)
        lines += text(person.details, size=10, tone="muted")
        lead = max(_FACE - height_of(lines), 0)
        return [self._set.face(person.face, _FACE), Strip(lead // 2), *lines, Strip(lead // 2 + 10)]

    def _entry(self, report: Report, line: Passage) -> Block:
        wording = line.wording

        def icon(painter: QPainter, top: int) -> None:
            box = QRect(_INDENT - 20, top + 2, 13, 13)
            self._set.theme.draw_vector(painter, box, wording.category, category_tone(wording.category))

        faces: list[Face] = [report.faces[each] for each in line.who[:2] if each in report.faces]
        strips = [self._set.face(face, _SMALL_FACE, x * (_SMALL_FACE + 1), -3) for x, face in enumerate(faces)]
        strips += [
            Strip(0, icon),
            *self._text(wording.headline, 12, left=_INDENT, bold=True, struck=wording.struck_out),
        ]
        for texts, size, tone in (
            (wording.details, 11, "text"),
            (line.arithmetic, 10, "muted"),
            (wording.marks, 11, "warning"),
        ):
            strips += [strip for text in texts for strip in self._text(text, size, tone, _INDENT)]
        if line.note:
            strips += self._text(line.note, 11, left=_INDENT, italic=True)
        return Block([*strips, Strip(10)])

    def _chart(self, chart: Chart) -> Iterator[Block]:
        def axis(painter: QPainter, top: int) -> None:
            paint_axis(painter, self._set.theme, QRect(0, top, self._width, 16), chart.labels)

        def strip(series: Series, painter: QPainter, top: int) -> None:
            paint_series(painter, self._set.theme, QRect(0, top, self._width, STRIP), series)

        if chart.series:
            yield self._set.heading(chart.title, self._width)
            yield Block([Strip(16, axis), *(Strip(STRIP, partial(strip, series)) for series in chart.series)])
