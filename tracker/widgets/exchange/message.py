"""The line under the dice: why something was refused, or else what the GM most needs to know."""

from tracker.base.refusal import Refusal
from tracker.encounter.actions.exchanges import Exchanged
from tracker.encounter.state import turns
from tracker.encounter.state.sides import last_side_standing
from tracker.text.encounters import outcome_text
from tracker.text.language import signed
from tracker.text.refusals import explain
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.labels import Line


class Message(Line):
    def __init__(self, context: Context, actions: Actions) -> None:
        super().__init__(context.theme, centred=True)
        self._context, self._actions = context, actions
        context.session.refused.connect(self._refused)
        context.session.told.connect(self._tell)

    def complain(self, refusal: Refusal, tone: str) -> None:
        self.say(explain(self._context.lang, refusal), tone)

    def advise(self) -> None:
        lang, fight, key = self._context.lang, self._context.session.fight, self._actions.key
        if self._context.matchup.reactive in fight.gone:
            self._context.session.attempt(self._context.matchup.check)
        elif self._context.matchup.setup.purpose == "help":
            bonus = signed(self._context.session.rules.help(0))
            self.say(lang.tr("Type the dice, or press Enter to help without a roll ({bonus}).", bonus=bonus), "muted")
        elif fight.outcome is not None:
            self._tell(lang.tr("The encounter has ended. Playing on takes it up again."))
        elif (survivors := last_side_standing(fight)) is not None:
            self._tell(outcome_text(lang, [(each.name, each.acting.side) for each in survivors]))
        elif self._context.runner.playing:
            self.say(
                lang.tr("Playing the round: waiting for the player’s dice. {key} stops.", key=key("play_round")),
                "active",
            )
        elif turns.round_complete(fight):
            steps = self._context.session.campaign.history().undoable(whole_group=True)
            played = sum(isinstance(event, Exchanged) for step in steps if step.group for event in step.events)
            text = lang.tr(
                "Round {number} is complete. Press {key} for the next.", number=fight.round, key=key("next_round")
            )
            undo = lang.trn(
                "{key} undoes its {n} exchange.", "{key} undoes its {n} exchanges.", played, key=key("undo_round")
            )
            self._tell(f"{text} {undo}" if played else text)
        else:
            self.say(self._empty_weapon(), "warning")

    def _empty_weapon(self) -> str:
        """Of either side: the weapon that they chose, or else the one that they had to put away."""
        lang, session, matchup = self._context.lang, self._context.session, self._context.matchup
        fighters = filter(None, map(matchup.combatant, (0, 1))) if matchup.setup.purpose == "attack" else ()
        for each in (each for each in fighters if each.spent):
            held = matchup.stance(each.id).weapon
            for name in (held, session.fight.usual_stance(each.id, session.rules, attacking=True).weapon):
                if (weapon := each.acting.weapon(name)) and each.is_empty(weapon):
                    return lang.tr(
                        "{name}: {weapon} is empty. Click the weapon to reload.", name=each.name, weapon=name
                    )
        return ""

    def _refused(self, refusal: Refusal) -> None:
        self.complain(refusal, "danger")

    def _tell(self, text: str) -> None:
        self.say(text, "good")
