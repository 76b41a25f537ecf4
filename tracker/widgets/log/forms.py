"""Correcting an exchange, and writing a note, from the log."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.encounter.actions.amend import Annotate, Correct, Revision, revised
from tracker.encounter.log.entry import Entry
from tracker.encounter.state.exchange import Exchange, Participant
from tracker.rules.dice import UNSHIFTED_AZERTY, parse_roll
from tracker.text import exchanges
from tracker.text.entries import describe
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.fields import ENTER, NumberField, text_field
from tracker.widgets.parts.forms import FormSlot, InlineForm
from tracker.widgets.parts.labels import Label, Line
from tracker.widgets.parts.layouts import column
from tracker.widgets.parts.theme import SIDE_TONES


class _SideFields:
    def __init__(self, context: Context, participant: Participant) -> None:
        self._roll = roll = participant.roll
        self._typed = "" if roll is None else "+".join(map(str, roll.faces or (roll.total,)))
        self.dice = text_field(context.lang.tr("Dice"), self._typed)
        self.dice.setFixedWidth(context.theme.px(52))
        self.dice.setEnabled(roll is not None)
        self.modifier = NumberField(context.style, "modifier", participant.stance.modifier)
        self.damage = NumberField(context.style, "damage", participant.overrule, 0, limits.HEALTH)
        self.all: tuple[QLineEdit, ...] = (self.dice, self.modifier, self.damage)

    def revision(self) -> Revision:
        text = self.dice.text()
        roll = self._roll if text == self._typed else parse_roll(text.translate(UNSHIFTED_AZERTY))
        return Revision(
            roll, self.modifier.optional() or 0, self.damage.optional() if self.damage.isEnabled() else None
        )


def ask_correction(context: Context, slot: FormSlot, entry: Entry) -> None:
    lang, theme, exchange = context.lang, context.theme, entry.exchange
    if exchange is None:
        raise Refusal("not_an_exchange")
    names = exchanges.participant_names(lang, exchange, entry.after)
    sides = [_SideFields(context, participant) for participant in exchange.participants]
    preview = Label(theme, size=12, wrap=True)
    grid = QGridLayout()
    grid.setColumnStretch(0, 1)
    for place, caption in enumerate((lang.tr("Dice"), lang.tr("Mod."), lang.tr("Deals")), 1):
        grid.addWidget(Label(theme, caption, 12, tone="muted"), 0, place)

    def show(result: Exchange) -> None:
        """Damage can only be set for a winner; left empty, it is what the rules give."""
        for side, (fields, participant) in enumerate(zip(sides, result.participants, strict=True)):
            fields.damage.setEnabled(participant.margin > 0 and result.participants[1 - side].id is not None)
            fields.damage.setPlaceholderText(str(participant.damage or 0) if participant.margin else "")
        sums = (text for _, text in exchanges.result_lines(lang, result, names))
        preview.say("\n".join([exchanges.exchange_headline(lang, result, entry.after), *sums]))

    def try_out() -> None:
        try:
            show(revised(exchange, *(fields.revision() for fields in sides)))
        except Refusal:
            preview.say("…")

    for side, fields in enumerate(sides):
        grid.addWidget(Line(theme, names[side], bold=True, tone=SIDE_TONES[side]), side + 1, 0)
        for place, field in enumerate(fields.all, 1):
            grid.addWidget(field, side + 1, place)
            field.textEdited.connect(try_out)
    show(exchange)

    def correct() -> None:
        context.session.do(Correct(entry.id, *(fields.revision() for fields in sides)))

    title = lang.tr("Correct an exchange of round {number}", number=entry.round)
    form = InlineForm(context.style, title, lang.tr("Correct"), column(grid, preview), correct)
    slot.open(form, sides[0].dice, partial(ask_correction, entry=entry))


class _NoteField(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes to the form; Shift+Enter starts a line."""
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            event.ignore()


def ask_note(context: Context, slot: FormSlot, entry: Entry) -> None:
    lang, campaign = context.lang, context.session.campaign
    subject = (campaign.path, campaign.encounter, entry.id)
    field = _NoteField(slot.drafts.get(subject, entry.note))
    field.setAccessibleName(lang.tr("Note"))
    field.setPlaceholderText(lang.tr("Players never see notes. Shift+Enter starts a new line."))
    field.setTabChangesFocus(True)
    field.setFixedHeight(context.theme.px(70))
    field.moveCursor(QTextCursor.MoveOperation.End)

    def keep_draft() -> None:
        slot.drafts[subject] = field.toPlainText()
        if slot.drafts[subject] == entry.note:
            drop_draft()

    def drop_draft() -> None:
        slot.drafts.pop(subject, None)

    def save() -> None:
        context.session.do(Annotate(entry.id, field.toPlainText()))

    title = lang.labelled(lang.tr("Note"), describe(lang, entry).headline)
    form = InlineForm(context.style, title, lang.tr("Save"), column(field), save)
    field.textChanged.connect(keep_draft)
    form.closed.connect(drop_draft)
    slot.open(form, field, partial(ask_note, entry=entry))
