"""Putting a fight, as it stands, to the forecasts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.encounter.state import turns
from tracker.encounter.state.combatant import Combatant, side_of
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.pairings import Pair
from tracker.encounter.state.sides import Sides
from tracker.forecasts.crowd import NOBODY, Crowd, Outlook, Pairs
from tracker.forecasts.fighters import fighter_of
from tracker.rules.conditions import ConditionKind
from tracker.rules.house import HouseRules


class Lineup(NamedTuple):
    crowd: Crowd
    combatants: list[Combatant]
    """In the order of the crowd's fighters."""
    heroes: int
    """The camp for which the verdict is given: the allies', else that of most player characters, else the first."""

    @property
    def foes_fight_each_other(self) -> bool:
        """Then one foe fewer can be worse for the heroes: he may have been wounding, or busying, another."""
        fighters, others = self.crowd.fighters, (self.heroes, NOBODY)
        foes = [each for each in fighters if each.camp not in others]
        return len({each.camp for each in foes}) > 1 or any(
            each.opponent != NOBODY and fighters[each.opponent].camp not in others for each in foes
        )

    def side_names(self, camp: int) -> list[str]:
        """Those of player characters first. A side without a name goes by a member's."""
        members = (each for f, each in zip(self.crowd.fighters, self.combatants, strict=True) if f.camp == camp)
        names: dict[str, str] = {}
        for each in sorted(members, key=lambda each: (not each.acting.player, each.id)):
            names.setdefault(each.side, each.acting.side or each.acting.name)
        return list(names.values())


def lineup(fight: Fight, rules: HouseRules, known: Sequence[ConditionKind] = ()) -> Lineup | None:
    """Everyone standing, the hidden too, and the Megas in them. None unless two foes are.

    Neutrals are in no camp, and are there only if they are in a pairing. `known` is what weapons may name.
    """
    sides, camps = Sides(fight), _camps(fight)
    if len(set(camps.values())) < 2:
        return None
    standing = [each for each in turns.order_of_play(fight, rules) if fight.body_of(each.id).standing]
    opponents = {each.id: fight.pairings.opponents.get(each.id, 0) for each in standing}
    for who, other in opponents.items():
        if other in opponents and fight.is_neutral(fight.get(other)) and who not in fight.pairings.pinned:
            opponents[who] = 0
    paired = {who for pair in opponents.items() if pair[1] for who in pair}
    standing = [each for each in standing if each.side in camps or fight.body_of(each.id).id in paired]
    places = {each.id: place for place, each in enumerate(standing)}
    fought = {who for pair in fight.turns.met for who in pair}
    hosts = [each for each in standing if each.guest]
    fighters = [
        replace(
            fighter_of(fight, each, places, rules, known or rules.conditions),
            camp=camps.get(each.side, NOBODY),
            opponent=places.get(opponents[each.id], NOBODY),
            fought=each.id in fought,
            mistaken=tuple(
                places[host.id]
                for host in hosts
                if sides.are_foes(each, host) and not sides.are_foes(each, host.as_seen())
            ),
        )
        for each in standing
    ]

    def placed(pairs: Iterable[Pair]) -> Pairs:
        return tuple((places[one], places[other]) for one, other in pairs if one in places and other in places)

    attacks = ((one, target) for target, attackers in fight.turns.attackers.items() for one in attackers)
    pairs = (fight.pairings.simultaneous, fight.pairings.hand_to_hand, fight.turns.met, attacks)
    allies = [camp for side, camp in camps.items() if fight.attitude(side) == "ally"]
    players = Counter(each.camp for each in fighters if each.player and each.camp != NOBODY)
    heroes = next(iter(allies), max(players, key=players.__getitem__, default=0))
    return Lineup(Crowd(tuple(fighters), rules, *map(placed, pairs)), standing, heroes)


def _camps(fight: Fight) -> dict[str, int]:
    """By side, for those that stand and are not neutral."""
    sides, camps, firsts = Sides(fight), {}, list[str]()
    for _, each in sorted(fight.combatants.items()):
        if each.standing and not fight.is_neutral(each) and each.side not in camps:
            camp = next((n for n, first in enumerate(firsts) if not sides.opposed(first, each.side)), len(firsts))
            if camp == len(firsts):
                firsts.append(each.side)
            camps[each.side] = camp
    return camps


def kinds_of_foe(fight: Fight, present: Lineup) -> dict[str, Combatant]:
    """The latest of each kind, the most numerous kind first: the ones to add or take away.

    A copy of a host has no Mega in it, so the body must be a foe by itself.
    """
    members = zip(present.crowd.fighters, present.combatants, strict=True)
    foes = [
        each
        for f, each in members
        if f.camp not in (present.heroes, NOBODY)
        and each.standing
        and fight.attitude(side_of(each.sheet)) in ("foe", "wild")
    ]
    latest = {each.sheet.name: each for each in sorted(foes, key=lambda each: each.id)}
    return {name: latest[name] for name, _ in Counter(each.sheet.name for each in foes).most_common()}


def with_one_more(fight: Fight, foe: Combatant) -> Fight:
    copy = Combatant(fight.next_id(), replace(foe.sheet, player=False), foe.max_health, foe.max_health)
    return replace(fight, combatants=fight.combatants | {copy.id: copy})


def with_one_fewer(fight: Fight, foe: Combatant) -> Fight:
    return replace(
        fight, combatants={who: each for who, each in fight.combatants.items() if foe.id not in (who, each.host)}
    )


def verdict(outlook: Outlook, camp: int) -> str:
    """Our own scale, not the game's: unending, easy, fair, hard or deadly."""
    if outlook.unending >= 0.5:
        return "unending"
    wins, someone_falls = outlook.wins[camp] / (1 - outlook.unending), outlook.losses[camp]
    if wins < 0.5:
        return "deadly"
    if wins < 0.85 or someone_falls >= 0.75:
        return "hard"
    return "fair" if wins < 0.97 or someone_falls >= 0.2 else "easy"
