"""The forecast for the whole encounter. It follows the fight while it is open."""

from itertools import accumulate, zip_longest

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QWidget

from tracker.forecasts.crowd import Outlook
from tracker.forecasts.lineup import Lineup, verdict
from tracker.models.encounter_watch import Answer, EncounterWatch
from tracker.models.rows import TextModel
from tracker.text.forecasts import VERDICTS, camp_name, lasting_choices_text, sampled
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.dialog import Dialog, Waiting, fit_columns, table_view
from tracker.widgets.parts.fields import combo
from tracker.widgets.parts.labels import Label, Line
from tracker.widgets.parts.layouts import column, framed, row
from tracker.widgets.parts.theme import Theme

_SIDES_SHOWN = 4
_TONES = {"easy": "good", "fair": "text", "hard": "warning", "deadly": "danger", "unending": "muted"}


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


class EncounterForecastDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        lang = context.lang
        super().__init__(context.style, parent, lang.tr("Encounter forecast…"), 900, 620)
        self._session = context.session
        self.verdict = Line(self.theme, size=26, bold=True)
        self.sides = [Line(self.theme, size=15) for _ in range(_SIDES_SHOWN + 2)]
        self.falls = TextModel((lang.tr("Name"), lang.tr("Chance of falling")), self)
        self.variants = TextModel(
            (lang.tr("What if"), lang.tr("Verdict"), lang.tr("Victory"), lang.tr("At least one falls")), self
        )
        self._views = [
            table_view(self.falls, lang.tr("Chance of falling")),
            table_view(self.variants, lang.tr("What if")),
        ]
        self._views[1].setFixedHeight(self.theme.px(124) + 4)
        self.lasting = Line(self.theme, tone="warning")
        self.kind = combo(lang.tr("Foe to add or take away"), ())
        self.kind.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.kind.setMaximumWidth(self.theme.px(280))
        self.length = self.heading("")
        self.picture = RoundsPicture(self.theme, lang.tr("Length"))
        self.waiting = Waiting(self)
        self.method = self.hint("")
        rounds = framed(column(self.length, (self.picture, 1), margin=10), "panel")
        middle = row((self._views[0], 2), (rounds, 3), spacing=10)
        buttons = row(Label(self.theme, self.kind.accessibleName()), self.kind, (self.waiting, 1), self.close_button())
        self.setLayout(
            column(
                self.verdict,
                column(*self.sides, spacing=0),
                self.lasting,
                (middle, 1),
                self._views[1],
                self.method,
                buttons,
                spacing=8,
                margin=14,
            )
        )
        self.watch = EncounterWatch(context.session, self.waiting.worker)
        self.kind.textActivated.connect(self.watch.vary)
        self.watch.changed.connect(self._show)
        self.waiting.stop.clicked.connect(self._show)
        self._views[0].setFocus()
        self._show()

    def _show(self) -> None:
        lang, answers = self.lang, self.watch.answers
        self.variants.replace([self._variant(answer) for answer in sorted(answers, key=lambda each: each.foes)])
        if self.watch.kinds != [self.kind.itemText(place) for place in range(self.kind.count())]:
            self.kind.clear()
            self.kind.addItems(self.watch.kinds)
        self.kind.setCurrentText(self.watch.kind)
        self.kind.setEnabled(bool(self.watch.kinds))
        self.lasting.say(lasting_choices_text(lang, self._session.fight, self._session.rules))
        self.lasting.setVisible(bool(self.lasting.text()))
        if answers and answers[0].outlook and answers[0].lineup:
            self._show_present(answers[0].lineup, answers[0].outlook)
        else:
            if self.watch.impossible:
                self.verdict.say(lang.tr("A forecast needs two foes standing."), "muted")
            else:
                self.verdict.say(
                    lang.tr("Working it out…") if self.waiting.worker.busy else lang.tr("Stopped."), "muted"
                )
            self._show_sides(["", ""])
            self.length.say("")
            self.falls.replace([])
            self.picture.display([], 0)
        for view, widest in zip(self._views, (190, 320), strict=True):
            fit_columns(view, self.theme.px(widest))

    def _show_sides(self, texts: list[str]) -> None:
        for line, text in zip_longest(self.sides, texts):
            line.say(text or "")
            line.setVisible(text is not None)

    def _show_present(self, lineup: Lineup, outlook: Outlook) -> None:
        lang, heroes, first = self.lang, lineup.heroes, self._session.fight.round
        word = verdict(outlook, heroes)
        self.verdict.say(lang.labelled(lineup.side_names(heroes)[0], lang.tr(VERDICTS[word])), _TONES[word])
        ends = [
            (lang.tr("Victory for {name}", name=camp_name(lang, lineup.side_names(camp))), chance)
            for camp, chance in enumerate(outlook.wins)
        ]
        others = ((lang.tr("Everyone falls"), outlook.all_fall), (lang.tr("No end in sight"), outlook.unending))
        shown = sorted(ends, key=lambda each: -each[1])[:_SIDES_SHOWN] + [each for each in others if each[1]]
        self._show_sides([lang.labelled(label, sampled(lang, outlook, chance)) for label, chance in shown])
        members = zip(lineup.crowd.fighters, lineup.combatants, outlook.falls, strict=True)
        self.falls.replace(
            [
                (each.id, each.name, lang.percent(chance, False))
                for fighter, each, chance in members
                if fighter.camp == heroes
            ]
        )
        self.picture.display(outlook.rounds, first)
        low, high = (first + reached_by(outlook.rounds, share) for share in (0.1, 0.9))
        ending = lang.tr("Most likely over in round {low} to {high}", low=low, high=high)
        self.length.say(ending if any(outlook.rounds) else lang.tr("No end in sight"))
        method = lang.tr(
            "From {fights} simulated fights, under the house rules; the verdict is ours, not the game’s. Everyone "
            "fights on as in their last attack, the hidden too, and nobody reloads, flees or gives first aid. "
            "Each keeps their opponent while that one stands, then takes a foe who is fighting them, "
            "or else the one with the fewest opponents.",
            fights=lang.number(outlook.fights),
        )
        warning = lang.tr("Some foes are fighting each other, so one fewer can make the fight harder.")
        self.method.say(f"{warning}\n{method}" if lineup.foes_fight_each_other else method)

    def _variant(self, answer: Answer) -> tuple[int, str, str, str, str]:
        lang = self.lang
        labels = {
            -1: lang.tr("One fewer: {name}", name=answer.foe),
            0: lang.tr("As it stands"),
            1: lang.tr("One more: {name}", name=answer.foe),
        }
        if answer.outlook is None or answer.lineup is None:
            return answer.foes, labels[answer.foes], lang.tr("no foe is left"), "", ""
        outlook, heroes = answer.outlook, answer.lineup.heroes
        chances = (sampled(lang, outlook, outlook.wins[heroes]), lang.percent(outlook.losses[heroes], False))
        return answer.foes, labels[answer.foes], lang.tr(VERDICTS[verdict(outlook, heroes)]), *chances
