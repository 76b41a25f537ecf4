"""Putting a fight, as it stands, to the forecasts."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from tracker.encounter import turns
from tracker.encounter.combatant import Combatant
from tracker.encounter.exchange import Party, can_wound
from tracker.encounter.fight import Fight
from tracker.rules.crowd import Crowd, Fighter, Outlook
from tracker.rules.duel import Duel, Duellist
from tracker.rules.house import HouseRules


def duel_between(fight: Fight, parties: tuple[Party, Party], simultaneous: bool, rules: HouseRules) -> Duel:
    """Conditions are taken to last for the whole duel."""
    active, reactive = (
        Duellist(each.health, each.max_health, party.weapon, party.armour, can_wound(party, rules))
        for party in parties
        for each in [fight.get(party.id or 0)]
    )
    first, second = (party.score - party.penalty for party in parties)
    return Duel(first - second, active, reactive, simultaneous, rules)


class Lineup(NamedTuple):
    crowd: Crowd
    combatants: list[Combatant]
    """In the order of the crowd's fighters."""

    @property
    def heroes(self) -> int:
        """The side from which the verdict is given: that of most player characters, or else the first."""
        players = Counter(
            f.side for f, each in zip(self.crowd.fighters, self.combatants, strict=True) if each.sheet.player
        )
        return players.most_common(1)[0][0] if players else 0

    def side_name(self, side: int) -> str:
        sheet = next(each.sheet for f, each in zip(self.crowd.fighters, self.combatants, strict=True) if f.side == side)
        return sheet.side or sheet.name


def lineup(fight: Fight, rules: HouseRules) -> Lineup | None:
    """Everyone standing, the hidden too. None unless two sides are."""
    standing = [each for each in turns.order_of_play(fight, rules) if each.standing]
    places = {each.id: place for place, each in enumerate(standing)}
    sides = list(dict.fromkeys(each.side for _, each in sorted(fight.combatants.items()) if each.standing))
    if len(sides) < 2:
        return None
    fighters = []
    for each in standing:
        party = fight.party(each.id, rules)
        opponent = places.get(fight.opponents.get(each.id, 0), -1)
        timed = ((condition.rounds_left(fight.round), condition.modifier) for condition in each.conditions)
        fighters.append(
            Fighter(
                sides.index(each.side),
                party.score - party.penalty,
                each.health,
                each.max_health,
                party.weapon,
                party.armour,
                can_wound(party, rules),
                opponent,
                pinned=opponent >= 0 and each.id in fight.pinned,
                acted=each.id in fight.acted,
                expiring=tuple((left, modifier) for left, modifier in timed if left and modifier),
            )
        )

    def placed(pairs: list[tuple[int, int | None]]) -> tuple[tuple[int, int], ...]:
        return tuple((places[one], places[other]) for one, other in pairs if one in places and other in places)

    simultaneous = placed([pair for pair, (both_roll, _) in fight.manners.items() if both_roll])
    return Lineup(Crowd(tuple(fighters), rules, simultaneous, placed(list(fight.met))), standing)


def kinds_of_foe(present: Lineup) -> dict[str, Combatant]:
    """The latest of each kind, the most numerous kind first: the ones to add or take away."""
    heroes = present.heroes
    foes = [each for f, each in zip(present.crowd.fighters, present.combatants, strict=True) if f.side != heroes]
    latest = {each.sheet.name: each for each in sorted(foes, key=lambda each: each.id)}
    return {name: latest[name] for name, _ in Counter(each.sheet.name for each in foes).most_common()}


def with_one_more(fight: Fight, foe: Combatant) -> Fight:
    copy = Combatant(fight.next_id(), replace(foe.sheet, player=False), foe.max_health, foe.max_health)
    return replace(fight, combatants=fight.combatants | {copy.id: copy})


def with_one_fewer(fight: Fight, foe: Combatant) -> Fight:
    return replace(fight, combatants={who: each for who, each in fight.combatants.items() if who != foe.id})


def verdict(outlook: Outlook, side: int) -> str:
    """Our own scale, not the game's: unending, easy, fair, hard or deadly."""
    if outlook.unending >= 0.5:
        return "unending"
    wins, someone_falls = outlook.wins[side] / (1 - outlook.unending), outlook.losses[side]
    if wins < 0.5:
        return "deadly"
    if wins < 0.85 or someone_falls >= 0.75:
        return "hard"
    return "fair" if wins < 0.97 or someone_falls >= 0.2 else "easy"
