"""Painting the players' screen. Sizes are shares of the window, so that it reads from across the room."""

import math
import textwrap
from collections.abc import Mapping

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from tracker.encounter.log.public import PublicCombatant
from tracker.encounter.log.public_view import WAITING, PublicView
from tracker.encounter.log.told import PartyRoll, PartyTest, Standing, Telling
from tracker.rules.traits import BOOK_GAUGES
from tracker.text.encounters import ending_text
from tracker.text.entries import describe_public
from tracker.text.gauges import level_text
from tracker.text.language import Language, dotted
from tracker.text.party import roll_result
from tracker.text.public import public_conditions, public_health, rolls_text, side_names, standing_words
from tracker.text.purposes import test_title
from tracker.text.terms import PURPOSES
from tracker.widgets.parts.faces import paint_face
from tracker.widgets.parts.lead_bar import paint_lead_bar
from tracker.widgets.parts.qr_code import paint_qr_code
from tracker.widgets.parts.theme import Theme, category_tone
from tracker.widgets.players.paragraph import fitted

_STATE_TONES = {"unhurt": "good", "hurt": "text", "badly_hurt": "warning", "near_collapse": "danger", "out": "muted"}
_CENTRED, _LEFT, _RIGHT = Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_MOST_SHOWN = 30
_MOST_TESTS = 3
_MOST_ROLLS = 8
_TEXT_SIZES = (5.5, 4.8, 4.2, 3.6, 3.1, 2.7)
"""In hundredths of the window's height, down to what still reads from afar."""


