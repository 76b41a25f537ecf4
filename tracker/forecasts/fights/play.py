"""Exchanges and the ends of rounds, in the order in which the engine applies their effects."""

from collections.abc import Iterator

import numpy as np

from tracker.base import limits
from tracker.forecasts.crowd import NOBODY, Crowd
from tracker.forecasts.fights.blows import ROLLS, Blows
from tracker.forecasts.fights.conditions import Conditions, Track
from tracker.forecasts.fights.gauges import Gauges
from tracker.forecasts.fights.grid import Array, Grid, Party
from tracker.forecasts.fights.order import Order
from tracker.forecasts.fights.pairings import Pairings
from tracker.forecasts.fights.weapons import Weapons
from tracker.rules.traits import GENERAL


class Fights:
    def __init__(self, crowd: Crowd, count: int, seed: int) -> None:
        fighters, rules, grid = crowd.fighters, crowd.rules, Grid(count)
        self._crowd, self.grid, self._dice = crowd, grid, np.random.default_rng(seed)
        self.health = grid.cells([each.health if each.host == NOBODY else 0 for each in fighters], np.int16)
        """0 for one who is away."""
        self.away = grid.cells([each.host != NOBODY for each in fighters], bool)
        self._guests = [(who, each) for who, each in enumerate(fighters) if each.host != NOBODY]
        self._conditions = Conditions(crowd, grid)
        self._gauges = Gauges(crowd, grid, self._conditions.changing)
        self._weapons = Weapons(crowd, grid, self._gauges, self._conditions)
        self._order = Order(crowd, grid, self.health, self._conditions)
        self._pairings = Pairings(crowd, grid, self.health)
        self._inflicting = bool(crowd.inflicted)
        most = max(each.max_health for each in fighters) if rules.penalties else 0
        rows = {top: [rules.penalty(n, top) for n in range(most + 1)] for top in {f.max_health for f in fighters}}
        self._penalty = np.array([rows[each.max_health] for each in fighters], np.int8)
        self._blows = Blows(crowd, self._weapons.arms, self._widest_balance())
        self.could_hurt: Array | None = None
        """If it is set: the fights in which an exchange has since had a chance to hurt someone."""

    def _widest_balance(self) -> int:
        swing = max(sum(abs(each.kind.modifier) for each in fighter.conditions) for fighter in self._crowd.fighters)
        swing += sum(abs(each.modifier) for each in self._crowd.inflicted)
        swing += limits.STAT if GENERAL in self._conditions.changing else 0
        penalties = int(self._penalty.min()) + int(self._pairings.penalties.min())
        return int(np.ptp(self._weapons.scores)) + 2 * swing - penalties

    def play_round(self) -> Iterator[None]:
        for who, fights in self._order.turns():
            yield
            self._take_turn(who, fights)
        while owing := list(self._pairings.owing(self._order)):
            yield
            for who, fights in owing:
                self._take_turn(who, fights)
            for who, fights in self._order.overdue():
                self._take_turn(who, fights)

    def _take_turn(self, who: int, fights: Array) -> None:
        targets = self._pairings.targets(who, fights)
        if (alone := targets == NOBODY).any():
            self._order.find_no_foe(self.grid.party(who, fights[alone]))
            fights, targets = fights[~alone], targets[~alone]
        if fights.size:
            self.exchange(who, targets, fights, self._dice.integers(len(ROLLS), size=fights.size, dtype=np.int16))

    def exchange(self, who: int, targets: Array, fights: Array, rolls: Array) -> None:
        weapons, blows, conditions, rules = self._weapons, self._blows, self._conditions, self._crowd.rules
        own, other = self.grid.party(who, fights), self.grid.party(targets, fights)
        attack, defence = weapons.stances(own, True), weapons.stances(other, False)
        balance = self._score(own, attack, True) - self._score(other, defence, False)
        if rules.outnumbered:
            balance -= self._pairings.crowding(who, other)
        in_reach = self._pairings.within_reach(who, other, weapons.from_afar[attack], weapons.from_afar[defence])
        kinds = blows.weapon[attack] + blows.armour[targets], blows.weapon[defence] * in_reach + blows.armour[who]
        table = blows.table(balance, who, targets)
        given, taken = blows.damage(balance, table, kinds, rolls)
        if self.could_hurt is not None:
            self.could_hurt[fights] |= blows.could_hurt(table, kinds)
        if self._gauges.any_shield:
            given, taken = self._gauges.past_shield(other, given), self._gauges.past_shield(own, taken)
        weapons.keep(own, attack)
        weapons.keep(other, defence)
        self._order.spend(own)
        if rules.reacting_is_acting:
            self._order.spend(
                other, (conditions.no_turn[other.at] == 0) & in_reach if conditions.can_stop else in_reach
            )
        self._pairings.engage(own, other)
        weapons.shoot(own, attack, True)
        weapons.shoot(other, defence, in_reach)
        conditions.end_exchange(own, True)
        conditions.end_exchange(other, False)
        self._wound(other, given, attack)
        self._wound(own, taken, defence)
        self._put_out_megas()

    def _score(self, party: Party, stances: Array, starting: bool) -> Array:
        score: Array = self._weapons.scores[stances]
        if self._conditions.any_given:
            score = score + self._conditions.modifier(party, starting)
        if self._crowd.rules.penalties:
            score = score + self._penalty.take(
                party.who * self._penalty.shape[1] + self.health[party.at].astype(np.intp)
            )
        return score

    def _wound(self, struck: Party, damage: Array, stances: Array) -> None:
        left = (self.health[struck.at] - damage).clip(0, limits.HEALTH)
        self.health[struck.at] = left
        if self._inflicting and ((kinds := self._weapons.inflicts[stances]) != NOBODY).any():
            marked = np.flatnonzero((kinds != NOBODY) & (damage > 0) & (left > 0))
            self._conditions.inflict(struck.at[marked], np.broadcast_to(kinds, left.shape)[marked])

    def _put_out_megas(self) -> None:
        for who, each in self._guests:
            fights = np.flatnonzero(self.away.rows[who] & (self.health.rows[each.host] == 0))
            mega = self.grid.party(who, fights)
            self.away[mega.at], self.health[mega.at] = False, each.health
            self._order.put_out(mega, self.grid.party(each.host, fights))
            self._pairings.forget(each.host, fights)

    def end_round(self, going: Array) -> None:
        """Conditions act only in the fights that are still `going`."""
        for alike in self._conditions.acting():
            for track, bearers in [(each, (each.left.rows > 0) & (self.health.rows > 0) & going) for each in alike]:
                self._act(track, bearers)
            self._put_out_megas()
        self._order.end_round()
        self._pairings.end_round()

    def _act(self, track: Track, bearers: Array) -> None:
        change, gauge = track.kind.change, track.kind.gauge
        for who in np.flatnonzero(bearers.any(axis=1)).tolist():
            if not gauge:
                health, most = self.health.rows[who], self._crowd.fighters[who].max_health
                health[:] = (health + bearers[who] * np.int16(change)).clip(0, most)
                continue
            fights = np.flatnonzero(bearers[who])
            gained = self._gauges.change(who, gauge, fights, change)
            if gauge == GENERAL:
                self._conditions.add_to_score(self.grid.at(who, fights), gained)
