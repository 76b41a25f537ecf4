"""The rows that a sheet's lists are made of, and their fields."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QSizePolicy, QWidget

from tracker.characters.vocabulary import Words
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import CompletingField
from tracker.widgets.parts.layouts import column, row

Choices = list[tuple[str, str | None]]


class WordField(CompletingField):
    """Completes from the first of `sources` that has a word for it."""

    def __init__(self, name: str, text: str, hint: str, *sources: Callable[[], Words]) -> None:
        super().__init__(name, self._completions, text, hint)
        self._sources = sources

    def _completions(self) -> list[str]:
        return [word for source in self._sources for word in source().completing(self.text())]


class LiveChoice(QComboBox):
    """Its choices come from other fields of the sheet, so they are read again whenever it is reached.

    A choice with the same `key` as its value stands for that value, which keeps its spelling.
    """

    def __init__(
        self, name: str, choices: Callable[[], Choices], value: str | None, key: Callable[[str], str] = str
    ) -> None:
        super().__init__()
        self._choices, self._key, self._automatic = choices, key, ""
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.choose(value)

    def choose(self, value: str | None) -> None:
        choices = [
            (label, value if value and each and self._key(each) == self._key(value) else each)
            for label, each in self._choices()
        ]
        if value not in [each for _, each in choices]:
            choices.append((str(value), value))
        self._values = [each for _, each in choices]
        self.clear()
        self.addItems([self._automatic if each is None and self._automatic else label for label, each in choices])
        self.setCurrentIndex(self._values.index(value))

    def name_automatic(self, chosen: str) -> None:
        """Says what leaving it to the tracker comes to."""
        if chosen != self._automatic:
            self._automatic = chosen
            self.choose(self.value())

    def value(self) -> str | None:
        return self._values[self.currentIndex()]

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.choose(self.value())
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self.choose(self.value())
        super().showPopup()


class _Row(QFrame):
    """Without a name it is a single stop for Tab. Its cross is for the mouse: emptying a row does as much."""

    named = Signal()

    def __init__(
        self,
        style: Style,
        name: QLineEdit,
        others: Sequence[QWidget],
        widths: Iterable[int],
        remove: Callable[[], object],
        below: Sequence[QWidget],
    ) -> None:
        super().__init__()
        self.name, self._others = name, others
        self.cross = Button("", remove, small=True).named(style.lang.tr("Remove"))
        self.cross.setIcon(style.theme.icon("close", "muted"))
        self.cross.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        policy = self.cross.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.cross.setSizePolicy(policy)
        fields = row(*zip((name, *others), widths, strict=True), self.cross, spacing=4)
        self.setLayout(column(fields, *below, spacing=4))
        name.textChanged.connect(self._follow_name)
        self._follow_name()

    def _follow_name(self) -> None:
        for field in self._others:
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self.name.text() else Qt.FocusPolicy.ClickFocus)
        if self.name.text():
            self.named.emit()


class RowList(QWidget):
    """Rows that each start with a name. If it is `endless`, naming the last one brings another."""

    grew = Signal()
    endless = True

    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style, self._lang = style, style.lang
        self._rows: list[_Row] = []
        self._column = column(spacing=4)

    def add(self) -> QWidget:
        """An empty row, and its first field."""
        raise NotImplementedError

    def _append(
        self,
        name: QLineEdit,
        others: Sequence[QWidget],
        widths: Iterable[int],
        forget: Callable[[], object],
        *below: QWidget,
    ) -> None:
        def remove() -> None:
            forget()
            self._rows.remove(line)
            line.hide()
            line.deleteLater()
            self._removed()

        if self._rows:
            self._rows[-1].cross.show()
        line = _Row(self._style, name, others, widths, remove, below)
        if self.endless:
            line.cross.hide()
            line.named.connect(self._keep_one_empty)
        self._rows.append(line)
        self._column.addWidget(line)
        line.show()  # A layout would only show it later, and a quick Tab would miss it.
        self.grew.emit()

    def _removed(self) -> None:
        self._rows[-1].name.setFocus()

    def _keep_one_empty(self) -> None:
        if self._rows[-1].name.text():
            self.add()
