"""The gauges that bear on a fight: shields, ammunition, and the État général."""

import numpy as np

from tracker.base import limits
from tracker.forecasts.crowd import Crowd
from tracker.forecasts.fights.grid import Array, Grid, Party
from tracker.rules.traits import GENERAL

NO_GAUGE = 0
"""A row that stays empty."""


class Gauges:
    def __init__(self, crowd: Crowd, grid: Grid, changing: set[str]) -> None:
        """Conditions may change those named in `changing`."""
        self._fighters, self._grid = crowd.fighters, grid
        kept = {
            (who, level.key): level
            for who, each in enumerate(crowd.fighters)
            for level in each.gauges
            if level.shield
            or (level.key == GENERAL and GENERAL in changing)
            or any(arms.spends == level.key for arms in (*each.attack, *each.defence))
        }
        self._rows = {key: row for row, key in enumerate(kept, 1)}
        self._maximum = [0, *(each.maximum for each in kept.values())]
        self._points = grid.cells([0, *(each.value for each in kept.values())], np.int16)
        shields = {who: self._rows[who, key] for (who, key), level in kept.items() if level.shield}
        self._shields = np.array([shields.get(who, NO_GAUGE) for who in range(len(crowd.fighters))])
        self.any_shield = bool(shields)

    def row(self, who: int, key: str) -> int:
        """Their own, or else that of the Mega in them."""
        if all(each.key != key for each in self._fighters[who].gauges):
            who = next((mega for mega, each in enumerate(self._fighters) if each.host == who), who)
        return self._rows.get((who, key), NO_GAUGE)

    def are_empty(self, rows: Array, fights: Array) -> Array:
        empty: Array = (self._points[self._grid.at(rows, fights)] == 0) & (rows != NO_GAUGE)
        return empty

    def spend(self, rows: Array, fights: Array) -> None:
        at = self._grid.at(rows, fights)
        self._points[at] = np.maximum(self._points[at] - 1, 0)

    def past_shield(self, struck: Party, damage: Array) -> Array:
        """What reaches health, once the shield has taken its share."""
        at = self._grid.at(self._shields[struck.who], struck.fights)
        left = self._points[at]
        taken = np.minimum(left, damage)
        self._points[at] = left - taken
        through: Array = damage - taken
        return through

    def change(self, who: int, key: str, fights: Array, points: int) -> Array:
        """Returns what it has gained within its bounds."""
        row = self.row(who, key)
        at, least = self._grid.at(row, fights), -limits.STAT if key == GENERAL and row != NO_GAUGE else 0
        was = self._points[at]
        now = (was + points).clip(least, self._maximum[row])
        self._points[at] = now
        gained: Array = now - was
        return gained
