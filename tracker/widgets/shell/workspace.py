"""Everything inside the main window, for one campaign in one language and theme."""

from PySide6.QtCore import QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QSplitter, QWidget

from tracker.locations import readable
from tracker.widgets.encounters.actions import EncounterActions
from tracker.widgets.encounters.welcome import Welcome
from tracker.widgets.exchange.dice_field import DiceField
from tracker.widgets.exchange.panel import ExchangePanel
from tracker.widgets.forecasts.duel_line import DuelLine
from tracker.widgets.log.panel import LogPanel
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.labels import Line
from tracker.widgets.parts.layouts import column, row
from tracker.widgets.parts.notices import Notices
from tracker.widgets.parts.typed import controls, copy_line
from tracker.widgets.phones.status import PhonesStatus
from tracker.widgets.roster.actions import RosterActions
from tracker.widgets.roster.panel import RosterPanel
from tracker.widgets.sheets.portrait import Making
from tracker.widgets.shell.dialogs import DialogActions
from tracker.widgets.shell.editing import bind_editing
from tracker.widgets.shell.header import Header


class Workspace(QWidget):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self.context = context
        self.commands = actions = Actions(context, self)
        self.header = Header(context, actions)
        self.notices = Notices(context, actions, self)
        self.roster = RosterPanel(context, actions)
        self.exchange = ExchangePanel(context, actions)
        self.log = LogPanel(context, actions)
        self.duel = DuelLine(context, actions)
        self.saved = Line(context.theme, size=12, tone="muted")
        self.phones = PhonesStatus(context, actions, self.notices, self)
        self.dialogs = DialogActions(context, actions, self)
        self._faces = RosterActions(context, actions, self.roster).faces
        EncounterActions(context, actions, self.header.encounter, self.notices)
        bind_editing(actions)
        Welcome(context, actions, self.notices)

        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        for place, (panel, share) in enumerate(((self.roster, 29), (self.exchange, 42), (self.log, 29))):
            self.splitter.addWidget(panel)
            self.splitter.setStretchFactor(place, share)
        self.splitter.setSizes(context.style.preferences.sizes("layout/panels", [2900, 4200, 2900]))
        status = row((self.saved, 1), self.phones, (self.duel, 2), margin=(6, 0))
        self.setLayout(column(self.header, self.notices, (self.splitter, 1), status, spacing=5, margin=(8, 3)))

        for signal in (self.roster.view.typed, self.log.view.typed):
            signal.connect(self.exchange.type_dice)
        for field in self.exchange.dice:
            field.stepped.connect(self.roster.view.step)
        for signal in (
            self.roster.slot.vacated,
            self.log.slot.vacated,
            context.matchup.changed,
            context.runner.changed,
        ):
            signal.connect(self._back_to_the_dice)
        context.session.changed.connect(self._say_saved)
        context.session.save_failed.connect(self._say_unsaved)
        self.notices.tell_of_heroes()
        self._say_saved()

    def take_over(self, old: "Workspace") -> None:
        """Carry on from the same campaign in another look: what was typed, what was selected, and the focus."""
        focus = old.focusWidget()
        pairs = [
            (old.roster.view, self.roster.view),
            (old.log.view, self.log.view),
            (old.log.search, self.log.search),
            *zip(controls(old.exchange), controls(self.exchange), strict=True),
        ]
        for was, now in pairs:
            if isinstance(was, QLineEdit) and isinstance(now, QLineEdit):
                copy_line(was, now)
        self._select_as(old)
        pairs += self.roster.slot.take_over(old.roster.slot, self.context)
        pairs += self.log.slot.take_over(old.log.slot, self.context)
        self.exchange.focus_dice()
        for was, now in pairs:
            if was is focus:
                now.setFocus()

    def _select_as(self, old: "Workspace") -> None:
        if (entry := old.log.view.selected()) is not None:
            for place in (place for place, each in enumerate(self.log.view.log.entries) if each.id == entry.id):
                self.log.view.selectRow(place)
        view, was, flags = self.roster.view, old.roster.view, QItemSelectionModel.SelectionFlag
        view.sortByColumn(was.header().sortIndicatorSection(), was.header().sortIndicatorOrder())
        selected = {each.id for each in was.selected()}
        for place in (place for place, each in enumerate(view.roster.rows) if each.id in selected):
            view.selectionModel().setCurrentIndex(view.roster.index(place, 0), flags.Select | flags.Rows)

    def drop_picture(self, making: Making, on_screen: QPoint) -> None:
        """For whoever's row or card is there, or else for those in hand."""
        who = self.roster.view.combatant_at(on_screen)
        for side, card in enumerate(self.exchange.cards):
            if card.rect().contains(card.mapFromGlobal(on_screen)):
                who = self.context.matchup.combatant(side)
        self._faces.give(making, (who.id,) if who else ())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.commands["paste_portrait"].trigger()
            return
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
            return
        focus = self.focusWidget()
        if isinstance(focus, DiceField) and focus.text():
            focus.clear()
        elif isinstance(focus, DiceField):
            self.roster.view.clearSelection()
        self.log.search.clear()
        self.log.view.clearSelection()
        self.log.view.show_latest()
        self.exchange.focus_dice()

    def _back_to_the_dice(self) -> None:
        """After every action, unless the GM is in the middle of typing something else."""
        forms = (slot.form for slot in (self.roster.slot, self.log.slot) if slot.form is not None)
        focus = self.focusWidget()
        in_form = focus is not None and any(form.isAncestorOf(focus) for form in forms)
        if not in_form and not any(card.typing for card in self.exchange.cards):
            self.exchange.focus_dice()

    def _say_saved(self) -> None:
        name = readable(self.context.session.campaign.path.stem)
        self.saved.say(self.context.lang.tr("Saved as you play · {name}", name=name), "muted")

    def _say_unsaved(self) -> None:
        self.saved.say(self.context.lang.tr("The last action was not saved"), "danger")
