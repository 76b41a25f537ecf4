"""The roster as an item model."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QObject, Qt

from tracker.base.spelling import fold
from tracker.characters.faces import Face
from tracker.characters.gauges import levels
from tracker.characters.kinds import is_neutral_side
from tracker.characters.stance import first_stance
from tracker.encounter.actions.gauges import levels_in_hand
from tracker.encounter.actions.order import Reorder
from tracker.encounter.state.combatant import Combatant, Condition
from tracker.encounter.state.exchange import Participant, participant_of, subject_of
from tracker.encounter.state.turns import order_of_play, running_test, standing_opponent, turns_left
from tracker.models.matchup import ACTIVE, REACTIVE, Matchup
from tracker.models.rows import RowsModel
from tracker.models.session import Session
from tracker.rules.traits import BOOK_GAUGES
from tracker.text.conditions import condition_text
from tracker.text.gauges import level_text
from tracker.text.language import DOT, Language, dotted, isolated
from tracker.text.public import away_text
from tracker.text.purposes import test_title
from tracker.text.sheets import weapon_text
from tracker.text.terms import ATTITUDES, HEALTH_STATES, WITHDRAWALS

ORDER, NAME, SIDE, STATUS, SCORE, HEALTH = range(6)


class RosterModel(RowsModel[Combatant]):
    def __init__(self, session: Session, matchup: Matchup, lang: Language, parent: QObject | None = None) -> None:
        headings = ("#", lang.tr("Name"), lang.tr("Side"), lang.tr("Status"), lang.tr("Score"), lang.tr("Health"))
        super().__init__(headings, parent)
        self._session, self._matchup, self._lang = session, matchup, lang
        self._sorting = (ORDER, False)
        self.is_changing = False
        """While rows come and go, which moves the selection without the GM having done so."""
        self.refresh()
        matchup.changed.connect(self.refresh)
        session.view_changed.connect(self.refresh)

    def refresh(self) -> None:
        self.fight = self._session.shown_fight
        self._order = order_of_play(self.fight, self._session.rules)
        self.has_gauges = any(map(self.gauges, self._order))
        keys: dict[int, Callable[[Combatant], Any]] = {
            NAME: lambda each: (fold(each.sheet.name), len(each.tag), each.tag),
            SIDE: lambda each: fold(each.acting.side),
            STATUS: lambda each: (not each.standing, not self.fight.unspent_turns(each), each.hidden),
            SCORE: lambda each: self.participant(each).score,
            HEALTH: lambda each: each.health,
        }
        column, descending = self._sorting
        rows = sorted(self._order, key=keys[column]) if column in keys else self._order
        self.is_changing = True
        try:
            self.replace(rows[::-1] if descending else rows)
        finally:
            self.is_changing = False

    def key(self, row: Combatant) -> int:
        return row.id

    def text(self, row: Combatant, column: int) -> str:
        if column == ORDER:
            return str(self._order.index(row) + 1) if row in self._order else ""
        if column == STATUS:
            return DOT.join(self._status(row))
        if column == SCORE:
            return str(self.participant(row).score)
        return (
            f"{row.health} / {row.max_health}" if column == HEALTH else row.name if column == NAME else self.side(row)
        )

    def role_of(self, combatant: Combatant) -> int | None:
        """ACTIVE or REACTIVE, if they are in the exchange being set up."""
        setup = self._matchup.setup
        if self._session.past_round is not None:
            return None
        return ACTIVE if combatant.id == setup.active else REACTIVE if combatant.id in setup.targets else None

    def participant(self, combatant: Combatant) -> Participant:
        rules = self._session.rules
        if combatant.id not in self.fight.combatants:  # A row on its way out.
            return participant_of(combatant, first_stance(combatant.sheet, rules), rules)
        present = self._session.past_round is None and combatant.id in self._session.fight.combatants
        if present and self.role_of(combatant) is not None:
            return self._matchup.setup.participant(combatant.id, self._session.fight, rules)
        return self.fight.participant(combatant.id, rules)

    def _status(self, combatant: Combatant) -> list[str]:
        if combatant.host is not None:
            return self.conditions(combatant)
        if not combatant.standing:
            return [self._lang.tr(WITHDRAWALS.get(combatant.status, HEALTH_STATES["out"]))]
        acted = "" if self.fight.unspent_turns(combatant) else self._lang.tr("has acted")
        return [*filter(None, [acted]), *self.conditions(combatant)]

    def _turns(self, combatant: Combatant) -> list[str]:
        """Nothing for one who has a single turn and plays it in the usual order."""
        lang, left = self._lang, turns_left(self.fight, combatant)
        several = lang.trn("{n} turn", "{n} turns", left) if left and combatant.acting.turns > 1 else ""
        waits = lang.tr("waits") if left and combatant.id in self.fight.turns.waiting else ""
        return [text for text in (waits, several) if text]

    def side(self, combatant: Combatant) -> str:
        """With its attitude, unless that is the usual one for a hero, or for anyone else."""
        name, attitude = combatant.acting.side, self.fight.attitude(combatant.side)
        if attitude == ("ally" if combatant.acting.player else "foe") or is_neutral_side(name):
            return name
        word = self._lang.tr(ATTITUDES[attitude])
        return f"{isolated(name)} ({word})" if name else word

    def conditions(self, combatant: Combatant, brief: bool = False) -> list[str]:
        """In brief, they do not say when they apply or how long they last."""
        hidden = [self._lang.tr("hidden")] if combatant.hidden else []
        hidden += [self._lang.tr(WITHDRAWALS[combatant.status])] if combatant.status in WITHDRAWALS else []
        if host := self.fight.combatants.get(combatant.host or 0):
            hidden.append(away_text(self._lang, host.own_name))
            hidden += [self._lang.tr("in secret")] if combatant.secret else []
        shown = (Condition(each.name, each.modifier) if brief else each for each in combatant.conditions)
        borne = [condition_text(self._lang, each, self.fight, combatant.id) for each in shown]
        return [*hidden, *borne, *self._turns(combatant)]

    def gauges(self, combatant: Combatant) -> list[tuple[str, bool]]:
        """Each in brief, and whether it is full: the GM's own first. A host shows those that the two play with."""
        rules = self._session.rules
        if (rules.indicators == "health" and not combatant.sheet.gauges) or combatant.id not in self.fight.combatants:
            return []
        own = levels(combatant.sheet, combatant.spent, rules)
        shown = levels_in_hand(self.fight, combatant.id, rules) if combatant.guest else own
        worth_it = sorted(
            (each for each in shown if each.value or each.maximum), key=lambda each: each.key in BOOK_GAUGES
        )
        return [(level_text(self._lang, each, short=True), each.value == each.maximum) for each in worth_it]

    def face(self, combatant: Combatant) -> Face:
        return self._session.faces.of(combatant)

    @property
    def portraits(self) -> Mapping[str, bytes]:
        return self._session.campaign.portraits

    def summary(self, combatant: Combatant, participant: Participant) -> str:
        """Their opponent or else their weapon, for the line under the name."""
        lang = self._lang
        if not combatant.standing:
            state = "" if combatant.health else lang.tr("out of the fight")
        elif self.fight.is_neutral(combatant):
            state = self.side(combatant)
        elif test := running_test(self.fight, combatant.id):
            state = test_title(lang, test.last.intent.label, subject_of(test.last))
        elif opponent := standing_opponent(self.fight, combatant.id):
            state = lang.tr("vs {name}", name=opponent.name)
        else:
            state = weapon_text(participant.stance.weapon, participant.weapon)
        defending = lang.tr("defends only") if participant.stance.defending and combatant.standing else ""
        return dotted(state, defending)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Only how the roster is shown: the order of play stays."""
        self._sorting = (max(column, ORDER), order == Qt.SortOrder.DescendingOrder)
        self.refresh()

    def move(self, ids: Sequence[int], to_row: int) -> None:
        """Make the order on screen, with these moved before a row, the order of play."""
        shown = [each.id for each in self.rows]
        before, after = ([who for who in part if who not in ids] for part in (shown[:to_row], shown[to_row:]))
        order = [*before, *(who for who in shown if who in ids), *after]
        if order != shown:
            self._session.do(Reorder(tuple(order)))
