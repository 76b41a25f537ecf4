"""Whose turn it is in each fight, as `turns.due` has it."""

from collections.abc import Iterator

import numpy as np

from tracker.forecasts.crowd import NOBODY, Crowd
from tracker.forecasts.fights.conditions import Conditions
from tracker.forecasts.fights.grid import Array, Cells, Grid, Party

_NEVER = 1 << 30


class Order:
    """All the fights go through the usual order together. Those that have left it are then brought back to it."""

    def __init__(self, crowd: Crowd, grid: Grid, health: Cells, conditions: Conditions) -> None:
        fighters, self._health, self._conditions = crowd.fighters, health, conditions
        self._turns = np.array([each.turns for each in fighters], np.int8)
        self._most = int(self._turns.max())
        self._plays = np.array([each.camp != NOBODY for each in fighters])
        self._spent = grid.cells([each.spent for each in fighters], np.int8)
        self._any_waiting = any(each.waiting for each in fighters)
        self._waiting = grid.cells([each.waiting for each in fighters] if self._any_waiting else [], np.int16)
        self._friends_fight = any(
            each.mistaken or (each.opponent != NOBODY and fighters[each.opponent].camp == each.camp)
            for each in fighters
        )
        self._foeless = grid.cells([False] * len(fighters), bool)
        self._disturbed = conditions.freed
        """The fights in which someone may be due whose place in the order has gone by."""

    def turns(self) -> Iterator[tuple[int, Array]]:
        """Who plays next, and in which fights, to the end of the round. Each must be played before the next."""
        for spent in range(self._most):
            for who in np.flatnonzero(self._plays & (self._turns > spent)).tolist():
                yield from self.overdue(spent * len(self._turns) + who)
                due = (self._spent.rows[who] == spent) & self.able(who)
                if self._any_waiting:
                    due &= self._waiting.rows[who] == 0
                yield who, np.flatnonzero(due)
        if self._any_waiting:
            self._disturbed.rows[:] = True
        yield from self.overdue()

    def overdue(self, before: int = _NEVER) -> Iterator[tuple[int, Array]]:
        """The turns that come before this rank, in the fights that were disturbed."""
        fights, size = np.flatnonzero(self._disturbed.rows), len(self._turns)
        while fights.size:
            spent = self._spent.rows.take(fights, axis=1).astype(np.int32)
            due = (spent < self._turns[:, None]) & self._plays[:, None] & ~self._foeless.rows.take(fights, axis=1)
            due &= self._health.rows.take(fights, axis=1) > 0
            if self._conditions.can_stop:
                due &= self._conditions.no_turn.rows.take(fights, axis=1) == 0
            if self._any_waiting:
                spent += self._waiting.rows.take(fights, axis=1) * self._most
            rank = np.where(due, spent * size + np.arange(size, dtype=np.int32)[:, None], _NEVER).min(axis=0)
            fights, first = fights[rank < before], rank[rank < before] % size
            for who in np.flatnonzero(np.bincount(first)).tolist():
                yield who, fights[first == who]
        self._disturbed.rows[:] = False

    def able(self, who: int) -> Array:
        """Whether they take turns at all."""
        able: Array = (self._health.rows[who] > 0) & self._plays[who]
        return able & (self._conditions.no_turn.rows[who] == 0) if self._conditions.can_stop else able

    def find_no_foe(self, party: Party) -> None:
        self._foeless[party.at] = True

    def spend(self, party: Party, spending: Array | bool = True) -> None:
        """A turn, for those who have one left."""
        was = self._spent[party.at]
        spends = (was < self._turns[party.who]) & spending
        self._spent[party.at] = was + spends
        if self._any_waiting:
            waited = party.where(spends & (self._waiting[party.at] > 0))
            self._waiting[waited.at], self._disturbed[waited.fights] = 0, True
        if self._conditions.await_turns:
            self._conditions.end_turn(party.where(spends))
        if self._friends_fight:  # An exchange can then give an opponent to one who saw no foe.
            fights = party.fights[self._foeless.rows.take(party.fights, axis=1).any(axis=0)]
            self._foeless.rows[:, fights], self._disturbed[fights] = False, True

    def put_out(self, mega: Party, body: Party) -> None:
        """Their turns go with the Mega."""
        self._spent[mega.at] = self._spent[body.at]
        self._spent[body.at] = self._turns[body.who]
        self._disturbed[mega.fights] = True

    def end_round(self) -> None:
        self._conditions.end_round(self._spent.rows < self._turns[:, None])
        for each in (self._spent, self._waiting, self._foeless, self._disturbed):
            each.rows[:] = 0
        self._any_waiting = False
