"""The bar over the panels: which encounter, which round, and the commonest buttons."""

from PySide6.QtWidgets import QWidget

from tracker.encounter.state import turns
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.buttons import ActionButton, Choice
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import row
from tracker.widgets.players.switch import PlayersSee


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
        self.players_see = PlayersSee(context.style)
        self.players_see.clicked.connect(self._change_what_players_see)
        middle = row(self.round, self.next_round, play, spacing=8)
        self.setLayout(
            row((self.encounter, 6), middle, None, *history.values(), self.players_see, *others, margin=(4, 0))
        )
        context.session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lang, session = self._context.lang, self._context.session
        self.encounter.display(session.fight.name)
        self.round.say(lang.tr("Round {number}", number=session.fight.round))
        self.next_round.set_primary(turns.round_complete(session.fight))
        self._tell_what_players_see()

    def _tell_what_players_see(self) -> None:
        lang, campaign = self._context.lang, self._context.session.campaign
        shown, here = campaign.players_encounter, campaign.players_encounter == campaign.encounter
        if here:
            what = lang.tr("this encounter")
        else:
            what = campaign.encounters[shown].summary.name if shown else lang.tr("a waiting screen")
        self.players_see.display(what, here, self._actions.label("show_nothing" if here else "show"))

    def _change_what_players_see(self) -> None:
        campaign = self._context.session.campaign
        self._actions["show_nothing" if campaign.players_encounter == campaign.encounter else "show"].trigger()
