"""The chart of health by round: a strip for each combatant, so that a crowd needs no legend."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.exports.tables import Chart, Series
from tracker.widgets.parts.theme import Theme, health_tone

STRIP = 30
_WIDEST_BAR = 44


def _plot(box: QRect, columns: int) -> QRectF:
    width = min(box.width() * 0.6, columns * _WIDEST_BAR)
    return QRectF(box.left() + box.width() * 0.27, box.top(), width, box.height())


def paint_series(painter: QPainter, theme: Theme, box: QRect, series: Series) -> None:
    plot = _plot(box, len(series.shares)).adjusted(0, 3, 0, -3)
    name = QRect(box.left(), box.top(), round(plot.left()) - box.left() - 8, box.height())
    theme.write(painter, name, series.name, font=theme.font(12), cut=Qt.TextElideMode.ElideMiddle)
    theme.write(
        painter, box.adjusted(round(plot.right()) - box.left() + 8, 0, 0, 0), series.last, "muted", theme.font(12)
    )
    step = plot.width() / len(series.shares)
    for place, share in enumerate(series.shares):
        if share is not None:
            bar = QRectF(plot.left() + place * step, plot.top(), step - min(step / 6, 3), plot.height())
            painter.fillRect(bar, theme.colour("button"))
            if share:
                bar.setTop(bar.bottom() - max(bar.height() * share, 1))
                painter.fillRect(bar, theme.colour(health_tone(share)))


def paint_axis(painter: QPainter, theme: Theme, box: QRect, labels: list[str]) -> None:
    plot = _plot(box, len(labels))
    for place, label in enumerate(labels):
        centre = round(plot.left() + (place + 0.5) * plot.width() / len(labels))
        theme.write(
            painter,
            QRect(centre - 40, box.top(), 80, box.height()),
            label,
            "muted",
            theme.font(11),
            Qt.AlignmentFlag.AlignHCenter,
        )


class HealthChart(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.chart = Chart("", [], [])

    def display(self, chart: Chart) -> None:
        self.chart = chart
        self.setAccessibleName(chart.title)
        self.setFixedHeight((len(chart.series) + 1) * self._theme.px(STRIP))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRect(0, 0, self.width() - 6, self._theme.px(STRIP))
        with QPainter(self) as painter:
            paint_axis(painter, self._theme, box, self.chart.labels)
            for series in self.chart.series:
                box.translate(0, box.height())
                if box.intersects(event.rect()):
                    paint_series(painter, self._theme, box, series)
