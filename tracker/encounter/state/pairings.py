"""Who is fighting whom, and how each pair meets. Nothing else changes it."""

import msgspec

Pair = tuple[int, int | None]


def pair_key(one: int, other: int | None) -> Pair:
    return (one, other) if other is None or one < other else (other, one)


class Pairings(msgspec.Struct):
    opponents: dict[int, int] = {}
    pinned: set[int] = set()
    """Those whose opponent the GM set: being attacked by someone else does not change it."""
    simultaneous: set[Pair] = set()
    """The pairs that both rolled in their last attack."""
    hand_to_hand: set[Pair] = set()
    """The pairs that have met so, and are within reach of each other."""

    def copy(self) -> "Pairings":
        return Pairings(self.opponents.copy(), self.pinned.copy(), self.simultaneous.copy(), self.hand_to_hand.copy())

    def both_roll(self, one: int, other: int) -> bool:
        return pair_key(one, other) in self.simultaneous

    def set_both_roll(self, one: int, other: int, both_roll: bool) -> None:
        (self.simultaneous.add if both_roll else self.simultaneous.discard)(pair_key(one, other))

    def engage(self, attacker: int, target: int, in_sight: bool, from_afar: bool) -> None:
        """A target turns on an attacker whom they can see."""
        if not from_afar:
            self.hand_to_hand.add(pair_key(attacker, target))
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
