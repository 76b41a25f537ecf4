"""Fields that take whatever is typed, and say what is wrong with it instead of swallowing keys."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QLineEdit

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.spelling import fold
from tracker.rules.dice import UNSHIFTED_AZERTY
from tracker.text.refusals import explain
from tracker.text.terms import field_name
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.labels import Label

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
"""The main one, and the keypad's."""
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class LineEdit(QLineEdit):
    """Leaves Undo and Redo to its window until something is typed in it. Qt's would swallow them."""

    def has_history(self) -> bool:
        return self.isUndoAvailable() or self.isRedoAvailable()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS)) and not self.has_history():
            event.ignore()
            return False
        return super().event(event)


def text_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    field = LineEdit(text)
    field.setAccessibleName(name)
    field.setPlaceholderText(hint)
    return field


def combo(name: str, items: Iterable[tuple[str, object]], current: object = None) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMaxVisibleItems(24)
    for label, value in items:
        box.addItem(label, value)
    box.setCurrentIndex(max(box.findData(current), 0))
    return box


class CompletingField(LineEdit):
    """Completes a name as it is typed, whatever its case and accents. Typing on, or Backspace, overrides it."""

    def __init__(self, name: str, words: Callable[[], Iterable[str]], text: str = "", hint: str = "") -> None:
        super().__init__(text)
        self._words = words
        self._typed = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typing = event.text().isprintable() and event.text() != ""
        completed = self.hasSelectedText() and 0 < self.selectionStart() == len(self._typed)
        if completed and (typing or event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)):
            self.setText(self._typed)  # As it was typed, not as the completion spelled it.
            if not typing:
                self.textEdited.emit(self._typed)
                return
        super().keyPressEvent(event)
        if typing and self.cursorPosition() == len(self.text()):
            self._typed = self.text()
            start = fold(self._typed) + (" " if self._typed.endswith(" ") else "")
            found = [word for word in self._words() if start.strip() and fold(word).startswith(start)]
            if found:
                self.setText(word := next((each for each in found if fold(each) == start), found[0]))
                self.setSelection(len(self._typed), len(word))
                self.textEdited.emit(word)


class NumberField(LineEdit):
    """A whole number. Up and Down step it."""

    def __init__(
        self, style: Style, field: str, value: int | None = None, low: int = -limits.STAT, high: int = limits.STAT
    ) -> None:
        super().__init__("" if value is None else str(value))
        self.field, self._low, self._high = field, low, high
        self.setAccessibleName(field_name(style.lang, field))
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFixedWidth(style.theme.px(58 if high > limits.STAT else 48))

    def value(self) -> int:
        """A refusal brings the focus here."""
        try:
            return limits.whole_number(self.field, self.text(), self._low, self._high)
        except Refusal:
            if not self.hasFocus():
                self.setFocus()
                self.selectAll()
            raise

    def optional(self) -> int | None:
        return self.value() if self.text().strip() else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text()
        if step := _STEPS.get(event.key()):
            with suppress(Refusal):
                self.setText(str(min(max((self.optional() or 0) + step, self._low), self._high)))
                self.textEdited.emit(self.text())
        elif text != "-" and text.translate(UNSHIFTED_AZERTY) != text:  # Unlike dice, these can be negative.
            self.insert(text.translate(UNSHIFTED_AZERTY))
        else:
            super().keyPressEvent(event)


class Complaint(Label):
    """Where a form says why it refuses. It takes no room while there is nothing to say."""

    def __init__(self, style: Style) -> None:
        super().__init__(style.theme, tone="danger", wrap=True)
        self._lang = style.lang
        self.hide()

    def complain(self, refusal: Refusal) -> None:
        self.say(explain(self._lang, refusal), "danger")
        self.show()

    def reassure(self, text: str) -> None:
        self.say(text, "good")
        self.show()

    def withdraw(self) -> None:
        self.say("")
        self.hide()

    def guard(self, action: Callable[[], object]) -> bool:
        """Whether `action` went through."""
        self.withdraw()
        try:
            action()
        except Refusal as refusal:
            self.complain(refusal)
            return False
        return True
