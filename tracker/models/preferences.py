"""What the GM has chosen for this computer, apart from any campaign."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from tracker.locations import path_from, readable

_RECENT = 8


class Preferences:
    def __init__(self, folder: Path) -> None:
        self._file = readable(str(folder / "preferences.ini"))

    def _open(self) -> QSettings:
        """For one use: a Qt object that is kept without a parent could be destroyed on any thread."""
        return QSettings(self._file, QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._open().value(key)
        return value if isinstance(value, str) else default

    def layout(self, key: str) -> QByteArray:
        value = self._open().value(f"layout/{key}")
        return value if isinstance(value, QByteArray) else QByteArray()

    def set(self, key: str, value: str | QByteArray | None) -> None:
        """Written at once, since a laptop can die at any moment. None goes back to the default."""
        settings = self._open()
        if value is None:
            settings.remove(key)
        else:
            settings.setValue(key, value)
        settings.sync()

    @property
    def zoom(self) -> int:
        """In per cent."""
        text = self.text("zoom")
        return min(max(int(text), 80), 200) if text.isdecimal() else 100

    @property
    def recent(self) -> list[Path]:
        return [path_from(text) for rank in range(_RECENT) if (text := self.text(f"recent/{rank}"))]

    def remember(self, campaign: Path) -> None:
        if self.recent[:1] != [campaign]:
            settings = self._open()
            for rank, path in enumerate(list(dict.fromkeys([campaign, *self.recent]))[:_RECENT]):
                settings.setValue(f"recent/{rank}", readable(str(path)))
            settings.sync()