def _abreast(count: int) -> list[tuple[float, float]]:
    """The left and the width of each of a centred row of cards."""
    step = min(94 / max(count, 1), 24)
    return [(50.5 + (place - count / 2) * step, step - 1) for place in range(count)]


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
        top, tests = self._paint_heading(), view.tests[-_MOST_TESTS:]
        if view.text and not (view.active and view.last):
            top += self._paint_text(top, 24 if view.last or tests else 44) + 2
        if view.last is not None:
            top += self._paint_result(top, view.last) + 2
        for place, test in enumerate(tests):
            self._paint_test(2 + place * 97 / len(tests), top, 97 / len(tests) - 1, test)
        self._paint_roster(top + 15.5 if tests else top)

    def _paint_heading(self) -> float:
        """The round, and who is up next or else the ending. Returns where the rest may start."""
        lang, view, box = self._lang, self._view, self._box
        ending = "" if view.ending is None else ending_text(lang, view.ending)
        captions = ["" if view.scene else lang.tr("Round {number}", number=view.round)]
        if view.party:
            test = lang.tr("Party test")
            captions += [
                lang.tr("{test} against {name}", test=test, name=view.reactive.name) if view.reactive else test
            ]
            self._paint_party()
        elif view.active:
            captions += [lang.tr(PURPOSES[view.purpose]) if view.scene else lang.tr("up next")]
            self._paint_pair(view.active, view.reactive)
        elif view.scene:
            if ending:
                self._write(box(2, 2, 96, 11), ending, "text", True, _CENTRED)
            return 15 if ending else 3
        self._write(box(2, 1, 96, 7), dotted(*captions), "muted", True, _CENTRED)
        return 22

    def _paint_pair(self, active: PublicCombatant, reactive: PublicCombatant | None) -> None:
        box = self._box
        if reactive is None:
            self._write(box(2, 8, 96, 12), active.name, "active", True, _CENTRED)
            return
        left, right = box(2, 8, 42, 12), box(56, 8, 42, 12)
        side, gap = left.height(), left.height() // 5
        self._paint_face(QRect(left.right() - side, left.top(), side, side), active)
        self._paint_face(QRect(right.left(), right.top(), side, side), reactive)
        self._write(left.adjusted(0, 0, -side - gap, 0), active.name, "active", True, _RIGHT)
        self._write(box(45, 11.5, 10, 6), self._lang.tr("against"), "muted", False, _CENTRED)
        self._write(right.adjusted(side + gap, 0, 0, 0), reactive.name, "reactive", True)

    def _paint_party(self) -> None:
        """Of a large party, only whoever's dice are wanted."""
        view = self._view
        shown = [each for each in view.party if len(view.party) <= _MOST_ROLLS or each == view.active]
        for each, (left, width) in zip(shown, _abreast(len(shown)), strict=True):
            card, wanted = self._box(left, 9, width, 11), each == view.active
            self._theme.fill(self._painter, card, "panel", 10, "active" if wanted else "")
            name = self._box(left + 0.7, 11, width - 1.4, 7)
            self._write(name, each.name, "active" if wanted else "muted", wanted, _CENTRED)

    def _paint_text(self, top: float, most: float) -> float:
        """Returns the height that it takes."""
        room, unit = self._box(5, top + 2, 90, most - 4), self._size.height() / 100
        paragraph = fitted(self._view.text, self._theme.font(), room, [round(each * unit) for each in _TEXT_SIZES])
        taken = paragraph.height(room) / unit + 4
        self._theme.fill(self._painter, self._box(2, top, 96, taken), "panel", 14)
        self._painter.setPen(self._theme.colour("text"))
        paragraph.paint(self._painter, room)
        return taken

    def _paint_face(self, box: QRect, each: PublicCombatant) -> None:
        faded = each.status != "fighting" or each.in_host
        paint_face(self._painter, box, self._theme, each.face, self._portraits, faded)

    def _paint_test(self, left: float, top: float, width: float, test: Standing) -> None:
        lang, box, inner = self._lang, self._box, width - 3
        self._theme.fill(self._painter, box(left, top, width, 14), "panel", 14)
        title = test_title(lang, test.label, test.skill)
        self._write(box(left + 1.5, top + 0.5, inner, 5), title, "text", True, _CENTRED)
        paint_lead_bar(self._painter, self._theme, box(left + 1.5, top + 6.2, inner, 2), test.lead / test.goal)
        names, third = [*side_names(lang, test), ""], inner / 3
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

    def _paint_result(self, top: float, last: Telling) -> float:
        """Returns the height that it takes."""
        wording, box = describe_public(self._lang, last), self._box
        details, tone = "    ".join(wording.details), category_tone(wording.category)
        if isinstance(last.what, PartyTest) and len(last.what.rolls) <= _MOST_ROLLS:
            height = 25 if details else 20
            self._theme.fill(self._painter, box(2, top, 96, height), "panel", 14)
            self._write(box(4, top + 0.5, 92, 8), wording.headline, "text", True, _CENTRED)
            for roll, place in zip(last.what.rolls, _abreast(len(last.what.rolls)), strict=True):
                self._paint_roll(box(place[0], top + 9.5, place[1], 9), roll)
            self._write(box(4, top + 19.3, 92, 5), details, tone, False, _CENTRED)
            return height
        self._theme.fill(self._painter, box(2, top, 96, 19), "panel", 14)
        for side, total in enumerate(last.dice):
            self._paint_die(box(3.2 + 9.3 * side, top + 2, 8.4, 15), total)
        left, details = 4.5 + 9.3 * len(last.dice), details or rolls_text(self._lang, last)
        self._write(box(left, top + (1.5 if details else 4.5), 96 - left, 10), wording.headline, "text", True)
        self._write(box(left, top + 11.5, 96 - left, 6), details, tone, False)
        return 19

    def _paint_die(self, die: QRect, total: int) -> None:
        self._theme.fill(self._painter, die, "text", die.height() / 6)
        self._write(die.adjusted(2, die.height() // 8, -2, -die.height() // 8), str(total), "on_colour", True, _CENTRED)

    def _paint_roll(self, room: QRect, roll: PartyRoll) -> None:
        side, half = min(room.height(), room.width() // 3), room.height() // 2
        self._paint_die(QRect(room.left(), room.center().y() - side // 2, side, side), roll.dice)
        words, passed = room.adjusted(side + side // 6, 0, 0, 0), roll.outcome == "active"
        self._write(words.adjusted(0, 0, 0, -half), roll.who.name, "text", True)
        self._write(words.adjusted(0, half, 0, 0), roll_result(self._lang, roll), "good" if passed else "muted", passed)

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
