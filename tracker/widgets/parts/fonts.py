"""The font that ships with the program, so that it looks the same everywhere."""

from PySide6.QtGui import QFont, QFontDatabase

from tracker.locations import readable, resource

FAMILY = "Inter"
_FILES = ("Inter-Regular.ttf", "Inter-SemiBold.ttf")


def application_font() -> QFont:
    """For words. The system's fonts supply the scripts that it lacks."""
    if FAMILY not in QFontDatabase.applicationFontFamilies(0):
        for name in _FILES:
            QFontDatabase.addApplicationFont(readable(str(resource("fonts", name))))
    return QFont(FAMILY)


def tabular(font: QFont) -> QFont:
    """With digits of one width. Not for words: Inter then widens the hyphen too, as in "Jean - Michel"."""
    figures = QFont(font)
    figures.setFeature(QFont.Tag("tnum"), 1)
    return figures


def suited_to(text: str, font: QFont) -> QFont:
    """Figures that stand alone are tabular, so that they line up in columns and keep still when they change."""
    return font if any(map(str.isalpha, text)) else tabular(font)
