"""Who is who in a report: faces, and the identity of heroes. The players' cast comes from `PublicProjection` alone."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.characters.faces import Face
from tracker.encounter.log.public import PublicProjection
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.faces import Faces
from tracker.encounter.state.fight import Fight
from tracker.exports.report import Looks
from tracker.rules.house import HouseRules


class Member(NamedTuple):
    id: int
    """As this version of the report numbers them."""
    face: Face
    hero: str


class Cast:
    def __init__(self, now: Fight, players: bool, rules: HouseRules, looks: Looks) -> None:
        self._portraits, self._faces = looks.portraits, Faces(now, looks.side_colours)
        self._projection = PublicProjection(now, rules, looks.side_colours) if players else None

    def members(self, combatants: Iterable[Combatant]) -> list[Member]:
        """Those whom the reader may see."""
        if self._projection is None:
            return [self._member(each, each.id, self._faces.of(each), each.sheet.player) for each in combatants]
        return [
            self._member(each, seen.id, seen.face, seen.player)
            for each in combatants
            for seen in self._projection.roster([each])
        ]

    def _member(self, combatant: Combatant, number: int, face: Face, player: bool) -> Member:
        """A player character who came with another GM's encounter has no identity here but a name."""
        hero = (combatant.hero or f"\0{combatant.own_name}") if player else ""
        return Member(number, face if face.portrait in self._portraits else replace(face, portrait=""), hero)
