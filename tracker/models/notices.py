"""Things that the GM must know without being stopped. They outlive the workspace, and are worded when shown."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple, get_args

from PySide6.QtCore import QObject, Signal

from tracker.text.language import Language, phrase

Text = Callable[[Language], str]
Remedy = str | tuple[str, str | Callable[[], object]]
"""A button: the name of an action; or a `phrase`, with the name of an action or with a function that uses no widget."""
Look = Literal["advice", "notice", "alarm"]
"""From the least pressing to the most."""


class Notice(NamedTuple):
    text: Text
    remedies: Sequence[Remedy]
    look: Look


class NoticeBoard(QObject):
    """A topic has one notice at most."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.posted: dict[str, Notice] = {}
        self.shown = ""
        self.destroyed.connect(self.posted.clear)  # A dead view lingers in cycles, and must not keep a campaign.

    def post(self, topic: str, text: Text, remedies: Sequence[Remedy] = (), look: Look = "notice") -> None:
        """For what stays true until it is withdrawn. Posted again, it keeps its turn."""
        known, self.posted[topic] = topic in self.posted, Notice(text, remedies, look)
        self._show(self.shown if known else self.by_urgency()[0])

    def post_once(self, topic: str, text: Text, remedies: Sequence[Remedy] = (), look: Look = "notice") -> None:
        """For what has just happened, with a button that takes it away."""
        self.posted.pop(topic, None)
        self.post(topic, text, [*remedies, (phrase("Close"), partial(self.withdraw, topic))], look)

    def withdraw(self, topic: str) -> None:
        if self.posted.pop(topic, None):
            self._show(next(iter(self.by_urgency()), ""))

    def by_urgency(self) -> list[str]:
        """Among equals, the latest first."""
        return sorted(self.posted, key=lambda topic: get_args(Look).index(self.posted[topic].look))[::-1]

    def show_next(self) -> None:
        topics = self.by_urgency()
        self._show(topics[(topics.index(self.shown) + 1) % len(topics)])

    def _show(self, topic: str) -> None:
        self.shown = topic
        self.changed.emit()
