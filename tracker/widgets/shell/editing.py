"""Cut, Copy, Paste and Select all, for whatever has the focus."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QApplication

from tracker.models.portraits import offered_by
from tracker.widgets.parts.actions import Actions


def bind_editing(actions: Actions) -> None:
    actions.bind({"cut": partial(_call, "cut"), "copy": _copy, "select_all": partial(_call, "selectAll")})
    actions.bind({"paste": partial(_paste, actions)})


def _call(method: str) -> None:
    if known := getattr(QApplication.focusWidget(), method, None):
        known()


def _copy() -> None:
    if isinstance(view := QApplication.focusWidget(), QAbstractItemView) and view.currentIndex().isValid():
        QGuiApplication.clipboard().setText(str(view.currentIndex().data() or ""))
    else:
        _call("copy")


def _paste(actions: Actions) -> None:
    if offered_by(QGuiApplication.clipboard().mimeData()):
        actions["paste_portrait"].trigger()
    else:
        _call("paste")
