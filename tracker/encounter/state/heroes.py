"""Player characters across encounters.

No encounter ever writes into another. A hero's present wounds, gauges and host are those of the encounter in which
they last played, and they come into the next one as logged events when play starts or resumes there.
"""

from collections.abc import Mapping
from typing import Self

from msgspec.structs import replace

from tracker.base.record import Record
from tracker.characters.gauges import after_rest
from tracker.characters.library import Library
from tracker.characters.sheet import Sheet
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Attitude, Fight, HeroState, Showing
from tracker.rules.conditions import ConditionKind


class Summary(Record, frozen=True):
    """What is known of an encounter without replaying it."""

    name: str
    round: int = 1
    combatants: int = 0
    resumed_at: int = 0
    heroes: dict[str, HeroState] = {}
    """For each hero who has played here; and for each body that has been a host, by its origin."""
    ended: bool = False
    own_conditions: dict[str, ConditionKind] = {}
    skill_uses: dict[str, str] = {}
    showing: Showing = Showing()
    attitudes: dict[str, Attitude] = {}


class HeroStatus(Record, frozen=True):
    encounter: int
    wounds: int = 0
    spent: dict[str, int] = {}
    body: Combatant | None = None
    conditions: tuple[ConditionKind, ...] = ()
    secret: bool = False
    """Players are not told that they are in that body."""

    @classmethod
    def of(cls, encounter: int, left: HeroState) -> Self:
        return cls(encounter, left.wounds, left.spent, left.body, left.conditions, left.secret)


def summarise(fight: Fight) -> Summary:
    present = {key: fight.hero_state(each) for each in fight.combatants.values() if (key := each.hero or each.origin)}
    heroes = fight.absent_heroes | present if fight.resumed_at else {}
    remembered = (fight.outcome is not None, fight.own_conditions, fight.skill_uses, fight.showing, fight.attitudes)
    return Summary(fight.name, fight.round, len(fight.combatants), fight.resumed_at, heroes, *remembered)


def hero_statuses(summaries: Mapping[int, Summary], library: Library) -> dict[str, HeroStatus]:
    """Where each hero last played, and how they were left. Their gauges have today's names."""
    appearances = [(key, *item) for key, summary in summaries.items() for item in summary.heroes.items()]
    statuses: dict[str, HeroStatus] = {}
    for encounter, hero, left in sorted(appearances, key=lambda each: (each[2].resumed_at, each[0])):
        spent = library.renamed(hero, left.spent, left.gauges)
        status = replace(HeroStatus.of(encounter, left), spent=spent)
        if left.only_rested or left.then_rested:
            was = statuses.get(hero, status) if left.only_rested else status
            conditions = tuple(each for each in was.conditions if not each.passes_with_rest)
            spent = after_rest(was.spent, library.sheets.get(hero, Sheet("")))
            status = HeroStatus(encounter, 0, spent, was.body, conditions, was.secret)
        statuses[hero] = status
    return statuses
