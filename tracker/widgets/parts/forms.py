"""Small forms that open inside a panel, since play is never interrupted by a dialog."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Context, Style
from tracker.widgets.parts.fields import ENTER, Complaint
from tracker.widgets.parts.labels import Label, Line
from tracker.widgets.parts.layouts import column, row
from tracker.widgets.parts.typed import controls, copy_value


def captioned(style: Style, caption: str, field: QWidget) -> QLayout:
    return column(Label(style.theme, caption, 12, tone="muted"), field, spacing=2)


class InlineForm(QFrame):
    """Enter does it, Escape leaves it, and a refusal keeps what was typed."""

    closed = Signal()

    def __init__(self, style: Style, title: str, verb: str, fields: QLayout, submit: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("form")
        self.setAccessibleName(title)
        self._submit = submit
        self.complaint = Complaint(style)
        buttons = row(None, Button(style.lang.tr("Cancel"), self.closed.emit), Button(verb, self.submit, primary=True))
        self.setLayout(column(Line(style.theme, title, 14, bold=True), fields, self.complaint, buttons, margin=10))

    def submit(self) -> None:
        if self.complaint.guard(self._submit):
            self.closed.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.text().isalpha():
            event.accept()  # A stray N on a button of the form must not start a round.
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if not event.isAutoRepeat():
                self.submit()
        elif event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        else:
            super().keyPressEvent(event)


class FormSlot(QWidget):
    """Holds one form at a time."""

    vacated = Signal()
    occupied = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.form: InlineForm | None = None
        self.drafts: dict[Hashable, str] = {}
        """Texts that were neither saved nor cancelled, by what they are about."""
        self._reopen: Callable[[Context, FormSlot], object] | None = None
        self._box = column()
        self.setLayout(self._box)
        self.hide()

    def open(self, form: InlineForm, first: QWidget, reopen: Callable[[Context, "FormSlot"], object]) -> None:
        """`reopen` opens the same form, with the same fields, in another language or theme."""
        self.vacate()
        self.form, self._reopen = form, reopen
        self._box.addWidget(form)
        form.closed.connect(self.vacate)
        self.occupied.emit()
        self.show()
        form.show()
        first.setFocus(Qt.FocusReason.TabFocusReason)

    def take_over(self, old: "FormSlot", context: Context) -> list[tuple[QWidget, QWidget]]:
        """Open the form of `old` here, as it stands. Returns each of its controls with the new one."""
        if old.form is None or old._reopen is None:
            return []
        old._reopen(context, self)
        assert self.form is not None
        pairs = list(zip(controls(old.form), controls(self.form), strict=True))
        for pair in pairs:
            copy_value(*pair)
        return pairs

    def vacate(self) -> None:
        if self.form is not None:
            form, self.form = self.form, None
            self.hide()
            self._box.removeWidget(form)
            form.hide()
            form.deleteLater()
            self.vacated.emit()
