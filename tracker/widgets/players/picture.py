"""Painting the players' screen. Sizes are shares of the window, so that it reads from across the room."""

import math
import textwrap
from collections.abc import Mapping

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from tracker.encounter.log.public import PublicCombatant
from tracker.encounter.log.public_view import WAITING, PublicView
from tracker.encounter.log.told import Standing, Telling
from tracker.rules.traits import BOOK_GAUGES
from tracker.text.encounters import ending_text
from tracker.text.entries import describe_public
from tracker.text.gauges import level_text
from tracker.text.language import DOT, Language, dotted
from tracker.text.public import public_conditions, public_health, rolls_text, standing_words
from tracker.text.purposes import test_title
from tracker.widgets.parts.faces import paint_face
from tracker.widgets.parts.lead_bar import paint_lead_bar
from tracker.widgets.parts.qr_code import paint_qr_code
from tracker.widgets.parts.theme import Theme, category_tone

_STATE_TONES = {"unhurt": "good", "hurt": "text", "badly_hurt": "warning", "near_collapse": "danger", "out": "muted"}
_CENTRED, _LEFT, _RIGHT = Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_MOST_SHOWN = 30
_MOST_TESTS = 3


class PlayersPicture:
    def __init__(
        self,
        painter: QPainter,
        size: QSize,
        theme: Theme,
        lang: Language,
        view: PublicView,
        portraits: Mapping[str, bytes],
    ) -> None:
        self._portraits = portraits
        self._painter, self._size, self._theme, self._lang, self._view = painter, size, theme, lang, view

    def paint(self, phones_address: str = "") -> None:
        self._painter.fillRect(self._box(0, 0, 100, 100), self._theme.colour("ground"))
        if phones_address:
            self._paint_invitation(phones_address)
            self._size = QSize(self._size.width() * 68 // 100, self._size.height())
        self._paint_view()

    def _paint_invitation(self, address: str) -> None:
        box = self._box
        self._theme.fill(self._painter, box(68, 2, 31, 96), "panel", 14)
        room = box(69.5, 20, 28, 54)
        code = QRect(0, 0, *[min(room.width(), room.height())] * 2)
        code.moveCenter(room.center())
        self._write(box(69.5, 9, 28, 9), self._lang.tr("Follow on your phone"), "text", True, _CENTRED)
        paint_qr_code(self._painter, code, address)
        place, key, _ = address.rsplit("/", 2)
        for top, text in ((77, f"{place}/"), (83, key)):
            self._write(box(69.5, top, 28, 5), text, "muted", False, _CENTRED)

    def _paint_view(self) -> None:
        lang, view, box = self._lang, self._view, self._box
        if view == WAITING:
            side = min(self._size.width(), self._size.height()) // 5
            icon = QRect((self._size.width() - side) // 2, self._size.height() * 28 // 100, side, side)
            self._theme.draw_vector(self._painter, icon, "app", "muted")
            self._write(box(5, 54, 90, 7), lang.tr("The story goes on in a moment"), "muted", False, _CENTRED)
            return
        title = lang.tr("Round {number}", number=view.round) + (DOT + lang.tr("up next") if view.active else "")
        self._write(box(2, 1, 96, 7), title, "muted", True, _CENTRED)
        if view.ending is not None:
            self._write(box(2, 8, 96, 12), ending_text(lang, view.ending), "text", True, _CENTRED)
        elif view.active and view.reactive:
            left, right = box(2, 8, 42, 12), box(56, 8, 42, 12)
            side, gap = left.height(), left.height() // 5
            self._paint_face(QRect(left.right() - side, left.top(), side, side), view.active)
            self._paint_face(QRect(right.left(), right.top(), side, side), view.reactive)
            self._write(left.adjusted(0, 0, -side - gap, 0), view.active.name, "active", True, _RIGHT)
            self._write(box(45, 11.5, 10, 6), lang.tr("against"), "muted", False, _CENTRED)
            self._write(right.adjusted(side + gap, 0, 0, 0), view.reactive.name, "reactive", True)
        elif view.active:
            self._write(box(2, 8, 96, 12), view.active.name, "active", True, _CENTRED)
        if view.last is not None:
            self._paint_result(view.last)
        top, tests = 43 if view.last else 23, view.tests[-_MOST_TESTS:]
        for place, test in enumerate(tests):
            self._paint_test(2 + place * 97 / len(tests), top, 97 / len(tests) - 1, test)
        self._paint_roster(top + 15.5 if tests else top)

    def _paint_face(self, box: QRect, each: PublicCombatant) -> None:
        faded = each.status != "fighting" or each.in_host
        paint_face(self._painter, box, self._theme, each.face, self._portraits, faded)

    def _paint_test(self, left: float, top: float, width: float, test: Standing) -> None:
        lang, box, inner = self._lang, self._box, width - 3
        self._theme.fill(self._painter, box(left, top, width, 14), "panel", 14)
        title = test_title(lang, test.label, test.skill)
        self._write(box(left + 1.5, top + 0.5, inner, 5), title, "text", True, _CENTRED)
        paint_lead_bar(self._painter, self._theme, box(left + 1.5, top + 6.2, inner, 2), test.lead / test.goal)
        names, third = [*(each.name for each in test.sides), ""], inner / 3
        self._write(box(left + 1.5, top + 9.3, third - 2, 4), names[0], "active", False)
        self._write(
            box(left + third - 0.5, top + 9.3, third + 4, 4), standing_words(lang, test), "muted", False, _CENTRED
        )
        self._write(box(left + 3.5 + 2 * third, top + 9.3, third - 2, 4), names[1], "reactive", False, _RIGHT)

    def _box(self, left: float, top: float, width: float, height: float) -> QRect:
        """In hundredths of the window."""
        x, y = self._size.width() / 100, self._size.height() / 100
        return QRect(round(left * x), round(top * y), round(width * x), round(height * y))

    def _write(self, box: QRect, text: str, tone: str, bold: bool, align: Qt.AlignmentFlag = _LEFT) -> None:
        """As large as the box allows, down to half that for a long text, and then on two lines."""
        font, largest = QFont(self._theme.font(bold=bold)), max(round(box.height() * 0.78), 2)
        font.setPixelSize(largest)
        width = QFontMetrics(font).horizontalAdvance(text) + 1
        font.setPixelSize(max(min(largest, largest * box.width() * 96 // (100 * width)), largest // 2))
        lines = [text]
        if (
            width // 2 > box.width()
            and len(halves := textwrap.wrap(text, len(text) * 6 // 10, break_long_words=False)) > 1
        ):
            lines = [halves[0], " ".join(halves[1:])]
        for place, line in enumerate(lines):
            part = QRect(box.left(), box.top() + place * box.height() // 2, box.width(), box.height() // len(lines))
            self._theme.write(self._painter, part, line, tone, font, align, Qt.TextElideMode.ElideMiddle)

    def _paint_result(self, last: Telling) -> None:
        wording, box = describe_public(self._lang, last), self._box
        self._theme.fill(self._painter, box(2, 22, 96, 19), "panel", 14)
        for side, total in enumerate(last.dice):
            die = box(3.2 + 9.3 * side, 24, 8.4, 15)
            self._theme.fill(self._painter, die, "text", die.height() / 6)
            self._write(
                die.adjusted(2, die.height() // 8, -2, -die.height() // 8), str(total), "on_colour", True, _CENTRED
            )
        left, wounds = 4.5 + 9.3 * len(last.dice), "    ".join(wording.details) or rolls_text(self._lang, last)
        self._write(box(left, 23.5 if wounds else 26.5, 96 - left, 10), wording.headline, "text", True)
        self._write(box(left, 33.5, 96 - left, 6), wounds, category_tone(wording.category), False)

    def _paint_roster(self, top: float) -> None:
        """Player characters first. In a great crowd the fallen give up their place, and then the last in order."""
        everyone = sorted(self._view.combatants, key=lambda each: not each.player)
        if len(everyone) > _MOST_SHOWN:
            everyone = [each for each in everyone if each.player or each.state != "out"]
        shown = everyone if len(everyone) <= _MOST_SHOWN else everyone[: _MOST_SHOWN - 1]
        columns = min(max(math.ceil(math.sqrt(len(shown))), 2), 6)
        width, height = 97 / columns, min((99.5 - top) / max(math.ceil(len(shown) / columns), 1), 20)
        for place in range(min(len(everyone), _MOST_SHOWN)):
            card = self._box(2 + place % columns * width, top + place // columns * height, width - 1, height - 1.3)
            if place < len(shown):
                self._paint_card(card, shown[place])
            else:
                self._write(card, f"+{len(everyone) - len(shown)}", "muted", True, _CENTRED)

    def _paint_card(self, card: QRect, each: PublicCombatant) -> None:
        role = "active" if each == self._view.active else "reactive" if each == self._view.reactive else ""
        self._theme.fill(
            self._painter, card, "panel" if each.state == "out" else "selection" if each.player else "card", 10, role
        )
        lines = [(each.name, role or ("text" if each.status == "fighting" and not each.in_host else "muted"), 4)]
        lines.append((public_health(self._lang, each), _STATE_TONES[each.state], 3))
        for of_the_book in (True, False):
            if gauges := [
                level_text(self._lang, n, short=True) for n in each.gauges if (n.key in BOOK_GAUGES) == of_the_book
            ]:
                lines.append((dotted(*gauges), "text", 3))
        if each.conditions:
            lines.append((dotted(*public_conditions(self._lang, each)), "warning", 3))
        inner = card.adjusted(card.height() // 8, card.height() // 16, -card.height() // 10, -card.height() // 16)
        side = min(card.height() * 3 // 4, card.width() // 4)
        self._paint_face(QRect(inner.left(), card.center().y() - side // 2 + 1, side, side), each)
        inner.setLeft(inner.left() + side + card.height() // 8)
        shares = sum(share for *_, share in lines)
        unit = inner.height() / max(shares, 8)
        top = inner.top() + round((inner.height() - unit * shares) / 2)
        for text, tone, share in lines:
            self._write(QRect(inner.left(), top, inner.width(), round(unit * share)), text, tone, share == 4)
            top += round(unit * share)
