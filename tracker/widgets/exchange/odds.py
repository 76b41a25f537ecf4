"""The number to beat, and the picture of the 2D6."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.encounter.state.exchange import Participant
from tracker.forecasts.extended import forecast_setup
from tracker.rules.dice import WAYS
from tracker.rules.odds import odds
from tracker.rules.opposition import OUTCOMES, resolve, threshold
from tracker.text.language import dotted, signed
from tracker.text.scenes import test_forecast_text
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.labels import Line
from tracker.widgets.parts.layouts import column, row
from tracker.widgets.parts.theme import SIDE_TONES, Theme

_CENTRED = Qt.AlignmentFlag.AlignHCenter


class DicePicture(QWidget):
    """A bar for each total, as tall as it is likely, in the colour of whom it favours. A tie is hollow."""

    clicked = Signal(int)

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self._theme = theme
        self._tones: dict[int, str] = {}
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(theme.px(36))
        self.setMaximumHeight(theme.px(200))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def display(self, balances: Sequence[int], winning: str = "", losing: str = "") -> None:
        """With several balances, a total that beats only some of the targets has a colour of its own."""
        tones = {"active": winning, "reactive": losing, "tie": "tie"}
        shown = dict.fromkeys(WAYS, "line")
        for total in WAYS if balances else ():
            best, worst = (resolve(balance, total).outcome for balance in (max(balances), min(balances)))
            shown[total] = "muted" if best == "active" != worst else tones[best]
        if shown != self._tones:
            self._tones = shown
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(min(WAYS) + int(event.position().x() * len(WAYS) / self.width()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click was the roll: the second must not play the next pair's."""

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, step, floor = self._theme, self.width() / len(WAYS), self.height() - self._theme.px(16)
        with QPainter(self) as painter:
            for place, (total, tone) in enumerate(self._tones.items()):
                height = floor * WAYS[total] // 6
                bar = QRect(round(place * step) + 2, floor - height, round(step) - 4, height)
                tie = tone == "tie"
                theme.fill(painter, bar, "card" if tie else tone, 3, "text" if tie else "")
                label = QRect(bar.left() - 6, floor, round(step) + 8, self.height() - floor)
                theme.write(painter, label, str(total), "text" if tie else "muted", theme.font(12, tie), _CENTRED)


class Odds(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, theme = context, context.theme
        self.balance = Line(theme, size=14, tone="muted", centred=True)
        self.targets = [Line(theme, size=30, bold=True, centred=True) for _ in SIDE_TONES]
        self.pictures = [
            DicePicture(theme, context.lang.tr("The odds. Click a total to enter it as the dice.")) for _ in SIDE_TONES
        ]
        self.chances = [Line(theme, bold=True, tone="muted", centred=True) for _ in OUTCOMES]
        self.chances[0].setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.chances[3].setAlignment(Qt.AlignmentFlag.AlignRight)
        ends = row(*zip(self.chances, (5, 4, 4, 5), strict=True))
        targets, pictures = (row(*((each, 1) for each in pair), spacing=18) for pair in (self.targets, self.pictures))
        self.setLayout(column(None, self.balance, targets, None, (pictures, 7), ends, None, spacing=1, margin=(6, 0)))
        context.matchup.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        matchup, participants = self._context.matchup, self._context.matchup.participants()
        both = matchup.simultaneous and participants is not None
        for second in (self.targets[1], self.pictures[1], self.chances[2]):
            second.setVisible(both)
        if participants is None:
            self.targets[0].say(self._context.lang.tr("Who faces whom?"), "muted")
            self.pictures[0].display(())
            for line in (self.balance, *self.chances):
                line.say("")
        elif targets := matchup.area_balances():
            self._show_area([balance for _, balance in targets])
        else:
            self._show(participants, both)

    def _show_area(self, balances: list[int]) -> None:
        lang, name = self._context.lang, self._context.matchup.names()[0]
        low, high = (str(threshold(balance)).replace("-", "−") for balance in (max(balances), min(balances)))
        needed = low if low == high else lang.tr("{low} to {high}", low=low, high=high)
        self.balance.say(lang.tr("One roll, against each target’s own score"))
        self.targets[0].say(lang.tr("{name} must beat {threshold}", name=name, threshold=needed), "text")
        self.pictures[0].display(balances, "active", "reactive")
        anyone, everyone = (odds(balance)["active"] for balance in (max(balances), min(balances)))
        self.chances[0].say(lang.labelled(lang.tr("None"), lang.percent(1 - anyone)), "reactive")
        self.chances[1].say(lang.labelled(lang.tr("Some"), lang.percent(anyone - everyone)) if low != high else "")
        self.chances[3].say(lang.labelled(lang.tr("All"), lang.percent(everyone)), "active")

    def _show(self, participants: tuple[Participant, Participant], both: bool) -> None:
        lang, balance = self._context.lang, participants[0].score - participants[1].score
        session, setup = self._context.session, self._context.matchup.setup
        names = [name or lang.tr("Failure") for name in self._context.matchup.names()]
        extended = forecast_setup(setup, session.fight, session.rules)
        outlook = "" if extended is None else test_forecast_text(lang, names[0], extended)
        self.balance.say(dotted(lang.tr("Balance {balance}", balance=signed(balance)), outlook))
        for side, favour in enumerate((balance, -balance)[: 1 + both]):
            needed = str(threshold(favour)).replace("-", "−")
            if both:  # Each stands under its own card, so there is no need of the name, nor room for it.
                self.targets[side].say(lang.tr("Must beat {threshold}", threshold=needed), SIDE_TONES[side])
            else:
                self.targets[side].say(
                    lang.tr("{name} must beat {threshold}", name=names[side], threshold=needed), "text"
                )
            self.pictures[side].display([favour], SIDE_TONES[side], "line" if both else "reactive")
        chances = {outcome: lang.percent(chance) for outcome, chance in odds(balance, both).items()}
        # Each name sits under its own bars: the reactive's are on the left of one picture, and the right of two.
        left, right = (0, 1) if both else (1, 0)
        for line, side in ((self.chances[0], left), (self.chances[3], right)):
            line.say(lang.labelled(names[side], chances[OUTCOMES[side]]), SIDE_TONES[side])
        self.chances[1].say(lang.labelled(lang.tr("Neither") if both else lang.tr("Tie"), chances["tie"]))
        self.chances[2].say(lang.labelled(lang.tr("Both"), chances["both"]))
