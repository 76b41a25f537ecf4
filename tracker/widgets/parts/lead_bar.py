"""Who leads an extended test, as a marker on a bar."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from tracker.widgets.parts.theme import Theme


def paint_lead_bar(painter: QPainter, theme: Theme, bar: QRect, share: float, notches: int = 0) -> None:
    """`share` goes from -1 to 1. The first side's lead moves the marker left, in the active's colour."""
    radius, middle = bar.height() / 2, bar.left() + bar.width() / 2
    marker = middle - max(min(share, 1), -1) * (bar.width() / 2 - radius)
    theme.fill(painter, bar, "line", radius)
    lead = QRectF(min(marker, middle), bar.top(), abs(marker - middle), bar.height())
    tone = "active" if share > 0 else "reactive" if share < 0 else "muted"
    painter.fillRect(lead, theme.colour(tone))
    for notch in range(1 - notches, notches) if 0 < notches <= 12 else (0,):
        x = middle + notch / max(notches, 1) * (bar.width() / 2 - radius)
        painter.fillRect(QRectF(x - 1, bar.top(), 2, bar.height()), theme.colour("panel" if notch else "text"))
    size = bar.height() * 1.7
    theme.fill(painter, QRectF(marker - size / 2, bar.top() + radius - size / 2, size, size), tone, size / 2, "text")
