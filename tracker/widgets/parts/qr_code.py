"""Painting a QR code."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter


@lru_cache(maxsize=2)
def _modules(text: str) -> tuple[bytes, ...]:
    import segno

    return tuple(bytes(0 if dark else 255 for dark in line) for line in segno.make_qr(text).matrix_iter(border=4))


def paint_qr_code(painter: QPainter, box: QRect, text: str) -> None:
    """Black on white in either theme, and a whole number of pixels a module: cameras need both."""
    lines = _modules(text)
    count, pixels = len(lines), b"".join(lines)
    target = QRect(0, 0, *[max(box.width() // count, 1) * count] * 2)
    target.moveCenter(box.center())
    painter.fillRect(box, Qt.GlobalColor.white)
    painter.drawImage(target, QImage(pixels, count, count, count, QImage.Format.Format_Grayscale8))
