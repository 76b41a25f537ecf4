"""The bar over the panels: which encounter, which round, and the commonest buttons."""

from PySide6.QtWidgets import QWidget

from tracker.encounter.state import turns
from tracker.text.terms import ACTIONS
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.buttons import ActionButton, Choice
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import row


class Header(QWidget):
    def __init__(self, context: Context, actions: Actions) -> None:
        super().__init__()
        self._context, self._actions = context, actions
        lang, theme = context.lang, context.theme
        self.encounter = Choice(theme, actions.label("switch_encounter"), 17, bold=True)
        self.encounter.setMinimumWidth(theme.px(140))
        self.encounter.clicked.connect(actions["switch_encounter"].trigger)
        self.round = Label(theme, size=20, bold=True)
        self.next_round = ActionButton(actions, "next_round", lang.tr("Next round"), show_key=True)
        play = ActionButton(actions, "play_round", lang.tr("Play the round"), show_key=True)
        history = {name: ActionButton(actions, name) for name in ("undo", "redo")}
        for name, each in history.items():
            each.setIcon(theme.icon(name))
        labels = {
            "library": lang.tr("Library"),
            "encounter_forecast": lang.tr("Forecast"),
            "players": lang.tr("Players"),
            "export": lang.tr("Export"),
        }
        # Large text on a small screen leaves no room for these, which the menus have too.
        roomy = theme.zoom <= 100 or theme.px(1100) <= self.screen().availableGeometry().width()
        others = [ActionButton(actions, name, text) for name, text in labels.items() if roomy]
        middle = row(self.round, self.next_round, play, spacing=8)
        self.setLayout(row((self.encounter, 6), middle, None, *history.values(), *others, margin=(4, 0)))
        context.session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lang, session, actions = self._context.lang, self._context.session, self._actions
        self.encounter.display(session.fight.name)
        self.round.say(lang.tr("Round {number}", number=session.fight.round))
        self.next_round.set_primary(turns.round_complete(session.fight))
        for suffix, library in (("", False), ("_library", True)):
            for name in ("undo", "redo"):
                step = session.campaign.next_step(name == "redo", library)
                action, label = actions[name + suffix], actions.label(name + suffix)
                action.setEnabled(step is not None)
                action.setText(lang.labelled(label, lang.tr(ACTIONS[step.action])) if step else label)
                if not library:
                    actions[f"{name}_round"].setEnabled(bool(step and step.group))
        if session.just_deleted:
            actions["undo"].setEnabled(True)
            actions["undo"].setText(lang.labelled(actions.label("undo"), lang.tr("deleting the encounter")))
