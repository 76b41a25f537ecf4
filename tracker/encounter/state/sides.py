"""Who is whose foe, and whether the fight is over."""

from collections.abc import Iterable

from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Ending, Fight


def are_foes(one: Combatant, other: Combatant) -> bool:
    return one.side != other.side


def foes_in_sight(combatant: Combatant, among: Iterable[Combatant]) -> list[Combatant]:
    """Those who stand. Nobody is given a foe whom they cannot see, or who seems to be a friend."""
    foes = (each for each in among if each.standing and not each.hidden and are_foes(combatant, each))
    return [each for each in foes if each.guest is None or are_foes(combatant, each.as_seen())]


def last_side_standing(fight: Fight) -> list[Combatant] | None:
    """The survivors, perhaps none, once every other side is out. None while the fight goes on."""
    standing = [each for each in fight.combatants.values() if each.standing]
    sides = {each.side for each in standing}
    if len(sides) > 1 or len({each.side for each in fight.combatants.values()}) < 2:
        return None
    return standing


def likely_ending(fight: Fight) -> Ending:
    """From those in sight only, since players are told it."""
    seen = [each.as_seen() for each in fight.combatants.values() if not each.hidden]
    sides = {each.side for each in seen if each.acting.player}
    ours, theirs = ([each for each in seen if (each.side in sides) == own] for own in (True, False))
    if ours and not any(each.standing for each in ours):
        return "retreat" if any(each.status == "fled" for each in ours) else "defeat"
    return "victory" if ours and theirs and not any(each.standing for each in theirs) else "undecided"
