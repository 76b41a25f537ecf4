"""What the fields of a widget hold, to be put into another that was built the same way."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QRadioButton, QWidget

_Switch = QCheckBox | QRadioButton


def controls(holder: QWidget) -> list[QWidget]:
    """All that can take the focus, in the order in which it was added. Popups and dialogs are left out."""
    return [
        each
        for each in holder.findChildren(QWidget)
        if each.focusPolicy() != Qt.FocusPolicy.NoFocus and each.window() is holder.window()
    ]


def copy_line(old: QLineEdit, new: QLineEdit) -> None:
    """With its cursor and selection, so that the next key does what it would have done."""
    new.setText(old.text())
    cursor = old.cursorPosition()
    anchor = old.selectionStart() + old.selectionEnd() - cursor if old.hasSelectedText() else cursor
    new.setSelection(anchor, cursor - anchor)


def copy_value(old: QWidget, new: QWidget) -> None:
    """A change is signalled as the GM's own would be, so that previews follow."""
    if isinstance(old, QLineEdit) and isinstance(new, QLineEdit):
        changed = old.text() != new.text()
        copy_line(old, new)
        if changed:
            new.textEdited.emit(new.text())
    elif isinstance(old, QPlainTextEdit) and isinstance(new, QPlainTextEdit):
        new.setPlainText(old.toPlainText())
        cursor = new.textCursor()
        cursor.setPosition(old.textCursor().anchor())
        cursor.setPosition(old.textCursor().position(), QTextCursor.MoveMode.KeepAnchor)
        new.setTextCursor(cursor)
    elif isinstance(old, QComboBox) and isinstance(new, QComboBox):
        if old.currentIndex() != new.currentIndex():
            new.setCurrentIndex(old.currentIndex())
            new.activated.emit(new.currentIndex())
    elif isinstance(old, _Switch) and isinstance(new, _Switch) and old.isChecked() != new.isChecked():
        new.click()
