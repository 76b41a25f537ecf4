"""How many rounds a fight is likely to last."""

from itertools import accumulate

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.widgets.parts.theme import Theme

_MOST_BARS = 24


def reached_by(chances: list[float], share: float) -> int:
    """The place in `chances` by which that share of the fights that end have ended."""
    total = sum(chances)
    return next((place for place, so_far in enumerate(accumulate(chances)) if so_far >= total * share), 0)


class RoundsPicture(QWidget):
    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self._theme = theme
        self.bars: list[tuple[int, float]] = []
        self.setAccessibleName(name)
        self.setMinimumHeight(theme.px(100))

    def display(self, chances: list[float], first_round: int) -> None:
        """The rarest lengths are left off, and a wide spread is gathered into fewer bars."""
        start, end = max(reached_by(chances, 0.002) - 1, 0), reached_by(chances, 0.995) + 2
        step = -(-(end - start) // _MOST_BARS)
        bars = [(first_round + place, sum(chances[place : place + step])) for place in range(start, end, step)]
        self.bars = bars if any(chances) else []
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        theme, floor = self._theme, self.height() - self._theme.px(18)
        step, tallest = min(self.width() / len(self.bars), theme.px(60)), max(chance for _, chance in self.bars)
        with QPainter(self) as painter:
            for place, (number, chance) in enumerate(self.bars):
                height = max(round(floor * chance / tallest), 1)
                theme.fill(painter, QRect(round(place * step) + 1, floor - height, round(step) - 2, height), "muted", 2)
                if step >= theme.px(24) or place % 2 == 0:
                    label = QRect(round((place + 0.5) * step) - 20, floor, 40, theme.px(18))
                    theme.write(painter, label, str(number), "muted", theme.font(11), Qt.AlignmentFlag.AlignHCenter)
