"""The window's actions, made from `menus.MENUS`, with the keys that the GM has chosen."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from tracker.base.refusal import Refusal
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.menus import MENUS, Item, Menu

_REPEATING = ("undo", "redo", "move_up", "move_down")
_SECOND_KEYS = {
    "redo": "Ctrl+Y", "zoom_in": "Ctrl+=", "zoom_reset": "Ctrl+À",
    "roll": "Shift+R", "swap": "Shift+X", "simultaneous": "Shift+S",
    "next_round": "Shift+N", "play_round": "Shift+P",
}  # fmt: skip
"""The letters work with Shift too, since an AZERTY typist holds it for the digits."""
_FOR_THE_DICE = {
    *"0123456789+&É\"'(-È_ÇÀ§!=", "Return", "Enter", "Tab", "Backspace", "Del", "Esc", "Space",
    "Up", "Down", "Left", "Right", "Ctrl+A", "Ctrl+C", "Ctrl+V",
}  # fmt: skip


class Actions(QObject):
    keys_changed = Signal()

    def __init__(self, context: Context, owner: QWidget) -> None:
        super().__init__(owner)
        self._context = context
        self._handlers: dict[str, Callable[[], object]] = {}
        self._actions: dict[str, QAction] = {}
        self.items: dict[str, Item] = {}
        self.places: dict[str, str] = {}
        """The title of the menu that each action is in."""
        self.menus: dict[str, QMenu] = {}
        self.bar = QMenuBar()
        for menu in MENUS:
            self._build(menu, self.bar)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def bind(self, handlers: Mapping[str, Callable[[], object]]) -> None:
        """A handler may raise a refusal: it is shown under the dice."""
        self._handlers.update(handlers)

    def label(self, name: str) -> str:
        return self._context.lang.tr(self.items[name].label)

    def full_label(self, name: str) -> str:
        """With its submenu's title, for where it is listed on its own."""
        within = name.startswith(("theme_", "language_"))
        return self._context.lang.labelled(self.places[name], self.label(name)) if within else self.label(name)

    def key(self, name: str) -> str:
        return self[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def rebind(self, name: str, key: QKeySequence | None) -> None:
        """An empty key unbinds, and None goes back to the usual one."""
        wanted = QKeySequence(self.items[name].key) if key is None else key
        shown = wanted.toString(QKeySequence.SequenceFormat.NativeText)
        if wanted.toString().removeprefix("Num+").removeprefix("Shift+") in _FOR_THE_DICE:
            raise Refusal("key_reserved", key=shown)
        for other, action in self._actions.items():
            if other != name and not wanted.isEmpty() and wanted in action.shortcuts():
                raise Refusal("key_taken", key=shown, name=self.label(other))
        self._context.style.preferences.set(f"keys/{name}", None if key is None else key.toString())
        self._set_keys(name)
        self.keys_changed.emit()

    def reset_keys(self) -> None:
        self._context.style.preferences.set("keys", None)
        for name in self.items:
            self._set_keys(name)
        self.keys_changed.emit()

    def pop_up(self, parent: QWidget, names: tuple[str, ...]) -> QMenu:
        """A context menu. An empty name is a separator."""
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in names:
            if name:
                menu.addAction(self[name])
            else:
                menu.addSeparator()
        return menu

    def _build(self, spec: Menu, parent: QMenu | QMenuBar) -> None:
        title = self._context.lang.tr(spec.label)
        menu = self.menus[spec.name] = parent.addMenu(title)
        for item in spec.items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, Menu):
                self._build(item, menu)
            else:
                self.items[item.name], self.places[item.name] = item, title.replace("&", "")
                action = self._actions[item.name] = QAction(self.label(item.name), self)
                action.setObjectName(item.name)
                action.setCheckable(item.checkable)
                action.setAutoRepeat(item.name in _REPEATING)
                action.triggered.connect(self._run)
                self._set_keys(item.name)
                menu.addAction(action)

    def _set_keys(self, name: str) -> None:
        usual = self.items[name].key
        key = self._context.style.preferences.text(f"keys/{name}", usual)
        keys = [key, _SECOND_KEYS.get(name, "") if key == usual else ""]
        self[name].setShortcuts([QKeySequence(each) for each in keys if each])

    def _run(self) -> None:
        self._context.session.attempt(self._handlers[self.sender().objectName()])
