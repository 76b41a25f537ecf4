"""Who is fighting whom in each fight: opponents, those that the GM set, crowding, and reach."""

from collections.abc import Iterator

import numpy as np

from tracker.encounter.state import turns
from tracker.forecasts.crowd import NOBODY, Crowd
from tracker.forecasts.fights.grid import Array, Cells, Grid, PairSet, Party
from tracker.forecasts.fights.order import Order


class Pairings:
    def __init__(self, crowd: Crowd, grid: Grid, health: Cells) -> None:
        fighters, rules, size = crowd.fighters, crowd.rules, len(crowd.fighters)
        self._grid, self._health = grid, health
        camps = np.array([each.camp for each in fighters])
        foes = (camps != camps[:, None]) & (camps != NOBODY)
        for who, each in enumerate(fighters):
            foes[who, list(each.mistaken)] = False
        self._foes = [np.flatnonzero(each) for each in foes]
        self._opponent = grid.cells([each.opponent for each in fighters], np.int16)
        self._any_pinned = any(each.pinned for each in fighters)
        met = {*crowd.met, *(pair[::-1] for pair in crowd.met)}
        flags = [(each.pinned, each.fought, (who, each.opponent) in met) for who, each in enumerate(fighters)]
        self._pinned, self._fought, self._met_opponent = (
            grid.cells(each if self._any_pinned else [], bool) for each in zip(*flags, strict=True)
        )
        self.penalties = np.array([rules.crowding(n) for n in range(max(f.attackers for f in fighters) + size)])
        """By the number of other attackers."""
        self._attackers = grid.cells([each.attackers for each in fighters] if rules.outnumbered else [], np.int16)
        repeats = crowd.attacks or self._any_pinned or any(each.turns > 1 for each in fighters)
        self._attacks = PairSet(grid, size, crowd.attacks, ordered=True) if rules.outnumbered and repeats else None
        shooting = rules.out_of_reach and any(arms.from_afar for each in fighters for arms in each.attack)
        self._hand_to_hand = PairSet(grid, size, crowd.hand_to_hand, ordered=False) if shooting else None

    def targets(self, who: int, fights: Array) -> Array:
        """Their last opponent, else the standing foe that the fewest are already fighting, else `NOBODY`."""
        targets: Array = self._opponent.rows[who].take(fights).astype(np.intp)
        lost = np.flatnonzero((targets == NOBODY) | (self._health[self._grid.at(targets, fights)] == 0))
        if lost.size:
            targets[lost] = self._choose(who, fights[lost]) if self._foes[who].size else NOBODY
            found = lost[targets[lost] != NOBODY]
            at = self._grid.at(who, fights[found])
            self._opponent[at] = targets[found]
            if self._any_pinned:
                self._pinned[at] = False
        return targets

    def _choose(self, who: int, fights: Array) -> Array:
        foes, size = self._foes[who], len(self._foes)
        standing, opponent = self._health.rows.take(fights, axis=1) > 0, self._opponent.rows.take(fights, axis=1)
        slots = ((opponent + 1) * standing).astype(np.intp) * fights.size + np.arange(fights.size)
        crowding = np.bincount(slots.ravel(), minlength=(size + 1) * fights.size).reshape(size + 1, -1)[foes + 1]
        rank = turns.target_rank(opponent[foes] == who, crowding) * size + foes[:, None]
        best = np.where(standing[foes], rank, 1 << 30).min(axis=0)
        return np.where(best < 1 << 30, best % size, NOBODY)

    def owing(self, order: Order) -> Iterator[tuple[int, Array]]:
        """In each fight, the first in order who has yet to meet the opponent that the GM set."""
        if not self._any_pinned:
            return
        owing = turns.owes_exchange(self._pinned.rows, self._fought.rows, self._met_opponent.rows)
        unclaimed = np.ones(self._grid.width, bool)
        for who in np.flatnonzero(owing.any(axis=1)).tolist():
            fights = np.flatnonzero(owing[who] & unclaimed & order.able(who))
            opponents = self._opponent.rows[who, fights].astype(np.intp)
            fights = fights[(opponents != NOBODY) & (self._health[self._grid.at(opponents, fights)] > 0)]
            if fights.size:
                unclaimed[fights] = False
                yield who, fights

    def crowding(self, who: int, other: Party) -> Array:
        """What being outnumbered adds to the score of those attacked. It counts this attacker for the next."""
        again = False if self._attacks is None else self._attacks.add(who, other)
        others = self._attackers[other.at] - again
        self._attackers[other.at] = others + 1
        return self.penalties.take(others)

    def within_reach(self, who: int, other: Party, shoots: Array, shoots_back: Array) -> Array | bool:
        """Whether those attacked can strike back. An attack that is not from afar brings the two together."""
        if self._hand_to_hand is None:
            return True
        return self._hand_to_hand.add(who, other, ~shoots) | ~shoots | shoots_back

    def engage(self, own: Party, other: Party) -> None:
        at = other.at
        if self._any_pinned:
            self._fought[own.at] = self._fought[at] = self._met_opponent[own.at] = True
            self._met_opponent[at] |= self._opponent[at] == own.who
            at = at[~self._pinned[at]]
        self._opponent[at] = own.who

    def forget(self, who: int, fights: Array) -> None:
        """One who has fallen. That matters only to those whom the GM had set against them."""
        if self._any_pinned:
            self._pinned.rows[:, fights] &= self._opponent.rows[:, fights] != who

    def end_round(self) -> None:
        for each in (self._fought, self._met_opponent, self._attackers):
            each.rows[:] = 0
        if self._attacks is not None:
            self._attacks.clear()
