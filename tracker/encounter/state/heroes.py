"""Player characters across encounters.

No encounter ever writes into another. A hero's present wounds, gauges and host are those of the encounter in which
they last played, and they come into the next one as logged events when play starts or resumes there.
"""

from collections.abc import Mapping

from tracker.base.record import Record
from tracker.characters.library import Library
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight, HeroState, Showing
from tracker.rules.house import ConditionKind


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


class HeroStatus(Record, frozen=True):
    encounter: int
    wounds: int = 0
    spent: dict[str, int] = {}
    body: Combatant | None = None


def summarise(fight: Fight) -> Summary:
    present = {key: fight.hero_state(each) for each in fight.combatants.values() if (key := each.hero or each.origin)}
    heroes = fight.absent_heroes | present if fight.resumed_at else {}
    remembered = (fight.outcome is not None, fight.own_conditions, fight.skill_uses, fight.showing)
    return Summary(fight.name, fight.round, len(fight.combatants), fight.resumed_at, heroes, *remembered)


def hero_statuses(summaries: Mapping[int, Summary], library: Library) -> dict[str, HeroStatus]:
    """Where each hero last played, and how they were left. Their gauges have today's names."""
    appearances = [(key, *item) for key, summary in summaries.items() for item in summary.heroes.items()]
    statuses: dict[str, HeroStatus] = {}
    for encounter, hero, left in sorted(appearances, key=lambda each: (each[2].resumed_at, each[0])):
        body = statuses[hero].body if left.only_rested and hero in statuses else left.body
        statuses[hero] = HeroStatus(encounter, left.wounds, library.renamed(hero, left.spent, left.gauges), body)
    return statuses
