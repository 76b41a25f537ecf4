"""Many fights of a crowd at once, played as "Play the round" plays them.

Arrays have a row for each fighter and a column for each fight still going. Margins, damage and penalties are
looked up in tables that the engine fills, and `turns` says who has a turn and whom they take on. What an exchange does
to turns, pairings, conditions and hosts is written again here, on arrays, and a test plays the two side by side.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from tracker.base import limits
from tracker.base.progress import Progress, Work, finish, unwatched
from tracker.encounter.state import turns
from tracker.forecasts.crowd import MOST_ROUNDS, Crowd, Defence, Outlook
from tracker.rules.conditions import ConditionKind, Scope
from tracker.rules.odds import resolutions

Array = NDArray[Any]
_DRAWS = 36 * 36
_WIDEST_BALANCE = 3 * limits.STAT + 6
"""Where the tables stop. From there on, whatever the weapon, the armour and the least damage, each further point of
balance adds the same damage."""
_CHECK_EVERY = 8
"""Rounds between two searches for fights in which nobody can be hurt any more."""


class _Tables:
    def __init__(self, crowd: Crowd) -> None:
        fighters, rules = crowd.fighters, crowd.rules
        stances = [Defence(each.score, each.weapon, each.wounds) for each in fighters]
        stances += [each.defence or own for each, own in zip(fighters, stances, strict=True)]
        self.scores = np.array([each.score for each in stances])
        """Like the rows of `blow`: each fighter's own stance, then again the one in which they only defend."""
        self.crowding = np.array([rules.crowding(n) for n in range(max(f.attackers for f in fighters) + len(fighters))])
        most = max(each.health + each.shield for each in fighters)
        self.penalty = np.zeros((len(fighters), most + 1), np.int8)
        if rules.penalties:
            rows = {top: [rules.penalty(n, top) for n in range(most + 1)] for top in {f.max_health for f in fighters}}
            self.penalty[:] = [rows[each.max_health] for each in fighters]
            for row, each in zip(self.penalty, fighters, strict=True):
                row[each.health :] = row[each.health]
        swing = max(sum(abs(condition.modifier) for condition in each.conditions) for each in fighters)
        widest = int(np.ptp(self.scores)) + 2 * swing - int(self.penalty.min()) - int(self.crowding.min())
        self.reach = min(widest, _WIDEST_BALANCE)
        self.ways = 2 if crowd.simultaneous else 1
        margins = [
            np.repeat(
                [(result.active_margin, result.reactive_margin) for result, _ in table],
                [int(chance * _DRAWS) for _, chance in table],
                axis=0,
            )
            for balance, both in product(range(-self.reach, self.reach + 1), range(self.ways))
            for table in [resolutions(balance, bool(both))]
        ]
        self.margins = np.array(margins, np.int16).transpose(2, 0, 1).copy()
        self.best_margins = self.margins.max(axis=2)
        weapons = list(dict.fromkeys([None, *(each.weapon if each.wounds else None for each in stances)]))
        armours = list(dict.fromkeys(each.armour for each in fighters))
        span = range(int(self.margins.max()) + 1)
        self.damage = np.array(
            [0 if w is None else rules.damage(m, w, a) for w, a, m in product(weapons, armours, span)], np.int16
        )
        weapon = np.array([weapons.index(each.weapon if each.wounds else None) for each in stances])
        armour = np.array([armours.index(each.armour) for each in fighters])
        self.blow = (weapon[:, None] * len(armours) + armour) * len(span)
        """Where in `damage` the blows of one fighter on another start. Those at 0 never wound."""
        self.wounding = np.ones((len(fighters), len(fighters)), np.int16)
        for one, other in crowd.harmless:
            self.wounding[one, other] = self.wounding[other, one] = 0
            self.blow[one :: len(fighters), other] = self.blow[other :: len(fighters), one] = 0
        self.both_roll = np.zeros((len(fighters), len(fighters)), np.intp)
        for one, other in crowd.simultaneous:
            self.both_roll[one, other] = self.both_roll[other, one] = 1

    def damage_per_point(self, blows: Array) -> Array:
        """What each point of balance beyond the tables adds to these blows."""
        gain: Array = self.damage[blows + self.reach + 1] - self.damage[blows + self.reach]
        return gain


