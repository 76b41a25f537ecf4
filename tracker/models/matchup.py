"""The exchange being set up. Nothing here is stored until the dice are in."""

from PySide6.QtCore import QObject, Signal

from tracker.base.refusal import Refusal
from tracker.campaign import Change
from tracker.characters.stance import Stance
from tracker.encounter.actions.play import Exchanged, Resolve
from tracker.encounter.actions.roster import SheetEdited
from tracker.encounter.state import turns
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import (
    Difficulty,
    Exchange,
    Participant,
    difficulty_of,
    participant_against,
    participant_of,
)
from tracker.models.session import Session
from tracker.rules.dice import Roll

ACTIVE, REACTIVE = 0, 1


class Matchup(QObject):
    changed = Signal()
    moved_on = Signal()
    """The pair was replaced by a proposal, so dice typed for the old one no longer apply."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.active: int | None = None
        self.reactive: int | Difficulty | None = None
        self.simultaneous = False
        self.wounding = True
        self.touched = False
        """Whether the GM has changed the proposal."""
        self.idle = False
        """Everyone has acted, and the pair is only there in case the GM wants one more exchange."""
        self._reactive_chosen = False
        self._stances: dict[int, Stance] = {}
        self._drafted_from: dict[int, Stance] | None = None
        self._propose()
        session.changed.connect(self._follow)

    # Reading

    def combatant(self, side: int) -> Combatant | None:
        who = (self.active, self.reactive)[side]
        return self._session.fight.combatants.get(who) if isinstance(who, int) else None

    def names(self) -> list[str]:
        """Empty for a difficulty, or for nobody."""
        return [each.name if each else "" for each in map(self.combatant, (ACTIVE, REACTIVE))]

    def stance(self, who: int) -> Stance:
        return self._stances.get(who) or self._session.fight.stance(who, self._session.rules)

    def participant(self, side: int) -> Participant | None:
        if side == REACTIVE and isinstance(self.reactive, Difficulty):
            return participant_against(self.reactive)
        combatant = self.combatant(side)
        return None if combatant is None else participant_of(combatant, self.stance(combatant.id), self._session.rules)

    def participants(self) -> tuple[Participant, Participant] | None:
        active, reactive = self.participant(ACTIVE), self.participant(REACTIVE)
        return None if active is None or reactive is None else (active, reactive)

    def check(self) -> None:
        """Refuses unless the pair can have an exchange."""
        if self.active is None or self.reactive is None:
            raise Refusal("no_active" if self.active is None else "no_reactive")
        for who in (self.active, self.reactive):
            if isinstance(who, int):
                self._session.fight.get_standing(who)

    def command(self, active_roll: Roll, reactive_roll: Roll | None) -> Resolve:
        self.check()
        assert self.active is not None and self.reactive is not None
        stances = (self.stance(self.active), self.stance(self.reactive) if isinstance(self.reactive, int) else None)
        return Resolve(self.active, self.reactive, active_roll, reactive_roll, *stances, self.wounding)

    # The GM's choices

    def pick(self, side: int, who: int | Difficulty) -> None:
        """A new active takes on their own opponent, unless the GM has already chosen the reactive."""
        fight = self._session.fight
        if isinstance(who, Difficulty):
            if not isinstance(self.reactive, Difficulty):
                self._set_pair(self.active, who)
            self.reactive = who
        elif side == ACTIVE:
            combatant = fight.get_standing(who)
            if who == self.reactive:
                self.swap()
                return
            opponent = turns.opponent_for(fight, combatant, self._session.order)
            self._set_pair(who, self.reactive if self._reactive_chosen or opponent is None else opponent.id)
        else:
            combatant = fight.get_standing(who)
            if who == self.active:
                raise Refusal("against_itself", name=combatant.name)
            self._set_pair(self.active, who)
        self._reactive_chosen |= side == REACTIVE
        self._touch()

    def swap(self) -> None:
        if not isinstance(self.reactive, int):
            raise Refusal("no_reactive" if self.reactive is None else "difficulty_reacts")
        self._session.fight.get_standing(self.reactive)
        self.active, self.reactive = self.reactive, self.active
        self._touch()

    def set_stance(self, who: int, stance: Stance) -> None:
        if self._drafted_from is None:
            self._drafted_from = self._stances.copy()
        self._stances[who] = stance
        self._touch()

    def take_back_draft(self) -> bool:
        """Undo what was just changed on the cards, if anything was: that is nearer than the last stored step."""
        if self._drafted_from is None:
            return False
        self._stances, self._drafted_from = self._drafted_from, None
        self.changed.emit()
        return True

    def set_simultaneous(self, simultaneous: bool) -> None:
        self.simultaneous = simultaneous
        self._touch()

    def set_wounding(self, wounding: bool) -> None:
        self.wounding = wounding
        self._touch()

    def offer(self, active: int | None, reactive: int | Difficulty | None, idle: bool = False) -> None:
        """Put up a pair as a proposal."""
        self._stances = {}
        self.active = self.reactive = None
        self._set_pair(active, reactive)
        self.touched, self._reactive_chosen, self.idle = False, False, idle
        self.moved_on.emit()

    def _touch(self) -> None:
        self.touched, self.idle = True, False
        self.changed.emit()

    def _set_pair(self, active: int | None, reactive: int | Difficulty | None) -> None:
        if (active, reactive) != (self.active, self.reactive):
            other = reactive if isinstance(reactive, int) else None
            self.simultaneous, self.wounding = self._session.fight.options_of(active or 0, other)
        self.active, self.reactive = active, reactive

    # Following the fight

    def _follow(self, change: Change) -> None:
        fight, events = self._session.fight, (*change.added, *change.undone)
        undone = next((event for event in change.undone if isinstance(event, Exchanged)), None)
        active, self._drafted_from = self.combatant(ACTIVE), None
        for event in events:
            if isinstance(event, SheetEdited):
                self._stances.pop(event.who, None)
        if undone is not None and undone.exchange.active.id in fight.combatants:
            self._set_up_again(undone.exchange)
        elif change.reopened or not (active and active.standing) or any(event.turn == "ends" for event in events):
            self._propose()
        elif self.reactive in fight.gone:
            pass  # Dice meant for someone just removed must not land on someone else: the GM chooses.
        elif not self.touched and (
            self.idle
            or fight.begun_at is None
            or any(event.turn == "may_change" for event in events)
            or any(event.turn == "may_change_if_undone" for event in change.undone)
        ):
            self._propose(if_different=True)
        elif not isinstance(self.reactive, Difficulty) and not ((other := self.combatant(REACTIVE)) and other.standing):
            opponent = turns.opponent_for(fight, active, self._session.order)
            self._set_pair(active.id, opponent.id if opponent else None)
            self.moved_on.emit()
        self.changed.emit()

    def _propose(self, if_different: bool = False) -> None:
        fight = self._session.fight
        pair = turns.next_pair(fight, self._session.rules)
        active, reactive = pair or turns.spare_pair(fight, self._session.rules)
        ids = (active.id if active else None, reactive.id if reactive else None)
        last = fight.last_exchange
        if pair is None and last is not None and last.reactive.id is None and last.active.id == ids[0]:
            self.offer(ids[0], difficulty_of(last.reactive), idle=True)
        elif if_different and ids == (self.active, self.reactive):
            self.idle = pair is None
        else:
            self.offer(*ids, idle=pair is None)

    def _set_up_again(self, exchange: Exchange) -> None:
        """After an undo, all is as it was before the dice, ready for the right ones."""
        reactive = exchange.reactive
        self.offer(exchange.active.id, difficulty_of(reactive) if reactive.id is None else reactive.id)
        self._stances = {
            participant.id: participant.stance for participant in exchange.participants if participant.id is not None
        }
        self.simultaneous, self.wounding = exchange.simultaneous, exchange.wounding
