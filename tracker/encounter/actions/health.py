"""Wounds and healing outside an exchange."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.encounter.actions.command import Command, Events, Play, Situation
from tracker.encounter.actions.kinds import Affected, Blow, Logged, Strikable, require
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight
from tracker.rules.house import WOUNDS, HouseRules


class _ChangeHealth(Command, frozen=True):
    who: tuple[int, ...]
    amount: int

    def is_play(self, fight: Fight) -> bool:
        """A foe can be weakened ahead of time; a hero's health is always the present one."""
        return any(fight.get(who).hero for who in self.who)


class _HealthChanged(Strikable, frozen=True):
    who: int
    amount: int

    def check(self) -> None:
        require(0 < self.amount <= limits.HEALTH)

    def concerned(self) -> Sequence[int]:
        return (self.who,)

    def _add(self, fight: Fight, health: int) -> Affected:
        fight.begin(self.id)
        was = fight.combatants[self.who]
        return (was,), (fight.set_health(was, was.health + health),)


class Wounded(_HealthChanged, frozen=True, tag="wounded"):
    kind, category, turn = "wound", "wound", "may_change_if_undone"
    severity: str

    def check(self) -> None:
        super().check()
        require(self.severity in WOUNDS)

    def apply(self, fight: Fight) -> Affected:
        return self._add(fight, -self.amount)

    def blows(self) -> Sequence[Blow]:
        return (Blow(self.who, self.amount, self.severity),)


class Wound(_ChangeHealth, frozen=True):
    action = "wound"

    def decide(self, situation: Situation) -> Events:
        amount = limits.check_range("damage", self.amount, 1, limits.HEALTH)
        return [Wounded(each.id, amount, situation.rules.wound_name(amount)) for each in situation.those(self.who)]


class Healed(_HealthChanged, frozen=True, tag="healed"):
    kind, category, turn = "healing", "healing", "stays"

    def apply(self, fight: Fight) -> Affected:
        return self._add(fight, self.amount)


class Heal(_ChangeHealth, frozen=True):
    action = "heal"

    def decide(self, situation: Situation) -> Events:
        amount = limits.check_range("healing", self.amount, 1, limits.HEALTH)
        hurt = [each for each in situation.those(self.who) if each.wounds]
        if not hurt:
            raise Refusal("nobody_hurt")
        return [Healed(each.id, amount) for each in hurt]


class Rested(Logged, frozen=True, tag="rested"):
    """Every player character is healed, those of the campaign who are not in this encounter too."""

    kind, category, turn = "rest", "healing", "stays"
    absent: tuple[str, ...] = ()

    def check(self) -> None:
        """Its one field is dropped on import."""

    def detached(self) -> Self:
        return replace(self, absent=())

    def apply(self, fight: Fight) -> Affected:
        before = tuple(each for each in fight.combatants.values() if each.sheet.player)
        fight.absent_heroes.update(dict.fromkeys(self.absent, (fight.resumed_at, 0)))
        return before, tuple(fight.set_health(each, each.max_health) for each in before)


class Rest(Play, frozen=True):
    action = "rest"

    def takes_up(self) -> bool:
        return False

    def decide(self, situation: Situation) -> Events:
        players = [each for each in situation.fight.combatants.values() if each.sheet.player]
        present = {each.hero for each in players}
        absent = tuple(hero for hero, known in situation.heroes.items() if known.wounds and hero not in present)
        if not absent and not any(each.carried_wounds for each in players):
            raise Refusal("no_hero_hurt")
        return [Rested(absent)]


class WoundsCarried(Logged, frozen=True, tag="wounds_carried"):
    """A hero comes in with the wounds they have from elsewhere, in place of those they had here."""

    kind, category, turn = "carried", "arrival", "stays"
    who: int
    wounds: int
    fells: bool = False
    """Whether wounds as many as their maximum put them out. If not, only `FALLEN` does."""

    def check(self) -> None:
        require(0 <= self.wounds <= limits.HEALTH)

    def apply(self, fight: Fight) -> Affected:
        was = fight.combatants[self.who]
        now = (
            fight.set_health(was, was.max_health - self.wounds) if self.fells else fight.put(was.carrying(self.wounds))
        )
        return (was,), (now,)


def carry(hero: Combatant, wounds: int, rules: HouseRules) -> WoundsCarried:
    return WoundsCarried(hero.id, wounds, rules.maximum_can_fell)


HealthEvent = Wounded | Healed | Rested | WoundsCarried
