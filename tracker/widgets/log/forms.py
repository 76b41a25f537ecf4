"""Writing a note on a line of the log."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from tracker.encounter.actions.amend import Annotate
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import PublicProjection
from tracker.text.entries import describe
from tracker.text.narrative import narrate_public
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.fields import ENTER
from tracker.widgets.parts.forms import InlineForm
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column


class _NoteField(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes to the form; Shift+Enter starts a line."""
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            event.ignore()


def _where_players_read(context: Context, entry: Entry) -> tuple[str, str]:
    """What becomes of a public note on this entry, and the tone to say it in."""
    lang, session = context.lang, context.session
    if entry.is_heading:
        return lang.tr("In their report, it opens the round."), "muted"
    if (seen := PublicProjection(session.timeline.fight, session.rules).entry(entry)) is None:
        return lang.tr("Players cannot see this entry, so not its note either. Note the round instead."), "warning"
    return lang.tr("In their report, it follows “{line}”", line=narrate_public(lang, seen, False).headline), "muted"


def note_form(context: Context, entry: Entry) -> InlineForm:
    lang, campaign, drafts = context.lang, context.session.campaign, context.view.notes
    subject = (campaign.path, campaign.encounter, entry.id)
    field = _NoteField(drafts.get(subject, entry.note))
    field.setAccessibleName(lang.tr("Note"))
    field.setPlaceholderText(lang.tr("Shift+Enter starts a new line."))
    field.setTabChangesFocus(True)
    field.setFixedHeight(context.theme.px(70))
    field.moveCursor(QTextCursor.MoveOperation.End)

    public = QCheckBox(lang.tr("Public: players may read it"))
    public.setChecked(entry.public_note)
    where = Label(context.theme, size=12, wrap=True)
    where.say(*_where_players_read(context, entry))
    public.toggled.connect(where.setVisible)

    def keep_draft() -> None:
        drafts[subject] = field.toPlainText()
        if drafts[subject] == entry.note:
            drop_draft()

    def drop_draft() -> None:
        drafts.pop(subject, None)

    def save() -> None:
        context.session.do(Annotate(entry.id, field.toPlainText(), public.isChecked()))

    title = lang.labelled(lang.tr("Note"), describe(lang, entry).headline)
    fields = {"note": field, "public": public}
    form = InlineForm(context.style, title, lang.tr("Save"), column(field, public, where), fields, save)
    where.setVisible(entry.public_note)
    field.textChanged.connect(keep_draft)
    form.closed.connect(drop_draft)
    return form
