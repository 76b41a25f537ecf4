"""Each combatant's record in a fight."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import PublicEntry


class Tally(msgspec.Struct):
    won: int = 0
    lost: int = 0
    tied: int = 0
    both_hit: int = 0
    neither_hit: int = 0
    damage_dealt: int = 0
    damage_taken: int = 0
    rolls: int = 0
    dice_total: int = 0

    @property
    def mean_roll(self) -> float | None:
        return self.dice_total / self.rolls if self.rolls else None

    def count(self, side: int, outcome: str, neither_hits: bool, roll: int | None) -> None:
        if roll is not None:
            self.rolls += 1
            self.dice_total += roll
        if neither_hits:
            self.neither_hit += 1
        elif outcome == "tie":
            self.tied += 1
        elif outcome == "both":
            self.both_hit += 1
        elif outcome == ("active", "reactive")[side]:
            self.won += 1
        else:
            self.lost += 1


def tallies(entries: Iterable[Entry]) -> defaultdict[int, Tally]:
    """Damage counts in full, even where it goes past the last point of health."""
    result: defaultdict[int, Tally] = defaultdict(Tally)
    for entry in entries:
        for target, damage, _ in entry.wounds:
            result[target.id].damage_taken += damage
        if (exchange := entry.exchange) and not entry.struck_out:
            for side, participant in enumerate(exchange.participants):
                if participant.id is not None:
                    roll = None if participant.roll is None else participant.roll.total
                    result[participant.id].count(side, exchange.outcome, exchange.neither_hits, roll)
                    result[participant.id].damage_dealt += participant.dealt
    return result


def public_tallies(entries: Iterable[PublicEntry]) -> defaultdict[int, Tally]:
    """No damage dealt, and damage taken only by player characters: the rest would give a foe's health away."""
    result: defaultdict[int, Tally] = defaultdict(Tally)
    for entry in entries:
        for wound in entry.wounds:
            result[wound.target.id].damage_taken += wound.damage or 0
        if entry.outcome is not None:
            for side, each in enumerate(entry.who):
                roll = entry.dice[side] if side < len(entry.dice) else None
                result[each.id].count(side, entry.outcome, entry.category == "miss", roll)
    return result
