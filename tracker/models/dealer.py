"""Taking the dice for the exchange that is set up, and playing a whole round."""

import random
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from tracker.campaign import Campaign
from tracker.encounter import events as ev
from tracker.encounter import turns
from tracker.encounter.commands.play import Resolve, Resume
from tracker.models.matchup import Matchup
from tracker.models.session import Change, Session
from tracker.rules.dice import Roll, roll_dice
from tracker.rules.refusal import Refusal


class Dealer(QObject):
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
        matchup, campaign = self._matchup, self._session.campaign
        last = campaign.history().undoable()
        group = (last[0].group if last else 0) or campaign.next_group()
        if not matchup.touched:
            if turns.next_pairing(self._session.fight, self._session.rules) is None:
                raise Refusal("no_pairing")
            self._play(None, group)
        elif self._needs_real_dice(matchup.active, matchup.reactive, matchup.simultaneous):
            matchup.check()
            self._set_group(group)
        else:
            self._play(matchup.command(self._roll(), self._roll() if matchup.simultaneous else None), group)

    def _play(self, first: Resolve | None, group: int) -> None:
        def up_to_a_player(campaign: Campaign) -> None:
            with campaign.together():
                campaign.do(first or Resume(), group)
                while pair := turns.next_pairing(campaign.timeline.fight, campaign.rules):
                    active, reactive = pair[0].id, pair[1].id
                    simultaneous, wounding = campaign.timeline.fight.manner(active, reactive)
                    if self._needs_real_dice(active, reactive, simultaneous):
                        break
                    reply = self._roll() if simultaneous else None
                    campaign.do(Resolve(active, reactive, self._roll(), reply, wounding=wounding), group)

        self._session.perform(up_to_a_player)
        waiting = turns.next_pairing(self._session.fight, self._session.rules)
        if waiting is not None and (waiting[0].id, waiting[1].id) != (self._matchup.active, self._matchup.reactive):
            self._matchup.offer(waiting[0].id, waiting[1].id)
            self._matchup.changed.emit()
        self._set_group(0 if waiting is None else group)

    def _needs_real_dice(self, active: int | None, reactive: object, simultaneous: bool) -> bool:
        present = self._session.fight.combatants
        rollers = (active, reactive) if simultaneous else (active,)
        return any(isinstance(who, int) and who in present and present[who].sheet.player for who in rollers)

    def _roll(self) -> Roll:
        return roll_dice(self.randint)

    def _set_group(self, group: int) -> None:
        self._group = group
        self.changed.emit()

    def _follow(self, change: Change) -> None:
        new_round = any(isinstance(event, ev.RoundStarted) for event in change.added)
        if self.playing and (change.reopened or change.undone or new_round or self._matchup.idle):
            self._set_group(0)
