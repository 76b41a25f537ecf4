"""Player characters across encounters.

No encounter ever writes into another. A hero's present wounds are those of the encounter in which they last
played, and they come into the next one as a logged event when play starts or resumes there.
"""

from collections.abc import Mapping

from tracker.base.record import Record
from tracker.encounter.state.fight import Fight
from tracker.rules.house import ConditionKind


class Summary(Record, frozen=True):
    """What is known of an encounter without replaying it."""

    name: str
    round: int = 1
    combatants: int = 0
    resumed_at: int = 0
    heroes: dict[str, tuple[int, int]] = {}
    """(resumed_at, wounds) for each hero who has played here."""
    ended: bool = False
    own_conditions: dict[str, ConditionKind] = {}
    skill_uses: dict[str, str] = {}


class HeroStatus(Record, frozen=True):
    encounter: int
    wounds: int


def summarise(fight: Fight) -> Summary:
    present = {each.hero: (fight.resumed_at, each.carried_wounds) for each in fight.combatants.values() if each.hero}
    heroes = fight.absent_heroes | present if fight.resumed_at else {}
    remembered = (fight.outcome is not None, fight.own_conditions, fight.skill_uses)
    return Summary(fight.name, fight.round, len(fight.combatants), fight.resumed_at, heroes, *remembered)


def hero_statuses(summaries: Mapping[int, Summary]) -> dict[str, HeroStatus]:
    """Where each hero last played, and how they were left."""
    appearances = sorted(
        (resumed_at, encounter, hero, wounds)
        for encounter, summary in summaries.items()
        for hero, (resumed_at, wounds) in summary.heroes.items()
    )
    return {hero: HeroStatus(encounter, wounds) for _, encounter, hero, wounds in appearances}
