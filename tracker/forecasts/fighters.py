"""One combatant, as the forecasts need them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.characters.gauges import levels
from tracker.characters.kinds import condition_named
from tracker.characters.stance import Stance, strikes_from_afar, wielding
from tracker.encounter.state.combatant import Combatant, Condition
from tracker.encounter.state.exchange import can_wound, participant_of
from tracker.encounter.state.fight import Fight
from tracker.forecasts.crowd import NOBODY, Arms, Borne, Fighter
from tracker.rules.conditions import ConditionKind
from tracker.rules.house import HouseRules


def has_effect(kind: ConditionKind) -> bool:
    """As opposed to being only a name."""
    return bool(kind.modifier or kind.change or kind.no_turn or kind.no_weapon)


def arms_of(each: Combatant, stance: Stance, rules: HouseRules, known: Sequence[ConditionKind]) -> Arms:
    own, weapon = participant_of(each, stance, rules), each.acting.weapon(stance.weapon)
    score = own.base + own.skill + own.specialisation + stance.modifier + own.general
    kind = condition_named(weapon.inflicts, known) if weapon and weapon.inflicts.strip() else None
    inflicts = kind if kind and has_effect(kind) else None
    return Arms(score, own.weapon, can_wound(own, rules), strikes_from_afar(stance), own.spends, inflicts)


def fighter_of(
    fight: Fight, each: Combatant, places: Mapping[int, int], rules: HouseRules, known: Sequence[ConditionKind]
) -> Fighter:
    """In no camp yet. `places` are those of the crowd, by id."""

    def choices(usual: Stance) -> tuple[Arms, ...]:
        weapons = (*each.acting.weapons, None) if each.acting.weapon(usual.weapon) else ()
        spares = (wielding(each.acting, weapon, rules) for weapon in weapons)
        stances = (usual, *(replace(spare, modifier=usual.modifier, defending=usual.defending) for spare in spares))
        return tuple(arms_of(each, stance, rules, known) for stance in stances)

    def borne(condition: Condition) -> Borne:
        kind, other = condition.remaining(fight.round), condition.turn_of
        if other is None or other == each.id:
            return Borne(kind)
        if other in places:
            return Borne(kind, places[other])
        # They will spend no turn, so it ends with the first round in which they have one.
        return Borne(replace(kind, lasts=1 if (each.id, condition) in fight.lapsing() else 2))

    attack, defence = (fight.usual_stance(each.id, rules, attacking) for attacking in (True, False))
    waiting = fight.turns.waiting
    return Fighter(
        NOBODY,
        each.health,
        each.max_health,
        choices(attack),
        () if defence == attack else choices(defence),
        each.acting.armour,
        each.acting.player,
        pinned=each.id in fight.pairings.pinned,
        turns=each.acting.turns,
        spent=each.acting.turns - fight.unspent_turns(each),
        waiting=waiting.index(each.id) + 1 if each.id in waiting else 0,
        attackers=fight.turns.other_attackers(each.id, None),
        conditions=tuple(map(borne, filter(has_effect, each.conditions))),
        gauges=levels(each.sheet, each.spent, rules),
        host=places.get(each.host or 0, NOBODY),
    )
