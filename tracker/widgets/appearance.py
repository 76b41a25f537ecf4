"""The language and theme in force: the GM's choice, or else the system's."""

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTranslator
from PySide6.QtWidgets import QApplication

from tracker.models.preferences import Preferences
from tracker.text.language import LANGUAGES, Language
from tracker.widgets.context import Style
from tracker.widgets.theme import DARK, LIGHT, Theme


class Appearance(QObject):
    def __init__(self, application: QApplication, preferences: Preferences, language: str | None = None) -> None:
        """`language` holds until the GM picks one in the menu, and is not remembered."""
        super().__init__()
        self._application, self.preferences, self._language = application, preferences, language
        self._translator = QTranslator(self)
        self.style = self.apply()

    def choice(self, setting: str) -> str:
        """Empty for the system's."""
        return (self._language if setting == "language" else None) or self.preferences.text(setting)

    def choose(self, setting: str, value: str) -> None:
        self._language = None if setting == "language" else self._language
        self.preferences.set(setting, value)

    def apply(self) -> Style:
        spoken = [self.choice("language"), *(name[:2] for name in QLocale.system().uiLanguages()), "en"]
        lang = Language(next(code for code in spoken if code in LANGUAGES))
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

    def dress(self) -> None:
        self.style.theme.dress(self._application)
