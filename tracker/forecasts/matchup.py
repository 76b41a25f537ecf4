"""Putting a pair to the duel forecast, where a duel is what they would fight."""

from collections.abc import Sequence
from typing import Literal

from tracker.characters.gauges import levels
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import Participant
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.intent import AreaAttack
from tracker.encounter.state.setup import Setup
from tracker.encounter.state.sides import Sides
from tracker.forecasts.duel import Duel, Duellist
from tracker.forecasts.fighters import arms_of, has_effect
from tracker.rules.conditions import ConditionKind
from tracker.rules.house import HouseRules
from tracker.rules.traits import GENERAL

NoDuel = Literal["no_pair", "not_foes", "out_of_reach", "defends", "acts", "ends", "disarmed", "inflicts", "ammunition"]
"""Why a duel would mean nothing, or its figures would change before its end."""


def duel_of(setup: Setup, fight: Fight, rules: HouseRules, known: Sequence[ConditionKind]) -> Duel | NoDuel:
    present = (fight.combatants.get(who) for who in (setup.active, *setup.targets) if who is not None)
    pair = [each for each in present if each and each.standing]
    if len(pair) != 2 or setup.purpose != "attack" or isinstance(setup.intent, AreaAttack):
        return "no_pair"
    if not Sides(fight).are_foes(*pair):
        return "not_foes"
    sides = [(each, setup.participant(each.id, fight, rules)) for each in pair]
    for each, participant in sides:
        if reason := _obstacle(each, participant, rules, known):
            return reason
    first, second = (own.lasting_score - own.penalty for _, own in sides)
    active, reactive = (
        Duellist(each.health, each.max_health, own.weapon, own.armour, shield=each.shield) for each, own in sides
    )
    return Duel(first - second, active, reactive, setup.simultaneous, rules)


def _obstacle(each: Combatant, own: Participant, rules: HouseRules, known: Sequence[ConditionKind]) -> NoDuel | None:
    if own.defending:
        return "out_of_reach" if own.out_of_reach else "defends"
    conditions = [condition for condition in each.conditions if has_effect(condition)]
    gauges = (level.key for level in levels(each.sheet, each.spent, rules) if level.shield or level.key == GENERAL)
    if {"", *gauges} & {condition.gauge for condition in conditions if condition.change}:
        return "acts"
    passing = (condition for condition in conditions if condition.rounds or condition.lasts in ("exchange", "turn"))
    if any(condition.modifier or condition.no_weapon or condition.no_turn for condition in passing):
        return "ends"
    if own.spends:
        return "ammunition"
    if own.unready:
        return "disarmed"
    return "inflicts" if arms_of(each, own.stance, rules, known).inflicts else None
