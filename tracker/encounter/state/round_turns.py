"""The turns of the round in progress. Nothing else changes them."""

from collections.abc import Iterable

import msgspec


class RoundTurns(msgspec.Struct):
    acted: set[int] = set()
    seen: set[int] = set()
    """Those whom the players saw take part. A turn lost out of their sight must not show before it is skipped."""
    met: set[tuple[int, int | None]] = set()
    """The pairs that have had an exchange."""
    attackers: dict[int, tuple[int, ...]] = {}
    """Who has attacked each combatant."""

    def copy(self) -> "RoundTurns":
        return RoundTurns(self.acted.copy(), self.seen.copy(), self.met.copy(), self.attackers.copy())

    def spend(self, those: Iterable[int], in_sight: bool) -> None:
        for who in those:
            self.acted.add(who)
            if in_sight:
                self.seen.add(who)

    def hand_over(self, giver: int, taker: int, in_sight: bool) -> None:
        """A Mega and a host have one turn between them."""
        self.acted.discard(taker)
        if giver in self.acted:
            self.spend([taker], in_sight)

    def attack(self, attacker: int, target: int) -> None:
        if attacker not in (attackers := self.attackers.get(target, ())):
            self.attackers[target] = (*attackers, attacker)

    def other_attackers(self, who: int, attacker: int | None) -> int:
        return sum(each != attacker for each in self.attackers.get(who, ()))
