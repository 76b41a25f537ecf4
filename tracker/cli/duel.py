"""The `duel` command."""

import json
from argparse import Namespace

from tracker.base import limits
from tracker.forecasts.duel import Duel, Duellist, forecast
from tracker.rules.house import HouseRules
from tracker.text.forecasts import duel_chances, duel_length
from tracker.text.language import Language

_BALANCE = 8 * limits.STAT


def _duellist(arguments: Namespace, side: int) -> Duellist:
    health = limits.whole_number("health", arguments.health[side], 1, limits.HEALTH)
    weapon = limits.whole_number("weapon_bonus", arguments.weapon[side], -limits.STAT, limits.STAT)
    armour = limits.whole_number("armour", arguments.armour[side], -limits.STAT, limits.STAT)
    return Duellist(health, health, weapon, armour)


def run(arguments: Namespace, lang: Language) -> None:
    balance = limits.whole_number("balance", arguments.balance, -_BALANCE, _BALANCE)
    rules = HouseRules(penalties=arguments.penalties)
    result = forecast(Duel(balance, _duellist(arguments, 0), _duellist(arguments, 1), arguments.simultaneous, rules))
    if arguments.json:
        print(json.dumps(result._asdict()))
        return
    for label, chance in duel_chances(lang, result, (lang.tr("Active"), lang.tr("Reactive"))):
        print(lang.labelled(label, chance))
    print(lang.labelled(lang.tr("Length"), duel_length(lang, result)))
    if result.exact:
        print(lang.tr("Exact, under the house rules for damage."))
    else:
        print(lang.tr("An estimate, under the house rules for damage."))