class Fights:
    def __init__(self, crowd: Crowd, count: int, seed: int) -> None:
        def spread(values: list[Any], kind: Any) -> Array:
            return np.repeat(np.array(values, kind)[:, None], count, axis=1)

        fighters = crowd.fighters
        self.crowd, self.tables, self.dice = crowd, _Tables(crowd), np.random.default_rng(seed)
        self.sides = np.array([each.side for each in fighters])
        self.health = spread([(each.health + each.shield) * (each.host < 0) for each in fighters], np.int16)
        """With the shield, which goes first. 0 for one who is away."""
        self.away = spread([each.host >= 0 for each in fighters], bool)
        self.guests = [(who, each) for who, each in enumerate(fighters) if each.host >= 0]
        self.opponent = spread([each.opponent for each in fighters], np.int16)
        self.pinned = spread([each.pinned for each in fighters], bool)
        self.acted = spread([each.acted for each in fighters], bool)
        self.any_pinned = any(each.pinned for each in fighters)
        met = {(one, other) for pair in crowd.met for one, other in (pair, pair[::-1])}
        self.fought = spread([each.fought for each in fighters], bool)
        self.met_opponent = spread([(who, each.opponent) in met for who, each in enumerate(fighters)], bool)
        self.could_hurt: Array | None = None
        self.attackers = spread([each.attackers for each in fighters], np.int16)
        self.defending = spread([each.defence is not None for each in fighters], bool)
        self.any_defending = bool(self.defending.any())
        self.once = {
            scope: spread(
                [sum(c.modifier for c in f.conditions if c.once and c.scope == scope) for f in fighters], np.int32
            )
            for scope in get_args(Scope)
            if any(c.once and c.scope == scope for each in fighters for c in each.conditions)
        }
        """What the conditions that end with an exchange still add, by scope."""
        self.lasting = self._lasting(0, "reactive"), self._lasting(0, "active")
        """What the other conditions add this round: for one who attacks, and for one who is attacked."""

    def play_round(self, number: int) -> Iterator[None]:
        if any(c.rounds == number for each in self.crowd.fighters for c in each.conditions):
            self.lasting = self._lasting(number, "reactive"), self._lasting(number, "active")
        for who in range(len(self.sides)):
            yield
            self._take_turn(who)
            for mega, _ in self.guests:  # Put out after their place in the order, with their turn still to come.
                if mega < who:
                    self._take_turn(mega)
        while self.any_pinned and self._meet_set_opponents():
            yield
        for flags in (self.acted, self.fought, self.met_opponent, self.attackers):
            flags[:] = 0

    def _take_turn(self, who: int) -> None:
        fights = np.flatnonzero((self.health[who] > 0) & ~self.acted[who])
        targets = self.opponent[who, fights].astype(np.intp)
        lost = np.flatnonzero((targets < 0) | (self.health[targets, fights] <= 0))
        if lost.size:
            targets[lost] = self.opponent[who, fights[lost]] = self._choose(who, fights[lost])
            self.pinned[who, fights[lost]] = False
            fights, targets = fights[targets >= 0], targets[targets >= 0]
        self.exchange(who, targets, fights)

    def _lasting(self, number: int, but: Scope) -> Array:
        def counts(condition: ConditionKind) -> bool:
            return not condition.once and condition.scope != but and (condition.rounds or number + 1) > number

        return np.array([sum(c.modifier for c in each.conditions if counts(c)) for each in self.crowd.fighters])

    def passing(self) -> list[Array]:
        """What can change from one round to the next without anyone being hurt."""
        return [each.copy() for each in (self.opponent, self.defending, *self.once.values())]

    def _meet_set_opponents(self) -> bool:
        """In each fight, the first in order who owes an exchange has it. False if there was none."""
        owing = turns.owes_exchange(self.pinned, self.fought, self.met_opponent) & (self.health > 0)
        owing &= (self.opponent >= 0) & (np.take_along_axis(self.health, self.opponent, axis=0) > 0)
        first = np.where(owing.any(axis=0), owing.argmax(axis=0), -1)
        for who in np.flatnonzero(owing.any(axis=1)).tolist():
            fights = np.flatnonzero(first == who)
            self.exchange(who, self.opponent[who, fights].astype(np.intp), fights)
        return bool(owing.any())

    def _choose(self, who: int, fights: Array) -> Array:
        count, foes = len(self.sides), np.flatnonzero(self.sides != self.sides[who])
        standing, opponent = self.health[:, fights] > 0, self.opponent[:, fights].astype(np.intp)
        slots = np.where(standing, opponent + 1, 0) * fights.size + np.arange(fights.size)
        crowding = np.bincount(slots.ravel(), minlength=(count + 1) * fights.size).reshape(count + 1, -1)[foes + 1]
        rank = np.where(standing[foes], turns.target_rank(opponent[foes] == who, crowding), 1 << 30)
        return np.where(standing[foes].any(axis=0), foes[rank.argmin(axis=0)], -1)

    def exchange(self, who: int, targets: Array, fights: Array) -> None:
        tables, rules = self.tables, self.crowd.rules
        there = targets * self.health.shape[1] + fights
        health, opponent = self.health.reshape(-1), self.opponent.reshape(-1)
        own, other = self.health[who, fights], health[there]
        if self.guests:
            self.acted[who, fights] = True
        stances = targets + len(self.sides) * self.defending.reshape(-1)[there] if self.any_defending else targets
        if self.any_defending:
            self.defending[who, fights[tables.wounding[who, targets] > 0]] = False
        balance = tables.scores[who] + self.lasting[0][who] + tables.reach - tables.scores[stances]
        balance -= self.lasting[1][targets]
        for scope, left in self.once.items():
            if scope != "reactive":
                balance += left[who, fights]
                left[who, fights] = 0
            if scope != "active":
                balance -= left[targets, fights]
                left[targets, fights] = 0
        if rules.outnumbered:
            balance -= tables.crowding[self.attackers[targets, fights]] * tables.wounding[who, targets]
            self.attackers[targets, fights] += tables.wounding[who, targets]
        if rules.penalties:
            balance += tables.penalty[who, own] - tables.penalty[targets, other]
        beyond = None
        if tables.reach == _WIDEST_BALANCE:
            within = balance.clip(0, 2 * tables.reach)
            balance, beyond = within, balance - within
        table = balance * 2 + tables.both_roll[who, targets] if tables.ways == 2 else balance
        draw = table * _DRAWS + self.dice.integers(_DRAWS, size=fights.size, dtype=np.int16)
        given, taken = tables.blow[who, targets], tables.blow[stances, who]
        if beyond is not None:
            other = other - np.maximum(beyond, 0) * tables.damage_per_point(given)
            own = own - np.maximum(-beyond, 0) * tables.damage_per_point(taken)
        health[there] = np.maximum(other - tables.damage[given + tables.margins[0].take(draw)], 0)
        self.health[who, fights] = np.maximum(own - tables.damage[taken + tables.margins[1].take(draw)], 0)
        if self.could_hurt is not None:
            best = tables.best_margins[:, table]
            self.could_hurt[fights] |= (tables.damage[given + best[0]] > 0) | (tables.damage[taken + best[1]] > 0)
        if rules.reacting_is_acting:
            self.acted.reshape(-1)[there] = True
        for mega, each in self.guests:
            put_out = np.flatnonzero(self.away[mega] & (self.health[each.host] == 0))
            self.away[mega, put_out], self.health[mega, put_out] = False, each.health + each.shield
            self.acted[mega, put_out] = self.acted[each.host, put_out]
        if self.any_pinned:
            self.fought[who, fights] = self.fought.reshape(-1)[there] = self.met_opponent[who, fights] = True
            self.met_opponent.reshape(-1)[there] |= opponent[there] == who
            there = there[~self.pinned.reshape(-1)[there]]
        opponent[there] = who

    def keep(self, fights: Array) -> None:
        for name in (
            "health",
            "opponent",
            "pinned",
            "acted",
            "fought",
            "met_opponent",
            "attackers",
            "defending",
            "away",
        ):
            setattr(self, name, getattr(self, name).compress(fights, axis=1))
        self.once = {scope: left.compress(fights, axis=1) for scope, left in self.once.items()}


