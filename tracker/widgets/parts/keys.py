"""Keys that several widgets answer to."""

from PySide6.QtCore import Qt

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
"""The main one, and the keypad's."""
