"""Ties named fields to a draft: they start from it, and it follows them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from tracker.models.view_state import Draft, Typed


def bind(draft: Draft, owner: QWidget, fields: Mapping[str, QWidget], as_edits: bool = False) -> None:
    """`as_edits` signals each text as the GM's own, in the order of `fields`, so that what depends on it follows."""

    def record(name: str, field: QWidget, *_: object) -> None:
        if owner.isVisible():  # On its way out, a field loses its focus and so its selection.
            draft[name] = _value(field)

    for name, field in fields.items():
        if name in draft and draft[name] != _value(field):
            _fill(field, draft[name], as_edits)
    for name, field in fields.items():
        follow = partial(record, name, field)
        if isinstance(field, QLineEdit | QPlainTextEdit):
            for signal in (field.textChanged, field.cursorPositionChanged, field.selectionChanged):
                signal.connect(follow)
        elif isinstance(field, QComboBox):
            field.currentIndexChanged.connect(follow)
        elif isinstance(field, QCheckBox):
            field.toggled.connect(follow)


def _value(field: QWidget) -> object:
    if isinstance(field, QLineEdit):
        cursor = field.cursorPosition()
        anchor = field.selectionStart() + field.selectionEnd() - cursor if field.hasSelectedText() else cursor
        return Typed(field.text(), anchor, cursor)
    if isinstance(field, QPlainTextEdit):
        return Typed(field.toPlainText(), field.textCursor().anchor(), field.textCursor().position())
    return field.currentData() if isinstance(field, QComboBox) else field.property("checked")


def _fill(field: QWidget, value: Any, as_edits: bool) -> None:
    if isinstance(field, QLineEdit):
        field.setText(value.text)
        field.setSelection(value.anchor, value.cursor - value.anchor)
        if as_edits:
            field.textEdited.emit(value.text)
    elif isinstance(field, QPlainTextEdit):
        field.setPlainText(value.text)
        cursor = field.textCursor()
        cursor.setPosition(value.anchor)
        cursor.setPosition(value.cursor, QTextCursor.MoveMode.KeepAnchor)
        field.setTextCursor(cursor)
    elif isinstance(field, QComboBox):
        field.setCurrentIndex(field.findData(value))
        field.activated.emit(field.currentIndex())
    elif isinstance(field, QCheckBox):
        field.click()
