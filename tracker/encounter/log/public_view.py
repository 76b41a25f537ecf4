"""An encounter as the players know it: its present moment, and its story so far."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from tracker.base.record import Record
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import PublicCombatant, PublicProjection
from tracker.encounter.log.timeline import Timeline
from tracker.encounter.log.told import Standing, Telling
from tracker.encounter.state import proposals, sides, turns
from tracker.encounter.state.fight import Ending
from tracker.encounter.state.intent import Purpose
from tracker.encounter.state.setup import Setup
from tracker.rules.house import HouseRules


class PublicView(Record, frozen=True):
    """The players' screen."""

    round: int
    combatants: tuple[PublicCombatant, ...]
    active: PublicCombatant | None
    reactive: PublicCombatant | None
    last: Telling | None
    tests: tuple[Standing, ...] = ()
    ending: Ending | None = None
    note: str = ""
    """That of the round."""
    following: PublicCombatant | None = None
    """Whose turn comes after the active's, in this round or the next."""
    purpose: Purpose = "attack"
    """Of the exchange to come. Its label waits for the roll, since the GM may yet think better of it."""
    others: tuple[PublicCombatant, ...] = ()
    """The further targets of an area attack, or whoever is healed or helped."""
    acted: frozenset[int] = frozenset()


WAITING = PublicView(0, (), None, None, None)
"""While no encounter is theirs to see."""


def public_view(
    timeline: Timeline, rules: HouseRules, setup: Setup | None = None, side_colours: Mapping[str, str] | None = None
) -> PublicView:
    """`setup` is the exchange that the GM has in hand."""
    fight = timeline.fight
    projection, seen = PublicProjection(fight, rules, side_colours), proposals.as_players_count_turns(fight)
    setup = proposals.shown_to_players(fight, rules, setup or Setup())

    def shown(*ids: int | None) -> tuple[PublicCombatant, ...]:
        return projection.roster(seen.combatants[who] for who in ids if who is not None and who in seen.combatants)

    first, second, *_ = (*shown(setup.active, *setup.targets[:1]), None, None)
    results = (projection.entry(each) for each in reversed(timeline.lines) if each.exchange or each.event.blows())
    tests = sorted(fight.shown_tests(), key=attrgetter("key"))
    over = seen.outcome or sides.last_side_standing(seen) is not None
    following = None if over else turns.following(seen, rules, setup)
    return PublicView(
        seen.round,
        projection.roster(turns.order_of_play(seen, rules)),
        first,
        second,
        next((each for each in results if each and (each.wounds or each.kind == "exchange")), None),
        tuple(filter(None, (projection.standing(test, fight.sides_of(test)) for test in tests))),
        seen.outcome,
        "" if (heading := timeline.heading(seen.round)) is None else projection.note(heading),
        next(iter(shown(following.id if following else None)), None),
        setup.purpose,
        shown(*setup.targets[1:], setup.intent.beneficiary),
        projection.ids(who for who, each in seen.combatants.items() if not seen.unspent_turns(each)),
    )


class PublicRound(Record, frozen=True):
    number: int
    note: str
    entries: tuple[Telling, ...]
    """Latest first."""


class PublicStory:
    """It gives out public types only, and makes no more of them than are asked for. Any thread may ask."""

    def __init__(self, entries: Sequence[Entry], projection: PublicProjection) -> None:
        self._entries, self._projection = entries, projection

    def latest(self, count: int) -> tuple[list[PublicRound], bool]:
        """The rounds of the last `count` entries and headings, latest first, and whether there are earlier ones."""
        rounds: list[PublicRound] = []
        seen: list[Telling] = []
        for entry in reversed(self._entries):
            if entry.is_heading:
                rounds.append(PublicRound(entry.round, self._projection.note(entry), tuple(seen)))
                seen, count = [], count - 1
            elif public := self._projection.entry(entry):
                if count <= 0:
                    return [*rounds, PublicRound(entry.round, "", tuple(seen))] if seen else rounds, True
                seen.append(public)
                count -= 1
        return rounds, False
