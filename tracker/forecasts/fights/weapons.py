"""Which stance each fighter takes, as `Fight.stance` has it: ammunition, lost weapons, and only defending."""

import numpy as np

from tracker.forecasts.crowd import NOBODY, Arms, Crowd
from tracker.forecasts.fights.conditions import Conditions
from tracker.forecasts.fights.gauges import NO_GAUGE, Gauges
from tracker.forecasts.fights.grid import Array, Grid, Party


class Weapons:
    """A stance is a place in `arms`."""

    def __init__(self, crowd: Crowd, grid: Grid, gauges: Gauges, conditions: Conditions) -> None:
        self._gauges, self._conditions, self._lasts = gauges, conditions, crowd.rules.stance_lasts
        self.arms: list[Arms] = []
        usual, rows = np.zeros((2, len(crowd.fighters)), np.intp), []
        for who, each in enumerate(crowd.fighters):
            for defending, choices in enumerate(filter(None, (each.attack, each.defence))):
                first = usual[defending:, who] = len(self.arms)
                self.arms += choices
                last = len(self.arms) - 1
                rows += [(first + 1, last, gauges.row(who, arms.spends), defending) for arms in choices]
        self._spare, self._bare_hands, self._ammunition, self._defending = np.array(rows).T.copy()
        self.scores = np.array([each.score for each in self.arms])
        self.from_afar = np.array([each.from_afar for each in self.arms])
        self._wounds = np.array([each.wounds for each in self.arms])
        kinds = crowd.inflicted
        self.inflicts = np.array([kinds.index(each.inflicts) if each.inflicts else NOBODY for each in self.arms])
        """Places in `Crowd.inflicted`."""
        self._usual, self._any_ammunition = usual[0], bool((self._ammunition != NO_GAUGE).any())
        can_change = self._any_ammunition or conditions.can_disarm or self._defending.any()
        self._kept = [grid.cells(each, np.int32) for each in usual] if can_change else []
        """For attacking, and for being attacked."""

    def stances(self, party: Party, starting: bool) -> Array:
        stances: Array = self._kept[not starting][party.at].astype(np.intp) if self._kept else self._usual[party.who]
        if self._any_ammunition:
            empty = np.flatnonzero(self._gauges.are_empty(self._ammunition[stances], party.fights))
            stances[empty] = self._spare[stances[empty]]
            while empty.size:
                empty = empty[self._gauges.are_empty(self._ammunition[stances[empty]], party.fights[empty])]
                stances[empty] += 1
        if self._conditions.can_disarm:
            lost = np.flatnonzero(self._conditions.disarmed(party))
            stances[lost] = self._bare_hands[stances[lost]]
        return stances

    def shoot(self, party: Party, stances: Array, within_reach: Array | bool) -> None:
        if self._any_ammunition:
            self._gauges.spend(self._ammunition[stances] * (self._wounds[stances] & within_reach), party.fights)

    def keep(self, party: Party, stances: Array) -> None:
        """For their next exchange. One who is disarmed will take the same weapon again."""
        if not (self._kept and self._lasts):
            return
        changed = (stances != self._kept[0][party.at]) | (stances != self._kept[1][party.at])
        if self._conditions.can_disarm:
            changed &= ~self._conditions.disarmed(party)
        at, stances = party.at[changed], stances[changed]
        self._kept[1][at] = stances
        attacking = self._defending[stances] == 0
        self._kept[0][at[attacking]] = stances[attacking]
