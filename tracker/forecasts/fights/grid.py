"""The state of many fights: arrays with a row for each fighter, and a column for each fight still going."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tracker.forecasts.crowd import Pairs

Array = NDArray[Any]


class Cells:
    """Indexed by what `Grid.at` gives, which is several times quicker than by row and column."""

    def __init__(self, rows: Array) -> None:
        self.rows = rows

    def __getitem__(self, at: Array) -> Array:
        found: Array = self.rows.take(at)
        return found

    def __setitem__(self, at: Array, values: Array | int) -> None:
        self.rows.reshape(-1)[at] = values


class Party(NamedTuple):
    """One side of an exchange, in each of some fights."""

    who: Array | int
    fights: Array
    at: Array

    def where(self, chosen: Array) -> "Party":
        places = np.flatnonzero(chosen)
        return Party(self.who if isinstance(self.who, int) else self.who[places], self.fights[places], self.at[places])


class Grid:
    def __init__(self, count: int) -> None:
        self.width = count
        self._all: list[Cells] = []

    def cells(self, values: Sequence[object] | Array, kind: DTypeLike) -> Cells:
        """Every fight starts from these, one for each row."""
        self._all.append(Cells(np.repeat(np.array(values, kind)[:, None], self.width, axis=1)))
        return self._all[-1]

    def at(self, rows: Array | int, fights: Array) -> Array:
        return rows * self.width + fights

    def party(self, who: Array | int, fights: Array) -> Party:
        return Party(who, fights, self.at(who, fights))

    def keep(self, going: Array) -> None:
        fights = np.flatnonzero(going)
        self.width = fights.size
        for each in self._all:
            each.rows = each.rows.take(fights, axis=1)

    def snapshot(self) -> list[Array]:
        return [each.rows.copy() for each in self._all]

    def unchanged_since(self, snapshot: list[Array]) -> Array:
        same = [(was == now.rows).all(axis=0) for was, now in zip(snapshot, self._all, strict=True)]
        unchanged: Array = np.logical_and.reduce(same)
        return unchanged


class PairSet:
    """In each fight, a set of pairs of fighters. A pair takes one bit, since a great crowd has very many."""

    def __init__(self, grid: Grid, size: int, pairs: Pairs, ordered: bool) -> None:
        numbers = np.arange(size * size).reshape(size, size)
        numbers = numbers if ordered else np.minimum(numbers, numbers.T)
        self._grid, self._row, self._bit = grid, numbers // 8, (1 << numbers % 8).astype(np.uint8)
        first = np.zeros(self._row.max() + 1, np.uint8)
        for pair in pairs:
            first[self._row[pair]] |= self._bit[pair]
        self._bits = grid.cells(first, np.uint8)

    def add(self, who: int, others: Party, adding: Array | bool = True) -> Array:
        """Returns whether each pair was there already."""
        at, bit = self._grid.at(self._row[who][others.who], others.fights), self._bit[who][others.who]
        was = self._bits[at]
        self._bits[at] = was | bit * adding
        there: Array = was & bit > 0
        return there

    def clear(self) -> None:
        self._bits.rows[:] = 0
