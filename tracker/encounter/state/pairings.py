"""Who is fighting whom, and how each pair meets. Nothing else changes it."""

from typing import NamedTuple

import msgspec


class PairOptions(NamedTuple):
    """Two combatants keep it from one exchange to the next."""

    simultaneous: bool = False
    wounding: bool = True


PLAIN = PairOptions()


def pair_key(one: int, other: int | None) -> tuple[int, int | None]:
    return (one, other) if other is None or one < other else (other, one)


class Pairings(msgspec.Struct):
    opponents: dict[int, int] = {}
    pinned: set[int] = set()
    """Those whose opponent the GM set: being attacked by someone else does not change it."""
    options: dict[tuple[int, int | None], PairOptions] = {}
    """For the pairs whose last exchange was not a plain one."""

    def copy(self) -> "Pairings":
        return Pairings(self.opponents.copy(), self.pinned.copy(), self.options.copy())

    def options_of(self, active: int, reactive: int | None) -> PairOptions:
        return self.options.get(pair_key(active, reactive), PLAIN)

    def engage(self, attacker: int, target: int, options: PairOptions, in_sight: bool) -> None:
        """A target turns on an attacker whom they can see."""
        if options == PLAIN:
            self.options.pop(pair_key(attacker, target), None)
        else:
            self.options[pair_key(attacker, target)] = options
        if self.opponents.get(attacker) != target:
            self.opponents[attacker] = target
            self.pinned.discard(attacker)
        if in_sight and target not in self.pinned:
            self.opponents[target] = attacker

    def pin(self, who: int, opponent: int) -> None:
        self.opponents[who] = opponent
        self.pinned.add(who)
        self.opponents.setdefault(opponent, who)

    def release(self, who: int) -> None:
        self.opponents.pop(who, None)
        self.pinned.discard(who)

    def forget(self, who: int) -> None:
        """Both ways."""
        for each in [one for one, other in self.opponents.items() if who in (one, other)]:
            self.release(each)
