"""Player characters across encounters.

No encounter ever writes into another. A hero's present wounds are those of the encounter in which they last
played, and they come into the next one as a logged event when play starts or resumes there.
"""

from collections.abc import Mapping

from tracker.encounter import events as ev
from tracker.encounter.fight import Fight
from tracker.encounter.library import Library
from tracker.encounter.sheet import Sheet
from tracker.rules.house import HouseRules
from tracker.rules.record import Record


class Summary(Record, frozen=True):
    """What is known of an encounter without replaying it."""

    name: str
    round: int = 1
    combatants: int = 0
    stamp: int = 0
    heroes: dict[str, tuple[int, int]] = {}
    """(stamp, wounds) for each hero who has played here."""


class Whereabouts(Record, frozen=True):
    encounter: int
    wounds: int


def summarise(fight: Fight) -> Summary:
    present = {each.hero: (fight.stamp, each.wounds) for each in fight.combatants.values() if each.hero}
    heroes = fight.absent_heroes | present if fight.stamp else {}
    return Summary(fight.name, fight.round, len(fight.combatants), fight.stamp, heroes)


def whereabouts(summaries: Mapping[int, Summary]) -> dict[str, Whereabouts]:
    """Where each hero last played, and how they were left."""
    sightings = sorted(
        (stamp, encounter, hero, wounds)
        for encounter, summary in summaries.items()
        for hero, (stamp, wounds) in summary.heroes.items()
    )
    return {hero: Whereabouts(encounter, wounds) for _, encounter, hero, wounds in sightings}


def sheet_updates(fight: Fight, sheets: Mapping[str, Sheet], rules: HouseRules) -> list[ev.Event]:
    """The events that give this fight's heroes the sheets that they have in the library."""
    newer = ((each, sheets.get(each.hero, each.sheet)) for each in fight.combatants.values() if each.hero)
    return [
        ev.SheetEdited(each.id, sheet, each.max_health_with(sheet, rules), each.hero)
        for each, sheet in newer
        if sheet != each.sheet and sheet.player
    ]


def catching_up(fight: Fight, library: Library, known: Mapping[str, Whereabouts]) -> list[ev.Event]:
    """The events that bring the heroes of this fight up to date."""
    behind = (each for each in fight.combatants.values() if each.hero in known)
    carried = [ev.WoundsCarried(each.id, known[each.hero].wounds) for each in behind]
    changed = [event for event in carried if event.wounds != fight.combatants[event.who].wounds]
    return [*sheet_updates(fight, library.sheets, library.rules), *changed]