def simulate(crowd: Crowd, count: int = 20_000, seed: int = 0, progress: Progress = unwatched) -> Outlook:
    return finish(simulating(crowd, count, seed), progress)


def simulating(crowd: Crowd, count: int, seed: int = 0, most_rounds: int = MOST_ROUNDS) -> Work[Outlook]:
    """It has its own dice, seeded, so the same crowd always gets the same answer."""
    fights = Fights(crowd, count, seed)
    members = [fights.sides == side for side in range(int(fights.sides.max()) + 1)]
    last_expiry = max((c.rounds or 0 for each in crowd.fighters for c in each.conditions), default=0)
    wins, losses, falls = np.zeros(len(members)), np.zeros(len(members)), np.zeros(len(fights.sides))
    rounds, all_fall, unending = [], 0, 0
    for number in range(most_rounds):
        going = fights.health.shape[1]
        checking = number % _CHECK_EVERY == 2 and number >= last_expiry
        fights.could_hurt = np.zeros(going, bool) if checking else None
        before = fights.passing() if checking else []
        for _ in fights.play_round(number):
            yield 1 - going / count
        if not checking and number < most_rounds - 1 and fights.health.min() > 0:
            rounds.append(0.0)
            continue
        standing = fights.health > 0
        left = np.array([standing[side].any(axis=0) for side in members])
        decided = left.sum(axis=0) <= 1
        over = decided | (number == most_rounds - 1)
        if fights.could_hurt is not None:
            same = [(was == now).all(axis=0) for was, now in zip(before, fights.passing(), strict=True)]
            over |= ~fights.could_hurt & np.all(same, axis=0)
        rounds.append(int(decided.sum()) / count)
        wins += left[:, decided].sum(axis=1)
        all_fall += int((~left.any(axis=0)).sum())
        unending += int((over & ~decided).sum())
        fallen = ~(standing | fights.away)[:, over]
        falls += fallen.sum(axis=1)
        losses += [fallen[side].any(axis=0).sum() for side in members]
        if over.all():
            break
        if over.any():
            fights.keep(~over)
    wins_, falls_, losses_ = ((each / count).tolist() for each in (wins, falls, losses))
    return Outlook(count, wins_, all_fall / count, unending / count, falls_, losses_, rounds)
