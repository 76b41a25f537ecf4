"""Who has which condition in each fight, what that adds up to, and when each ends."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tracker.forecasts.crowd import NOBODY, Borne, Crowd
from tracker.forecasts.fights.grid import Array, Cells, Grid, Party
from tracker.rules.conditions import ConditionKind


class Track(NamedTuple):
    kind: ConditionKind
    turn_of: int
    left: Cells
    """0 for those who do not have it. Else its rounds, or 1 if it does not count them."""


class Conditions:
    def __init__(self, crowd: Crowd, grid: Grid) -> None:
        self._grid, self._inflicted, size = grid, crowd.inflicted, len(crowd.fighters)
        bearers: defaultdict[Borne, list[int]] = defaultdict(list)
        for who, each in enumerate(crowd.fighters):
            for borne in each.conditions:
                bearers[borne].append(who)
        every = dict.fromkeys([*bearers, *map(Borne, self._inflicted)])
        self.tracks = [Track(*each, grid.cells([0] * size, np.int16)) for each in every]
        kinds = [each.kind for each in every]
        self.changing = {each.gauge for each in kinds if each.change}
        """The gauges that they change."""
        self.any_given = bool(kinds)
        self.can_disarm = any(each.no_weapon for each in kinds)
        self.can_stop = any(each.no_turn for each in kinds)
        self._modifiers = [grid.cells([0] * size, np.int32) for _ in range(2 if kinds else 0)]
        """Their sum for one who is attacked, and for one who attacks."""
        self._no_weapon, self.no_turn = (
            grid.cells([0] * size if needed else [], np.int16) for needed in (self.can_disarm, self.can_stop)
        )
        """How many of them take each one's weapon, and turns."""
        self.freed = grid.cells([False], bool)
        """The fights in which someone may have got their turns back."""
        for track, borne in zip(self.tracks, every, strict=True):
            for who in bearers[borne]:
                self._give(track, grid.at(who, np.arange(grid.width)))

    def modifier(self, party: Party, starting: bool) -> Array:
        return self._modifiers[starting][party.at]

    def disarmed(self, party: Party) -> Array:
        return self._no_weapon[party.at] > 0

    def add_to_score(self, at: Array, points: Array) -> None:
        for each in self._modifiers:
            each[at] += points

    def inflict(self, struck: Array, kinds: Array) -> None:
        """On these cells, by their places in `Crowd.inflicted`. Each takes the place of any of the same name."""
        for place, kind in enumerate(self._inflicted):
            at = struck[kinds == place]
            for track in (each for each in self.tracks if each.kind.name == kind.name):
                (self._give if (track.kind, track.turn_of) == (kind, NOBODY) else self._end)(track, at)

    def end_exchange(self, party: Party, starting: bool) -> None:
        for track in self.tracks:
            if track.kind.once and track.kind.applies(starting):
                self._end(track, party.at)

    @property
    def await_turns(self) -> bool:
        return any(each.kind.lasts == "turn" for each in self.tracks)

    def end_turn(self, party: Party) -> None:
        for track in (each for each in self.tracks if each.kind.lasts == "turn"):
            if track.turn_of == NOBODY:
                self._end(track, party.at)
            elif (fights := party.fights[np.broadcast_to(party.who == track.turn_of, party.fights.shape)]).size:
                for bearer in np.flatnonzero(track.left.rows.any(axis=1)).tolist():
                    self._end(track, self._grid.at(bearer, fights))

    def end_round(self, unspent: Array) -> None:
        """A turn that it leaves unspent counts as spent."""
        for track in self.tracks:
            left = track.left.rows
            if track.kind.rounds:
                self._end(track, np.flatnonzero(left == 1))
                left -= left > 0
            elif track.kind.lasts == "turn":
                ended = unspent if track.turn_of == NOBODY else unspent[track.turn_of]
                self._end(track, np.flatnonzero((left > 0) & ended))
        self.tracks = [each for each in self.tracks if each.kind in self._inflicted or each.left.rows.any()]

    def acting(self) -> list[list[Track]]:
        """Those that act at a round's end, by name. What heals comes first."""
        named = defaultdict(list)
        for track in sorted((each for each in self.tracks if each.kind.change), key=lambda each: each.kind.change < 0):
            named[track.kind.name].append(track)
        return list(named.values())

    def _give(self, track: Track, at: Array) -> None:
        self._count(track.kind, at[track.left[at] == 0], 1)
        track.left[at] = track.kind.rounds or 1

    def _end(self, track: Track, at: Array) -> None:
        at = at[track.left[at] > 0]
        track.left[at] = 0
        self._count(track.kind, at, -1)
        if track.kind.no_turn:
            self.freed[at % self._grid.width] = True

    def _count(self, kind: ConditionKind, at: Array, sign: int) -> None:
        for starting, sums in zip((False, True), self._modifiers, strict=True):
            if kind.modifier and kind.applies(starting):
                sums[at] += sign * kind.modifier
        if kind.no_weapon:
            self._no_weapon[at] += sign
        if kind.no_turn:
            self.no_turn[at] += sign
