"""Taking the dice for the exchange that is set up, and playing a whole round."""

import random
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from tracker.base.refusal import Refusal
from tracker.campaign import Change
from tracker.encounter.actions.encounter import Resume
from tracker.encounter.actions.play import Resolve, RoundStarted, needs_real_dice
from tracker.encounter.state import turns
from tracker.models.matchup import Matchup
from tracker.models.session import Session
from tracker.rules.dice import Roll, roll_dice


class RoundRunner(QObject):
    changed = Signal()

    def __init__(self, session: Session, matchup: Matchup) -> None:
        super().__init__(session)
        self._session, self._matchup = session, matchup
        self.randint: Callable[[int, int], int] = random.Random().randint
        self._group = 0
        session.changed.connect(self._follow)

    @property
    def playing(self) -> bool:
        """Whether a round being played is waiting for a player's dice."""
        return bool(self._group)

    def rolls_for(self, side: int) -> bool:
        """While a round is played, the tracker rolls for everyone but the player characters."""
        combatant = self._matchup.combatant(side)
        return self.playing and not (combatant and combatant.sheet.player)

    def resolve(self, typed: Sequence[Roll | None]) -> None:
        """Whatever was not typed is rolled."""
        active = typed[0] or self._roll()
        reactive = (typed[1] or self._roll()) if self._matchup.simultaneous else None
        command = self._matchup.command(active, reactive)
        if self.playing:
            self._play(command, self._group)
        else:
            self._session.do(command)

    def play_round(self) -> None:
        """Start, or go on with, the round; or stop if it is waiting for dice."""
        if self.playing:
            self._set_group(0)
            return
        matchup, group = self._matchup, self._session.campaign.round_group()
        if not matchup.touched:
            if turns.next_pairing(self._session.fight, self._session.rules) is None:
                raise Refusal("no_pairing")
            self._play(None, group)
        elif needs_real_dice(self._session.fight, matchup.active, matchup.reactive, matchup.simultaneous):
            matchup.check()
            self._set_group(group)
        else:
            self._play(matchup.command(self._roll(), self._roll() if matchup.simultaneous else None), group)

    def _play(self, first: Resolve | None, group: int) -> None:
        self._session.perform(lambda campaign: campaign.play_round(first or Resume(), group, self.randint))
        waiting = turns.next_pairing(self._session.fight, self._session.rules)
        if waiting is not None and (waiting[0].id, waiting[1].id) != (self._matchup.active, self._matchup.reactive):
            self._matchup.offer(waiting[0].id, waiting[1].id)
            self._matchup.changed.emit()
        self._set_group(0 if waiting is None else group)

    def _roll(self) -> Roll:
        return roll_dice(self.randint)

    def _set_group(self, group: int) -> None:
        self._group = group
        self.changed.emit()

    def _follow(self, change: Change) -> None:
        new_round = any(isinstance(event, RoundStarted) for event in change.added)
        if self.playing and (change.reopened or change.undone or new_round or self._matchup.idle):
            self._set_group(0)
