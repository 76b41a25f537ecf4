"""From a balance to the damage that each side deals, through tables that the engine fills."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from tracker.base import limits
from tracker.forecasts.crowd import Arms, Crowd
from tracker.forecasts.fights.grid import Array
from tracker.rules.opposition import resolve

_TOTALS = [sum(dice) for dice in product(range(1, 7), repeat=2)]
ROLLS = list(product(_TOTALS, repeat=2))
"""The attacker's and the target's, all equally likely. The second counts only where both roll."""
_WIDEST_BALANCE = 3 * limits.STAT + 6
"""Where the tables stop. From there on, whatever the weapon, the armour and the least damage, each further point of
balance adds the same damage."""


@lru_cache(maxsize=2048)
def _margins(balance: int, both_roll: bool) -> Array:
    results = (resolve(balance, own, other if both_roll else None) for own, other in product(range(2, 13), repeat=2))
    by_totals = np.array([(each.active_margin, each.reactive_margin) for each in results], np.int16).reshape(11, 11, 2)
    places = np.array(_TOTALS) - 2
    margins: Array = by_totals[places][:, places].reshape(-1, 2)
    return margins


class Blows:
    def __init__(self, crowd: Crowd, arms: Sequence[Arms], widest: int) -> None:
        """No balance will be further from 0 than `widest`."""
        fighters, rules = crowd.fighters, crowd.rules
        self._limit = min(widest, _WIDEST_BALANCE)
        self._ways = (False, True) if crowd.simultaneous else (False,)
        margins = [_margins(*each) for each in product(range(-self._limit, self._limit + 1), self._ways)]
        self._margins = np.array(margins).transpose(2, 0, 1).copy()
        self._best_margins = self._margins.max(axis=2)
        bonuses = [each.weapon if each.wounds else None for each in arms]
        weapons, armours = list(dict.fromkeys([None, *bonuses])), list(dict.fromkeys(each.armour for each in fighters))
        span = range(int(self._margins.max()) + 1)
        self._damage = np.array(
            [0 if w is None else rules.damage(m, w, a) for w, a, m in product(weapons, armours, span)], np.int16
        )
        self.weapon = np.array([weapons.index(each) for each in bonuses]) * len(armours) * len(span)
        """By arms. Added to the `armour` of whoever is struck, it makes a kind of blow. At 0 it never wounds."""
        self.armour = np.array([armours.index(each.armour) for each in fighters]) * len(span)
        self._both_roll = np.zeros((len(fighters), len(fighters)), np.intp)
        for one, other in crowd.simultaneous:
            self._both_roll[one, other] = self._both_roll[other, one] = 1

    def table(self, balance: Array, who: int, targets: Array) -> Array:
        within = balance.clip(-self._limit, self._limit) if self._limit == _WIDEST_BALANCE else balance
        table: Array = within + self._limit
        if len(self._ways) == 2:
            table = table * 2 + self._both_roll[who][targets]
        return table

    def damage(self, balance: Array, table: Array, kinds: Sequence[Array], rolls: Array) -> list[Array]:
        """What the attacker deals, then the target. `rolls` are places in `ROLLS`."""
        draw = table * len(ROLLS) + rolls
        dealt = [self._damage.take(kind + each.take(draw)) for kind, each in zip(kinds, self._margins, strict=True)]
        if self._limit == _WIDEST_BALANCE:
            for side, lead in enumerate((balance, -balance)):
                last = kinds[side] + self._limit
                gain = self._damage[last + 1] - self._damage[last]
                dealt[side] = dealt[side] + np.maximum(lead - self._limit, 0) * gain
        return dealt

    def could_hurt(self, table: Array, kinds: Sequence[Array]) -> Array:
        given, taken = (self._damage[kind + best[table]] for kind, best in zip(kinds, self._best_margins, strict=True))
        could: Array = given + taken > 0
        return could
