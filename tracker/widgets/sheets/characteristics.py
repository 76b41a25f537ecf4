"""The ten characteristics, typed as one run of digits."""

import re
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QGridLayout

from tracker.characters.sheet import Sheet
from tracker.rules.dice import UNSHIFTED_AZERTY
from tracker.rules.traits import CHARACTERISTICS, MENTAL, PHYSICAL
from tracker.text.terms import trait_name
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import NumberField
from tracker.widgets.parts.labels import Label

_WHOLE = re.compile(r"[02-9]|[+-]?[0-9]{2}")
"""A 1 may begin a 12, and a sign any larger figure: both wait for the next key."""


class CharacteristicField(NumberField):
    """Moves on by itself to an empty neighbour, so that editing one figure never overwrites the next."""

    def __init__(self, style: Style, code: str, value: int | None) -> None:
        super().__init__(style, code, value)
        self.following: CharacteristicField | None = None
        self._moved_from: CharacteristicField | None = None
        """Until the first key here. A Tab then is only habit, and Backspace is about the figure before."""
        self._unshifted = False
        """The figure before came from the AZERTY row, where the key of the minus sign is 6."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, moved_from = event.text(), None if self.text() else self._moved_from
        if text:
            self._moved_from = None
        if moved_from is not None and event.key() == Qt.Key.Key_Backspace:
            moved_from.setFocus()
            moved_from.end(False)
            return
        if moved_from is not None and text == " ":
            return
        if text == "-" and self._unshifted:
            self.insert("6")
        else:
            super().keyPressEvent(event)
        digit, following = text.translate(UNSHIFTED_AZERTY), self.following
        if digit.isdigit() and following is not None and not following.text() and _WHOLE.fullmatch(self.text()):
            following.setFocus(Qt.FocusReason.TabFocusReason)
            following._moved_from, following._unshifted = self, digit != text

    def focusNextPrevChild(self, forward: bool) -> bool:
        if forward and self._moved_from is not None and not self.text():
            self._moved_from = None
            return True
        return super().focusNextPrevChild(forward)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self._moved_from, self._unshifted = None, False
        super().focusOutEvent(event)


def characteristic_fields(style: Style, sheet: Sheet) -> dict[str, CharacteristicField]:
    fields = {code: CharacteristicField(style, code, sheet.characteristics.get(code)) for code in CHARACTERISTICS}
    for field, following in pairwise(fields.values()):
        field.following = following
    return fields


def in_pairs(style: Style, fields: dict[str, CharacteristicField]) -> QGridLayout:
    """As in the book: mental on the left, physical on the right."""
    grid = QGridLayout()
    grid.setColumnMinimumWidth(2, 8)
    for place, codes in enumerate((MENTAL, PHYSICAL)):
        for line, code in enumerate(codes):
            grid.addWidget(Label(style.theme, trait_name(style.lang, code)), line, place * 3)
            grid.addWidget(fields[code], line, place * 3 + 1)
    return grid
