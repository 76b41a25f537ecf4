"""Each combatant's record in a fight."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from tracker.encounter.actions.exchanges import Exchanged
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.told import Opposition, Telling
from tracker.encounter.state.exchange import Exchange, Participant, overall_outcome
from tracker.encounter.state.intent import Purpose
from tracker.rules.opposition import Outcome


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
    tests: int = 0
    healing_given: int = 0
    help_given: int = 0

    @property
    def mean_roll(self) -> float | None:
        return self.dice_total / self.rolls if self.rolls else None

    def count_purpose(self, purpose: Purpose, outcome: Outcome) -> None:
        self.tests += purpose == "test"
        self.help_given += (purpose, outcome) == ("help", "active")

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
        if isinstance(entry.event, Exchanged) and not entry.struck_out:
            _count(result, entry, entry.event.exchanges)
    return result


def fought_in_host(entry: Entry) -> bool:
    """Whether its result goes to a Mega, and any damage to another's body."""
    if not isinstance(entry.event, Exchanged) or entry.struck_out:
        return False
    return any(each.active.guest or each.reactive.guest for each in entry.event.exchanges)


def _total(participant: Participant) -> int | None:
    return None if participant.roll is None else participant.roll.total


def _count(result: defaultdict[int, Tally], entry: Entry, exchanges: Sequence[Exchange]) -> None:
    """An area attack is one roll and one result for its active, and a result for each target.

    What a Mega does in a host counts for the Mega. What the body takes counts for the body.
    """
    first = exchanges[0]
    active = result[first.active.guest or entry.after[0].id]
    outcome = overall_outcome([each.outcome for each in exchanges])
    active.count(0, outcome, first.neither_hits, _total(first.active))
    active.count_purpose(first.intent.purpose, outcome)
    if first.intent.purpose == "healing":
        active.healing_given += max(entry.after[-1].health - entry.before[-1].health, 0)
    for each in exchanges:
        active.damage_dealt += each.active.dealt
        if (reactive := each.reactive).id is not None:
            result[reactive.guest or reactive.id].count(1, each.outcome, each.neither_hits, _total(reactive))
            result[reactive.guest or reactive.id].damage_dealt += reactive.dealt


def public_tallies(entries: Iterable[Telling]) -> defaultdict[int, Tally]:
    """No damage dealt, no healing, and damage taken by player characters only: the rest gives a foe's health away."""
    result: defaultdict[int, Tally] = defaultdict(Tally)
    for entry in entries:
        for wound in entry.wounds:
            result[wound.target.id].damage_taken += wound.damage or 0
        if isinstance(what := entry.what, Opposition):
            rolls, miss = (*entry.dice, None, None), entry.category == "miss"
            active = result[entry.who[0].guest or entry.who[0].id]
            active.count(0, what.outcome, miss, rolls[0])
            active.count_purpose(what.purpose, what.outcome)
            for each, outcome in zip(entry.who[1:], what.outcomes, strict=False):
                result[each.guest or each.id].count(1, outcome, miss, rolls[1])
    return result
