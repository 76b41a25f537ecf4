"""The window's actions, made from `menus.MENUS`, with the keys that the GM has chosen."""

from collections import Counter
from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from tracker.base.refusal import Refusal
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.menus import MENUS, Item, Menu

_REPEATING = ("undo", "redo", "move_up", "move_down")
_ROLES = {
    "quit": QAction.MenuRole.QuitRole,
    "about": QAction.MenuRole.AboutRole,
    **dict.fromkeys(("cut", "copy", "paste", "select_all"), QAction.MenuRole.TextHeuristicRole),
}
"""For macOS, where the last four reach the system's dialogs. Left to guess, Qt takes « Quitter l’hôte » for Quit."""
_SECOND_KEYS = {
    "redo": "Ctrl+Y", "zoom_in": "Ctrl+=", "zoom_reset": "Ctrl+À",
    "roll": "Shift+R", "swap": "Shift+X", "simultaneous": "Shift+S",
    "next_round": "Shift+N", "play_round": "Shift+P",
    "test": "Shift+T", "again": "Shift+A", "extended": "Shift+E", "wait": "Shift+W",
}  # fmt: skip
"""The letters work with Shift too, since an AZERTY typist holds it for the digits."""
_FOR_THE_DICE = {
    *"0123456789+&É\"'(-È_ÇÀ§!=", "Return", "Enter", "Tab", "Backspace", "Del", "Esc", "Space",
    "Up", "Down", "Left", "Right", "Ctrl+A", "Ctrl+C", "Ctrl+V",
}  # fmt: skip


def _is_reserved(key: QKeySequence) -> bool:
    return key.toString().removeprefix("Num+").removeprefix("Shift+") in _FOR_THE_DICE


def _is_usable(text: str) -> bool:
    """Empty is a key that the GM has unbound."""
    key = QKeySequence(text)
    return not text or (key.count() == 1 and bool(key.toString().strip()) and not _is_reserved(key))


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
        self._set_keys()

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
        if _is_reserved(wanted):
            raise Refusal("key_reserved", key=shown)
        for other, action in self._actions.items():
            if other != name and not wanted.isEmpty() and wanted in action.shortcuts():
                raise Refusal("key_taken", key=shown, name=self.label(other))
        self._context.style.preferences.set(f"keys/{name}", None if key is None else key.toString())
        self._set_keys()
        self.keys_changed.emit()

    def reset_keys(self) -> None:
        self._context.style.preferences.set("keys", None)
        self._set_keys()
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
                action.setMenuRole(_ROLES.get(item.name, QAction.MenuRole.NoRole))
                action.setCheckable(item.checkable)
                action.setAutoRepeat(item.name in _REPEATING)
                action.triggered.connect(self._run)
                menu.addAction(action)

    def _set_keys(self) -> None:
        """A chosen key that is unusable, or that another action has too, gives way to the usual one."""
        stored = self._context.style.preferences.text
        chosen = {
            name: key
            for name, item in self.items.items()
            if (key := stored(f"keys/{name}", item.key)) != item.key and _is_usable(key)
        }
        while True:  # A usual key that comes back can clash in its turn.
            keys = {name: self._keys(name, chosen.get(name)) for name in self.items}
            uses = Counter(key.toString() for each in keys.values() for key in each)
            clashing = [name for name in chosen if any(uses[key.toString()] > 1 for key in keys[name])]
            if not clashing:
                break
            for name in clashing:
                del chosen[name]
        for name, each in keys.items():
            self[name].setShortcuts(each)

    def _keys(self, name: str, chosen: str | None) -> list[QKeySequence]:
        texts = (self.items[name].key, _SECOND_KEYS.get(name, "")) if chosen is None else (chosen,)
        return [QKeySequence(text) for text in texts if text]

    def _run(self) -> None:
        self._context.session.attempt(self._handlers[self.sender().objectName()])
