"""The side that a sheet takes when it is ticked as a player character."""

from collections import Counter
from collections.abc import Sequence

from tracker.encounter.state.combatant import side_of
from tracker.models.session import Session


def heroes_sides(session: Session) -> list[str]:
    """Those of the open encounter, then of the library, the commonest first. A hero among the foes does not count."""
    fight = session.fight
    here = (each.sheet for each in fight.combatants.values() if fight.attitude(side_of(each.sheet)) == "ally")
    groups = (here, session.campaign.library.sheets.values())
    counts = (Counter(sheet.side for sheet in sheets if sheet.player) for sheets in groups)
    return [side for count in counts for side, _ in count.most_common()]


def side_as_hero(side: str, heroes: Sequence[str]) -> str:
    """It stays if it has a name and heroes, or if there are no heroes to join."""
    if not heroes or (side and side.casefold() in map(str.casefold, heroes)):
        return side
    return next(filter(None, heroes), "")
