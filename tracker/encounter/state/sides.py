"""Who is whose foe, and whether the fight is over. All of it is house rule."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.characters.sheet import Sheet
from tracker.encounter.state.combatant import Combatant, side_of
from tracker.encounter.state.fight import Attitude, Ending, Fight


class Sides:
    def __init__(self, fight: Fight) -> None:
        self._attitude = fight.attitude
        self._has_ally = any(fight.attitude(side_of(each.sheet)) == "ally" for each in fight.combatants.values())

    def opposed(self, one: str, other: str) -> bool:
        """Of two sides. Those of foes fight each other only where there is no ally at all."""
        attitudes = {self._attitude(one), self._attitude(other)}
        if one == other or "neutral" in attitudes or attitudes == {"ally"}:
            return False
        return attitudes != {"foe"} or not self._has_ally

    def are_foes(self, one: Combatant, other: Combatant) -> bool:
        return self.opposed(one.side, other.side)

    def are_friends(self, one: Combatant, other: Combatant) -> bool:
        neutral = "neutral" in (self._attitude(one.side), self._attitude(other.side))
        return one.side == other.side or not (neutral or self.are_foes(one, other))

    def any_foes(self, among: Iterable[Combatant]) -> bool:
        """A third side with the same attitude as two that are at peace would be at peace with them too."""
        seen: set[str] = set()
        samples: list[str] = []
        for each in among:
            if (side := each.side) not in seen:
                if any(self.opposed(side, other) for other in samples):
                    return True
                seen.add(side)
                if [*map(self._attitude, samples)].count(self._attitude(side)) < 2:
                    samples.append(side)
        return False

    def foes_in_sight(self, combatant: Combatant, among: Iterable[Combatant]) -> list[Combatant]:
        """Those who stand. Nobody is given a foe whom they cannot see, or who seems to be a friend."""
        foes = (each for each in among if each.standing and not each.hidden and self.are_foes(combatant, each))
        return [each for each in foes if each.guest is None or self.are_foes(combatant, each.as_seen())]


def last_side_standing(fight: Fight) -> list[Combatant] | None:
    """The survivors, perhaps none, once no two foes stand. None while the fight goes on, or where there was none."""
    sides, everyone = Sides(fight), fight.combatants.values()
    standing = [each for each in everyone if each.standing and not fight.is_neutral(each)]
    return None if sides.any_foes(standing) or not sides.any_foes(everyone) else standing


def is_scene(fight: Fight) -> bool:
    """Whether it has ended, or nobody has a foe, nor an opponent whom the GM set. One lying in wait is no foe yet."""
    if fight.outcome is not None:
        return True

    def faces_someone(who: int) -> bool:
        pair = (fight.combatants.get(each) for each in (who, fight.pairings.opponents.get(who, 0)))
        return all(each and each.standing for each in pair)

    standing = (each for each in fight.combatants.values() if each.standing)
    in_play = (each for each in standing if not each.lies_in_wait or faces_someone(each.id))
    return not (Sides(fight).any_foes(in_play) or any(map(faces_someone, fight.pairings.pinned)))


def struck_neutral(fight: Fight) -> Combatant | None:
    """One who has just been attacked, and still stands."""
    attacked = (
        fight.combatants.get(each.other.id or 0) for each in fight.last_exchanges if each.intent.purpose == "attack"
    )
    return next((each for each in attacked if each and each.standing and fight.is_neutral(each)), None)


def has_rounds(fight: Fight) -> bool:
    """Whether there is a fight, or has been one."""
    return fight.fought or not is_scene(fight)


def likely_ending(fight: Fight) -> Ending:
    """From those in sight only, since players are told it."""
    seen = [each.as_seen() for each in fight.combatants.values() if not each.hidden]
    ours = [each for each in seen if fight.attitude(each.side) == "ally"]
    theirs = [each for each in seen if fight.attitude(each.side) in ("foe", "wild")]
    if ours and not any(each.standing for each in ours):
        return "retreat" if any(each.status == "fled" for each in ours) else "defeat"
    return "victory" if ours and theirs and not any(each.standing for each in theirs) else _ending_of_tests(fight)


def _ending_of_tests(fight: Fight) -> Ending:
    """That of the latest chase, or other extended test against someone. After a fight, only if nothing followed."""
    decided = (each for each in reversed(fight.extended_tests.values()) if each.decided)
    for test in (each for each in decided if not fight.fought or each.last in fight.last_exchanges):
        sides = fight.sides_of(test)
        ours = [fight.attitude(each.as_seen().side) == "ally" for each in sides]
        if sorted(ours) == [False, True] and not any(each.hidden for each in sides):
            return "victory" if ours[0] == (test.lead > 0) else "defeat"
    return "undecided"


class Side(NamedTuple):
    key: str
    name: str
    """Empty for heroes who have none. Any other without one goes by its first member's."""
    attitude: Attitude


def sides_of(fight: Fight) -> list[Side]:
    names: dict[str, str] = {}
    for sheet in (each.sheet for each in fight.combatants.values()):
        names.setdefault(side_of(sheet), sheet.side or ("" if sheet.player else sheet.name))
    return [Side(key, name, fight.attitude(key)) for key, name in names.items()]


def heroes_outnumbered(fight: Fight) -> bool:
    """By a crowd: three or more who stand in sight, and more than the heroes and their allies."""
    standing = [each for each in fight.combatants.values() if each.standing and not each.hidden]
    attitudes = [fight.attitude(each.side) for each in standing]
    against = attitudes.count("foe") + attitudes.count("wild")
    return any(each.acting.player for each in standing) and against > max(attitudes.count("ally"), 2)


def with_the_heroes(fight: Fight, sheet: Sheet) -> Sheet:
    """A player character who has no side, or one that is not an ally here, joins the heroes'."""
    side = side_of(sheet)
    known = side in fight.attitudes or any(each.side == side for each in fight.combatants.values())
    if not sheet.player or (sheet.side.strip() and (not known or fight.attitude(side) == "ally")):
        return sheet
    heroes = (each.sheet for each in fight.combatants.values() if each.sheet.player)
    names = [each.side for each in heroes if fight.attitude(side_of(each)) == "ally"]
    return replace(sheet, side=next(filter(None, names), "")) if names else sheet
