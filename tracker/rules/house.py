"""House rules: what fills the gaps that section 3.3 leaves. None of this is the game's."""

from bisect import bisect_right
from collections.abc import Mapping

from msgspec.structs import astuple

from tracker.base import limits
from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.rules.traits import CHARACTERISTICS

DIFFICULTIES = ("very_easy", "easy", "average", "hard", "very_hard")
WOUNDS = ("light", "serious", "critical", "devastating")


class ExchangeRules(Record, frozen=True):
    """Those that settle an exchange. Each exchange keeps its own, for its replay and its corrections."""

    margin_factor: int = 1
    weapon_counts: bool = True
    armour_counts: bool = True
    minimum_damage: int = 0
    defender_wounds: bool = False
    wound_steps: tuple[int, int, int] = (4, 9, 14)
    reacting_is_acting: bool = True

    def damage(self, margin: int, weapon: int, armour: int) -> int:
        """What a blow won by `margin` does. Without a margin there is never any damage (book)."""
        if margin <= 0:
            return 0
        blow = margin * self.margin_factor + weapon * self.weapon_counts - armour * self.armour_counts
        return max(blow, self.minimum_damage)

    def can_wound(self, defending: bool) -> bool:
        return self.defender_wounds or not defending

    def wound_name(self, damage: int) -> str:
        return WOUNDS[bisect_right(self.wound_steps, damage)]


class HouseRules(ExchangeRules, frozen=True):
    health_characteristic: str = "constitution"
    health_factor: int = 3
    default_health: int = 15
    difficulties_wound: bool = False
    penalties: bool = False
    half_penalty: int = -1
    quarter_penalty: int = -2
    modifier_lasts: bool = True
    order_by: tuple[str, ...] = ("reflex", "decision")
    # Section 3.1 gives 11/14/17/20/23 for totals that include the dice; 7 less gives the same margins here.
    difficulties: tuple[int, int, int, int, int] = (4, 7, 10, 13, 16)

    def of_exchanges(self) -> ExchangeRules:
        return ExchangeRules(*astuple(self)[: len(ExchangeRules.__struct_fields__)])

    def max_health(self, given: int | None, characteristics: Mapping[str, int]) -> int:
        if given is not None:
            return given
        base = characteristics.get(self.health_characteristic)
        return self.default_health if base is None else min(max(base * self.health_factor, 1), limits.HEALTH)

    def penalty(self, health: int, max_health: int) -> int:
        if not self.penalties or health * 2 > max_health:
            return 0
        return self.quarter_penalty if health * 4 <= max_health else self.half_penalty

    def difficulty(self, name: str) -> int:
        return self.difficulties[DIFFICULTIES.index(name)]


def check_exchange_rules(rules: ExchangeRules) -> None:
    limits.check_range("margin_factor", rules.margin_factor, 0, 10)
    limits.check_range("minimum_damage", rules.minimum_damage, 0, limits.STAT)
    serious, critical, devastating = rules.wound_steps
    if not 1 < serious < critical < devastating <= limits.HEALTH:
        raise Refusal("wound_steps")


def check_rules(rules: HouseRules) -> HouseRules:
    check_exchange_rules(rules)
    limits.check_range("health_factor", rules.health_factor, 1, limits.STAT)
    limits.check_range("health", rules.default_health, 1, limits.HEALTH)
    for penalty in (rules.half_penalty, rules.quarter_penalty):
        limits.check_range("penalty", penalty, -limits.STAT, 0)
    for difficulty in rules.difficulties:
        limits.check_stat("difficulty", difficulty)
    for characteristic in (rules.health_characteristic, *rules.order_by):
        if characteristic not in CHARACTERISTICS:
            raise Refusal("unknown_characteristic", value=characteristic)
    return rules
