"""How a row of the roster is painted."""

from functools import partial
from operator import itemgetter
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from tracker.encounter.state.combatant import Combatant
from tracker.models.roster import HEALTH, RosterModel
from tracker.widgets.parts.cards import RowCache
from tracker.widgets.parts.theme import SIDE_TONES, Theme, health_tone

_CENTRED = Qt.AlignmentFlag.AlignHCenter


class _Row(NamedTuple):
    """All that a row's picture depends on."""

    combatant: Combatant
    side: int | None
    acted: bool
    score: int
    conditions: str
    summary: str
    columns: list[int]
    selected: bool
    pointed: bool
    gauges: list[tuple[str, bool]]


class RowPainter:
    def __init__(self, theme: Theme, model: RosterModel) -> None:
        self._theme, self._model = theme, model
        self._cache = RowCache(theme.colour("panel"))
        self.compact = False
        """One line a row, for a crowd."""
        self.gauges = False
        """Otherwise, whether there is a third line for these."""

    @property
    def height(self) -> int:
        return self._theme.px(27 if self.compact else 60 if self.gauges else 46)

    def badge(self, top: int, side: int) -> QRect:
        px = self._theme.px
        if self.compact:
            return QRect(px(2 + 18 * side), top + px(5), px(17), px(17))
        return QRect(px(9), top + px(3 + 20 * side), px(19), px(19))

    def paint(
        self, painter: QPainter, box: QRect, columns: list[int], each: Combatant, selected: bool, pointed: bool
    ) -> None:
        """`columns` are where the name, the score and the health start."""
        model, participant = self._model, self._model.participant(each)
        summary, gauges = each.acting.side if self.compact else model.summary(each, participant), model.gauges(each)
        lowered = [text for text, full in gauges if self.compact and not full]
        acted, conditions = each.id in model.fight.acted, ", ".join(model.conditions(each) + lowered)
        row = _Row(
            each, model.role_of(each), acted, participant.score, conditions, summary, columns, selected, pointed, gauges
        )
        self._cache.paint(painter, box, each.id, row, partial(self._draw, row))

    def _draw(self, row: _Row, painter: QPainter, box: QRect) -> None:
        theme, px, top, each = self._theme, self._theme.px, box.top(), row.combatant
        if row.selected or row.pointed or row.side is not None:
            outline = "" if row.side is None else SIDE_TONES[row.side]
            theme.fill(painter, box.adjusted(0, 1, 0, -1), "selection" if row.selected else "card", 7, outline)
        self._paint_marker(painter, box, row)

        tone, (left, score, health) = "text" if each.standing else "muted", row.columns
        line = QRect(left + px(4), top + px(4 if self.compact else 5), score - left + px(8), px(19))
        theme.write(
            painter,
            line,
            each.name,
            tone,
            theme.font(13 if self.compact else 14, True),
            cut=Qt.TextElideMode.ElideMiddle,
        )
        name_end = line.left() + painter.fontMetrics().horizontalAdvance(each.name) + px(8)
        figure = QRect(score, line.top(), health - score - px(6), line.height())
        theme.write(painter, figure, str(row.score), tone, theme.font(13 if self.compact else 15), _CENTRED)
        figure = QRect(health + px(6), line.top() - px(3 * self.compact), box.right() - health - px(7), line.height())
        small = self.compact or each.max_health > 999
        theme.write(painter, figure, self._model.text(each, HEALTH), tone, theme.font(12 if small else 13))

        if self.compact:
            line.setLeft(name_end)
        else:
            line = QRect(line.left(), top + px(24), health - line.left(), px(17))
        if row.conditions and line.width() > 0:
            theme.write(painter, line, row.conditions, "warning", theme.font(12))
            line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(row.conditions) + px(8))
        if line.width() > px(40):
            theme.write(painter, line, row.summary, "muted", theme.font(12))
        bar = QRect(
            figure.left(), top + px(19 if self.compact else 29), figure.width() - px(8), px(4 if self.compact else 7)
        )
        theme.fill(painter, bar, "line", bar.height() / 2)
        if each.health:
            share = each.health / each.max_health
            bar.setWidth(max(round(bar.width() * share), px(4)))
            theme.fill(painter, bar, health_tone(share), bar.height() / 2)
        if not self.compact:
            self._paint_gauges(painter, QRect(left + px(4), top + px(40), box.right() - left - px(10), px(16)), row)

    def _paint_gauges(self, painter: QPainter, line: QRect, row: _Row) -> None:
        """Where they do not all fit, those that are full give way."""
        theme, font, gap = self._theme, self._theme.font(11), self._theme.px(10)
        widths = {text: QFontMetrics(font).horizontalAdvance(text) + gap for text, _ in row.gauges}
        fitting = sum(widths.values()) <= line.width() + gap
        for text, full in row.gauges if fitting else sorted(row.gauges, key=itemgetter(1)):
            if line.width() > 2 * gap:
                theme.write(painter, line, text, "muted" if full else "warning", font)
                line.setLeft(line.left() + widths[text])

    def _paint_marker(self, painter: QPainter, box: QRect, row: _Row) -> None:
        """Under the pointer, both badges, to be clicked. Otherwise their role, or that they have acted or fallen."""
        theme, px, each = self._theme, self._theme.px, row.combatant
        if row.pointed and each.health:
            badges = [(self.badge(box.top(), role), role) for role in (0, 1)]
        else:
            badges = [] if row.side is None else [(QRect(px(8), box.center().y() - px(9), px(20), px(20)), row.side)]
        for badge, role in badges:
            tone = SIDE_TONES[role]
            theme.fill(painter, badge, tone if role == row.side else "card", badge.width() / 2, tone)
            theme.write(
                painter, badge, "AR"[role], "on_colour" if role == row.side else tone, theme.font(12, True), _CENTRED
            )
        acted = "acted" if row.acted else "hidden" if each.hidden else ""
        icon = acted if each.standing else "departure" if each.health else "knockout"
        icon = "transfer" if each.host else icon
        if not badges and icon:
            theme.draw_icon(painter, QRect(px(11), box.center().y() - px(7), px(16), px(16)), icon, "muted")
        elif len(badges) == 1 and icon == "acted":
            theme.draw_icon(painter, QRect(px(28), box.center().y() + px(2), px(10), px(10)), icon, "text")
