"""How far some long work has got."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from tracker.models.job import Worker
from tracker.models.slicer import Slicer
from tracker.text.language import Language
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.layouts import row


class ProgressRow(QWidget):
    """A progress bar and a Stop button, which show only while there is work."""

    def __init__(self, lang: Language, parent: QWidget, work: Worker | Slicer, stop: Callable[[], object]) -> None:
        super().__init__(parent)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(lang.tr("Progress"))
        self.stop = Button(lang.tr("Stop"), stop, small=True)
        self.setLayout(row((self.bar, 1), self.stop))
        self.hide()
        work.advanced.connect(self.bar.setValue)
        work.busy_changed.connect(self.setVisible)
