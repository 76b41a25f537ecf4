"""The language and theme in force: the GM's choice, or else the system's."""

import sys

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtWidgets import QApplication

from tracker.models.preferences import Preferences
from tracker.text.language import LANGUAGES, Language, system_language
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.theme import DARK, LIGHT, Theme

_CHOICES = {"language": tuple(LANGUAGES), "theme": ("dark", "light")}


def _desktop_language() -> str:
    if sys.platform == "linux":
        return system_language()
    return next((name[:2] for name in QLocale.system().uiLanguages() if name[:2] in LANGUAGES), "en")


class Appearance:
    def __init__(self, application: QApplication, preferences: Preferences, language: str | None = None) -> None:
        """`language` holds until the GM picks one in the menu, and is not remembered."""
        self._application, self.preferences, self._language = application, preferences, language
        self._translator = application.property("translator") or QTranslator(application)
        application.setProperty("translator", self._translator)  # `findChild` would load QStyle, which is slow.
        self.style = self.apply()

    def choice(self, setting: str) -> str:
        """Empty for the system's."""
        chosen = (self._language if setting == "language" else None) or self.preferences.text(setting)
        return chosen if chosen in _CHOICES[setting] else ""

    def choose(self, setting: str, value: str) -> None:
        self._language = None if setting == "language" else self._language
        self.preferences.set(setting, value)

    def apply(self) -> Style:
        lang = Language(self.choice("language") or _desktop_language())
        self._application.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if lang.code != "en" and self._translator.load(f"qtbase_{lang.code}", folder):
            self._application.installTranslator(self._translator)
        # Where the system says nothing, dark suits a dim room.
        system = "light" if self._application.styleHints().colorScheme() == Qt.ColorScheme.Light else "dark"
        theme = Theme(LIGHT if (self.choice("theme") or system) == "light" else DARK, self.preferences.zoom)
        theme.install(self._application)
        self.style = Style(lang, theme, self.preferences)
        return self.style
