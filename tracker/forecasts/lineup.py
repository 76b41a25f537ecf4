"""Putting a fight, as it stands, to the forecasts."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from tracker.encounter.state import turns
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import Participant, can_wound
from tracker.encounter.state.fight import Fight
from tracker.forecasts.crowd import Crowd, Defence, Fighter, Outlook
from tracker.forecasts.duel import Duel, Duellist
from tracker.rules.house import HouseRules


def duel_between(
    fight: Fight, participants: tuple[Participant, Participant], simultaneous: bool, rules: HouseRules
) -> Duel:
    """Conditions are taken to last for the whole duel, but for those of one exchange, which are left out."""
    active, reactive = (
        Duellist(
            each.health,
            each.max_health,
            participant.weapon,
            participant.armour,
            can_wound(participant, rules),
            each.shield,
        )
        for participant in participants
        for each in [fight.get(participant.id or 0)]
    )
    first, second = (participant.lasting_score - participant.penalty for participant in participants)
    return Duel(first - second, active, reactive, simultaneous, rules)


class Lineup(NamedTuple):
    crowd: Crowd
    combatants: list[Combatant]
    """In the order of the crowd's fighters."""

    @property
    def heroes(self) -> int:
        """The side from which the verdict is given: that of most player characters, or else the first."""
        players = Counter(
            f.side for f, each in zip(self.crowd.fighters, self.combatants, strict=True) if each.acting.player
        )
        return players.most_common(1)[0][0] if players else 0

    @property
    def foes_fight_each_other(self) -> bool:
        """Then one foe fewer can be worse for the heroes: he may have been wounding, or busying, another."""
        fighters, heroes = self.crowd.fighters, self.heroes
        foes = [each for each in fighters if each.side != heroes]
        return len({each.side for each in foes}) > 1 or any(
            each.opponent >= 0 and fighters[each.opponent].side != heroes for each in foes
        )

    def side_name(self, side: int) -> str:
        sheet = next(
            each.acting for f, each in zip(self.crowd.fighters, self.combatants, strict=True) if f.side == side
        )
        return sheet.side or sheet.name


def lineup(fight: Fight, rules: HouseRules) -> Lineup | None:
    """Everyone standing, the hidden too, and the Megas in them. None unless two sides are."""
    standing = [each for each in turns.order_of_play(fight, rules) if fight.body_of(each.id).standing]
    places = {each.id: place for place, each in enumerate(standing)}
    sides = list(dict.fromkeys(each.side for _, each in sorted(fight.combatants.items()) if each.standing))
    if len(sides) < 2:
        return None
    fought = {who for pair in fight.turns.met for who in pair}
    fighters = [
        replace(
            _fighter(fight, each, rules),
            side=sides.index(each.side),
            opponent=places.get(fight.pairings.opponents.get(each.id, 0), -1),
            fought=each.id in fought,
            host=places.get(each.host or 0, -1),
        )
        for each in standing
    ]

    def placed(pairs: list[tuple[int, int | None]]) -> tuple[tuple[int, int], ...]:
        return tuple((places[one], places[other]) for one, other in pairs if one in places and other in places)

    simultaneous = placed(list(fight.pairings.simultaneous))
    return Lineup(Crowd(tuple(fighters), rules, simultaneous, (), placed(list(fight.turns.met))), standing)


def _fighter(fight: Fight, each: Combatant, rules: HouseRules) -> Fighter:
    def figures(attacking: bool) -> Defence:
        own = fight.participant(each.id, rules, attacking)
        score = own.base + own.skill + own.specialisation + own.stance.modifier + own.general
        return Defence(score, own.weapon, can_wound(own, rules))

    attack, defence = figures(True), figures(False)
    return Fighter(
        0,
        attack.score,
        each.health,
        each.max_health,
        attack.weapon,
        each.sheet.armour,
        attack.wounds,
        pinned=each.id in fight.pairings.pinned,
        acted=not fight.unspent_turns(each),
        attackers=fight.turns.other_attackers(each.id, None),
        conditions=tuple(c.remaining(fight.round) for c in each.conditions),
        defence=None if defence == attack else defence,
        shield=each.shield,
    )


def kinds_of_foe(present: Lineup) -> dict[str, Combatant]:
    """The latest of each kind, the most numerous kind first: the ones to add or take away."""
    heroes = present.heroes
    members = zip(present.crowd.fighters, present.combatants, strict=True)
    foes = [each for f, each in members if f.side != heroes and f.host < 0]
    latest = {each.sheet.name: each for each in sorted(foes, key=lambda each: each.id)}
    return {name: latest[name] for name, _ in Counter(each.sheet.name for each in foes).most_common()}


def with_one_more(fight: Fight, foe: Combatant) -> Fight:
    copy = Combatant(fight.next_id(), replace(foe.sheet, player=False), foe.max_health, foe.max_health)
    return replace(fight, combatants=fight.combatants | {copy.id: copy})


def with_one_fewer(fight: Fight, foe: Combatant) -> Fight:
    return replace(
        fight, combatants={who: each for who, each in fight.combatants.items() if foe.id not in (who, each.host)}
    )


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
