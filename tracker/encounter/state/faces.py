"""The faces of those in an encounter."""

from collections.abc import Mapping

from tracker.characters.faces import Face, initials, side_colours, side_key
from tracker.characters.sheet import Sheet
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight


class Faces:
    """Those in sight take their colours first, so that no colour betrays a hidden side."""

    def __init__(self, fight: Fight, chosen: Mapping[str, str]) -> None:
        self._everyone = dict(sorted((fight.gone | fight.combatants).items()))
        self._colours = side_colours((each.sheet for each in self._everyone.values() if not each.hidden), chosen)
        if any(each.hidden for each in self._everyone.values()):
            self._colours = side_colours((each.sheet for each in self._everyone.values()), {**chosen, **self._colours})

    def sides(self) -> dict[str, tuple[str, str]]:
        """Under each `side_key`, a name for the side, and its colour."""
        sheets = (each.sheet for each in reversed(self._everyone.values()))
        return {side_key(sheet): (sheet.side or sheet.name, self.colour(sheet)) for sheet in sheets}

    def colour(self, sheet: Sheet) -> str:
        return self._colours.get(side_key(sheet), "slate")

    def of(self, combatant: Combatant) -> Face:
        """As they look today. A host keeps their face, and takes the colour of the Mega in them."""
        today = self._everyone.get(combatant.id, combatant)
        mega = self._everyone.get(combatant.guest.id) if combatant.guest else None
        sheet, tag = today.sheet, today.tag
        return Face(initials(sheet.name, tag), self.colour((mega or today).sheet), sheet.portrait, tag)
