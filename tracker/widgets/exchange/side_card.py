"""One side of the exchange: who, with what, and for what score."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLayout, QStackedWidget

from tracker.base.refusal import Refusal
from tracker.encounter.state.exchange import Difficulty, Participant
from tracker.models.matchup import ACTIVE
from tracker.text import terms
from tracker.text.language import isolated, signed
from tracker.widgets.exchange import options
from tracker.widgets.parts.buttons import Choice
from tracker.widgets.parts.chooser import Chooser
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.fields import NumberField
from tracker.widgets.parts.labels import Label, Line
from tracker.widgets.parts.layouts import column, framed, row
from tracker.widgets.parts.theme import SIDE_TONES


class SideCard(QFrame):
    finished = Signal()
    """A number was entered, and the dice can have the focus back."""

    def __init__(self, context: Context, side: int) -> None:
        super().__init__()
        self.setObjectName(SIDE_TONES[side])
        self._context, self._side, self._matchup = context, side, context.matchup
        self.typing = False
        """True while a change to the matchup comes from a key pressed in one of this card's fields."""
        lang, theme, tone = context.lang, context.theme, SIDE_TONES[side]
        role = lang.tr("Active") if side == ACTIVE else lang.tr("Reactive")
        self.extras = Line(theme, size=12, tone="warning")
        self.extras.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.who = Choice(theme, role, 19, bold=True)
        self.score = Label(theme, size=24, bold=True, tone=tone)
        self.score.setFixedHeight(self.who.height())
        self.who.clicked.connect(self.choose_who)
        self.parts = {part: Choice(theme, terms.field_name(lang, part), ground="field") for part in options.PARTS}
        for part, choice in self.parts.items():
            choice.setObjectName(part)
            choice.clicked.connect(self._choose_part)
        self.modifier, self.difficulty, self.bonus = (
            NumberField(context.style, field) for field in ("modifier", "difficulty", "weapon_bonus")
        )
        self.hazard = QCheckBox(lang.tr("Hazard (it wounds)"))
        self.hazard.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hazard.clicked.connect(self._read_numbers)
        *score_parts, weapon = self.parts.values()
        self._pages = QStackedWidget()
        self._pages.addWidget(framed(column(*score_parts, self._numbered(self.modifier), weapon, spacing=3)))
        # The active's card never turns to this page, but a widget without a parent would be left to the collector.
        lines = (self._numbered(self.difficulty), self.hazard, self._numbered(self.bonus))
        self._pages.addWidget(framed(column(*lines, None, spacing=5)))
        self._pages.setFixedHeight(5 * weapon.height() + 12)
        heading = row(Label(theme, role.upper(), 11, bold=True, tone=tone), (self.extras, 1))
        self.setLayout(column(heading, row((self.who, 1), self.score), self._pages, spacing=2, margin=(8, 6)))
        context.matchup.changed.connect(self._refresh)
        self._refresh()

    def choose_who(self) -> None:
        lang = self._context.lang
        prompt = lang.tr("Type a name") if self._side == ACTIVE else lang.tr("Type a name, or a difficulty")
        choices = partial(options.participants, self._context, self._side)
        Chooser(self._context.style, self.who, prompt, choices, width=340).drop()

    def check(self) -> None:
        """Refuses while a field holds something that is not a number, so that no exchange is played without it."""
        if isinstance(self._matchup.reactive, Difficulty) and self._side != ACTIVE:
            self.difficulty.value()
            self.bonus.optional()
        else:
            self.modifier.optional()

    def _numbered(self, field: NumberField) -> QLayout:
        theme = self._context.theme
        field.setObjectName("in_row")
        field.setFixedHeight(theme.px(23))
        field.setPlaceholderText("0")
        field.textEdited.connect(self._typed)
        field.returnPressed.connect(self._enter)
        line = row((Line(theme, field.accessibleName()), 1), field)
        line.setContentsMargins(theme.px(7), 0, 0, 0)
        return line

    def _choose_part(self) -> None:
        if combatant := self._matchup.combatant(self._side):
            part = self.sender().objectName()
            choices = options.for_part(self._context, combatant, part)
            Chooser(self._context.style, self.parts[part], self.parts[part].accessibleName(), choices).drop()

    def _enter(self) -> None:
        if self._context.session.attempt(self.check):
            self.finished.emit()

    def _typed(self) -> None:
        self.typing = True
        try:
            self._read_numbers()
        finally:
            self.typing = False

    def _read_numbers(self) -> None:
        matchup, combatant = self._matchup, self._matchup.combatant(self._side)
        try:
            if combatant is not None:
                stance = matchup.stance(combatant.id)
                matchup.set_stance(combatant.id, replace(stance, modifier=self.modifier.optional() or 0))
            elif isinstance(was := matchup.reactive, Difficulty):
                value = self.difficulty.value()
                name = was.name if value == was.value else ""
                matchup.pick(self._side, Difficulty(value, name, self.hazard.isChecked(), self.bonus.optional() or 0))
        except Refusal as refusal:
            # A lone sign, or nothing, is a number on its way.
            if str(refusal.values.get("value", "")) not in ("", "+", "-", "−"):
                self._context.session.refused.emit(refusal)

    def _refresh(self) -> None:
        lang, participant, combatant = (
            self._context.lang,
            self._matchup.participant(self._side),
            self._matchup.combatant(self._side),
        )
        self._pages.setCurrentIndex(participant is not None and combatant is None)
        self._pages.setEnabled(participant is not None)
        self.score.say("" if participant is None else str(participant.score))
        self.extras.say("" if participant is None else self._extras(participant))
        if participant is None:
            self.who.display(lang.tr("Choose…"), tone="muted")
            for part, choice in self.parts.items():
                choice.display(terms.field_name(lang, part))
            self.modifier.clear()
        elif combatant is None:
            named = lang.tr(terms.DIFFICULTIES[participant.difficulty]).capitalize() if participant.difficulty else ""
            self.who.display(named or lang.tr("Difficulty"))
            self.hazard.setChecked(not participant.stance.defending)
            self.bonus.setEnabled(not participant.stance.defending)
            self._set(self.difficulty, str(participant.base))
            self._set(self.bonus, signed(participant.weapon) if participant.weapon else "")
        else:
            self.who.display(combatant.name)
            for part, choice in self.parts.items():
                choice.display(*options.shown(lang, participant, part))
            self._set(self.modifier, signed(participant.stance.modifier) if participant.stance.modifier else "")

    def _set(self, field: NumberField, text: str) -> None:
        if not self.typing and field.text() != text:
            field.setText(text)

    def _extras(self, participant: Participant) -> str:
        """What enters the score without a row of its own."""
        extras = [f"{isolated(each.name)} {signed(each.modifier)}" for each in participant.conditions]
        return ", ".join(
            extras
            + ([f"{self._context.lang.tr('wounds')} {signed(participant.penalty)}"] if participant.penalty else [])
        )
