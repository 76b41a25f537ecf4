"""How a row of the roster is painted."""

from functools import partial
from operator import itemgetter
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from tracker.characters.faces import Face
from tracker.encounter.state.combatant import Combatant
from tracker.models.roster import HEALTH, RosterModel
from tracker.text.language import dotted
from tracker.widgets.parts.cards import RowCache
from tracker.widgets.parts.faces import paint_face
from tracker.widgets.parts.fonts import shortened, text_width
from tracker.widgets.parts.labels import fitting
from tracker.widgets.parts.theme import SIDE_TONES, Theme, health_tone

_CENTRED = Qt.AlignmentFlag.AlignHCenter


class _Row(NamedTuple):
    """All that a row shows."""

    combatant: Combatant
    side: int | None
    mark: str
    """An icon's name, or the number of turns that they have left."""
    score: int
    conditions: str
    summary: str
    side_name: str
    gauges: list[tuple[str, bool]]
    face: Face


class RowPainter:
    def __init__(self, theme: Theme, model: RosterModel) -> None:
        self._theme, self._model = theme, model
        self._cache = RowCache(theme.colour("panel"))
        self._rows: dict[int, _Row] = {}
        self.compact = False
        """Smaller type and no line for gauges, for a crowd."""
        self.gauges = False
        """Otherwise, whether there is a third line for these."""

    @property
    def height(self) -> int:
        return self._theme.px(34 if self.compact else 60 if self.gauges else 46)

    def badge(self, top: int, side: int) -> QRect:
        px = self._theme.px
        if self.compact:
            return QRect(px(4 + 23 * side), top + px(6), px(22), px(22))
        return QRect(px(4 + 23 * side), top + px(12), px(22), px(22))

    def paint(
        self, painter: QPainter, box: QRect, columns: list[int], each: Combatant, selected: bool, pointed: bool
    ) -> None:
        """`columns` are where the name, the score and the health start."""
        if (row := self._rows.get(each.id)) is None:
            row = self._rows[each.id] = self._row(each)
        content = (row, columns, selected, pointed)
        self._cache.paint(painter, box, each.id, content, partial(self._draw, *content))

    def refresh(self, on_screen: list[Combatant]) -> list[int]:
        """After a change. Returns the places, among these, of the rows that it shows in."""
        before, self._rows = self._rows, {each.id: self._row(each) for each in on_screen}
        return [place for place, each in enumerate(on_screen) if self._rows[each.id] != before.get(each.id)]

    def _row(self, each: Combatant) -> _Row:
        model, participant = self._model, self._model.participant(each)
        summary, gauges = model.summary(each, participant), model.gauges(each)
        lowered = [text for text, full in gauges if self.compact and not full]
        conditions, side = ", ".join(model.conditions(each) + lowered), model.side(each)
        role, score = model.role_of(each), participant.score
        return _Row(each, role, self._mark(each), score, conditions, summary, side, gauges, model.face(each))

    def _mark(self, each: Combatant) -> str:
        fight = self._model.fight
        if not each.standing:
            return "transfer" if each.host else "departure" if each.health else "knockout"
        if not fight.unspent_turns(each) or each.loses_turns:
            return "acted"
        return "hidden" if each.hidden else str(fight.unspent_turns(each)) if each.acting.turns > 1 else ""

    def _draw(
        self, row: _Row, columns: list[int], selected: bool, pointed: bool, painter: QPainter, box: QRect
    ) -> None:
        theme, px, top, each = self._theme, self._theme.px, box.top(), row.combatant
        if selected or pointed or row.side is not None:
            outline = "" if row.side is None else SIDE_TONES[row.side]
            theme.fill(painter, box.adjusted(0, 1, 0, -1), "selection" if selected else "card", 7, outline)
        self._paint_marker(painter, box, row, pointed)

        tone, (left, score, health) = "text" if each.standing else "muted", columns
        line = QRect(left + px(4), top + px(1 if self.compact else 5), score - left + px(8), px(19))
        theme.write(
            painter,
            line,
            each.name,
            tone,
            fitting(theme, each.name, line.width(), 13 if self.compact else 14, 11, True),
            cut=Qt.TextElideMode.ElideMiddle,
        )
        figure = QRect(score, line.top(), health - score - px(6), line.height())
        theme.write(painter, figure, str(row.score), tone, theme.font(13 if self.compact else 15), _CENTRED)
        figure = QRect(health + px(6), line.top(), box.right() - health - px(7), line.height())
        small = self.compact or each.max_health > 999
        theme.write(painter, figure, self._model.text(each, HEALTH), tone, theme.font(12 if small else 13))

        line = QRect(line.left(), top + px(17 if self.compact else 24), health - line.left(), px(16))
        self._paint_state(painter, line, row)
        bar = QRect(
            figure.left(), top + px(23 if self.compact else 29), figure.width() - px(8), px(4 if self.compact else 7)
        )
        theme.fill(painter, bar, "line", bar.height() / 2)
        if each.health:
            share = each.health / each.max_health
            bar.setWidth(max(round(bar.width() * share), px(4)))
            theme.fill(painter, bar, health_tone(share), bar.height() / 2)
        if not self.compact:
            self._paint_gauges(painter, QRect(left + px(4), top + px(40), box.right() - left - px(10), px(16)), row)

    def _paint_state(self, painter: QPainter, line: QRect, row: _Row) -> None:
        """Conditions, then the pairing, which keeps up to half of the line. The side follows if it fits whole."""
        theme, font, gap = self._theme, self._theme.font(11 if self.compact else 12), self._theme.px(8)
        width = partial(text_width, font)
        if row.conditions:
            room = line.width() - (min(width(row.summary) + gap + 2, line.width() // 2) if row.summary else 0)
            brief = width(row.conditions) > room and ", ".join(self._model.conditions(row.combatant, brief=True))
            shown = shortened(font, brief or row.conditions, room, Qt.TextElideMode.ElideRight)
            theme.write(painter, line, shown, "warning", font)
            line.setLeft(line.left() + width(shown) + gap)
        with_side = row.summary if row.summary == row.side_name else dotted(row.summary, row.side_name)
        summary = with_side if width(with_side) < line.width() or not (row.summary or row.conditions) else row.summary
        theme.write(painter, line, summary, "muted", font, cut=Qt.TextElideMode.ElideMiddle)

    def _paint_gauges(self, painter: QPainter, line: QRect, row: _Row) -> None:
        """Where they do not all fit, those that are full give way."""
        theme, font, gap = self._theme, self._theme.font(11), self._theme.px(10)
        widths = {text: text_width(font, text) + gap for text, _ in row.gauges}
        fitting = sum(widths.values()) <= line.width() + gap
        for text, full in row.gauges if fitting else sorted(row.gauges, key=itemgetter(1)):
            if line.width() > 2 * gap:
                theme.write(painter, line, text, "muted" if full else "warning", font)
                line.setLeft(line.left() + widths[text])

    def _paint_marker(self, painter: QPainter, box: QRect, row: _Row, pointed: bool) -> None:
        """Their face, marked with their role and their standing. Under the pointer, both roles, to be clicked."""
        theme, px, each = self._theme, self._theme.px, row.combatant
        side = px(28 if self.compact else 36)
        face = QRect(px(27) - side // 2, box.top() + px(3 if self.compact else 5), side, side)
        choosing = pointed and each.health > 0
        paint_face(painter, face, theme, row.face, self._model.portraits, faded=choosing or not each.standing)
        if choosing:
            badges = [(self.badge(box.top(), role), role) for role in (0, 1)]
        else:
            corner = QRect(face.left() - px(7), face.bottom() - px(14), px(17), px(17))
            badges = [] if row.side is None else [(corner, row.side)]
        for badge, role in badges:
            tone, taken = SIDE_TONES[role], role == row.side
            theme.fill(painter, badge, tone if taken else "card", badge.width() / 2, "card" if taken else tone)
            font = theme.font(12 if choosing else 11, True)
            theme.write(painter, badge, "AR"[role], "on_colour" if taken else tone, font, _CENTRED)
        if row.mark and not choosing:
            mark = QRect(face.right() - px(9), face.bottom() - px(12), px(15), px(15))
            theme.fill(painter, mark, "panel", mark.width() / 2)
            if row.mark.isdigit():
                theme.write(painter, mark, row.mark, "warning", theme.font(12, True), _CENTRED)
            else:
                theme.draw_icon(painter, mark.adjusted(px(2), px(2), -px(2), -px(2)), row.mark, "text")
