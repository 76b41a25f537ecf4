"""Wounds and healing outside an exchange."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.gauges import after_rest
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.command import Command, Events, Play, Situation
from tracker.encounter.actions.kinds import Affected, Blow, Logged, Strikable, require
from tracker.encounter.state.combatant import Combatant, check_spent
from tracker.encounter.state.fight import Fight, HeroState
from tracker.encounter.state.heroes import HeroStatus
from tracker.rules.house import wound_name


class _ChangeHealth(Command, frozen=True):
    who: tuple[int, ...]
    amount: int

    def is_play(self, fight: Fight) -> bool:
        """A foe can be weakened ahead of time; a hero's health is always the present one."""
        return any(fight.get(who).hero or fight.get(who).guest for who in self.who)


class _HealthChanged(Strikable, frozen=True):
    who: int
    amount: int

    def check(self) -> None:
        require(0 < self.amount <= limits.HEALTH)

    def concerned(self) -> Sequence[int]:
        return (self.who,)

    def _add(self, fight: Fight, health: int, diverted: int = 0) -> Affected:
        fight.begin(self.id)
        was = fight.combatants[self.who]
        return (was,), (fight.set_health(was.shielded(diverted), was.health + health),)


class Wounded(_HealthChanged, frozen=True, tag="wounded"):
    kind, category, turn = "wound", "wound", "may_change_if_undone"
    wound_steps: tuple[int, int, int]
    """Those of the house rules, which name what gets past the shield."""
    past_shield: bool = False
    diverted: int = 0
    """What a shield takes of it. Worked out again at each replay."""

    def check(self) -> None:
        super().check()
        require(list(self.wound_steps) == sorted(self.wound_steps))

    def as_played(self, fight: Fight) -> Self:
        shield = 0 if self.past_shield else fight.combatants[self.who].shield
        return replace(self, diverted=min(self.amount, shield))

    @property
    def severity(self) -> str:
        return wound_name(self.wound_steps, self.amount - self.diverted)

    def apply(self, fight: Fight) -> Affected:
        return self._add(fight, self.diverted - self.amount, self.diverted)

    def blows(self) -> Sequence[Blow]:
        return (Blow(self.who, self.amount - self.diverted, self.severity),) if self.amount > self.diverted else ()


class Wound(_ChangeHealth, frozen=True):
    action = "wound"

    def decide(self, situation: Situation) -> Events:
        amount = limits.check_range("damage", self.amount, 1, limits.HEALTH)
        return [Wounded(each.id, amount, situation.rules.wound_steps) for each in situation.bodies(self.who)]


class Healed(_HealthChanged, frozen=True, tag="healed"):
    kind, category, turn = "healing", "healing", "stays"

    def apply(self, fight: Fight) -> Affected:
        return self._add(fight, self.amount)


class Heal(_ChangeHealth, frozen=True):
    action = "heal"

    def decide(self, situation: Situation) -> Events:
        amount = limits.check_range("healing", self.amount, 1, limits.HEALTH)
        hurt = [each for each in situation.bodies(self.who) if each.wounds]
        if not hurt:
            raise Refusal("nobody_hurt")
        return [Healed(each.id, amount) for each in hurt]


class CarryOver(Command, frozen=True):
    """What a correction elsewhere changed in some heroes' health. It goes to their own bodies, past any shield."""

    action = "carry_over"

    gains: tuple[tuple[int, int], ...]
    """Who, and the health to add; negative for a wound."""

    def decide(self, situation: Situation) -> Events:
        steps = situation.rules.wound_steps
        return [Healed(who, n) if n > 0 else Wounded(who, -n, steps, past_shield=True) for who, n in self.gains]


class Rested(Logged, frozen=True, tag="rested"):
    """The player characters are healed and their gauges filled, but for ammunition."""

    kind, category, turn = "rest", "healing", "stays"

    absent: dict[str, str] = {}
    """The key and the name of each hero who rests without being in this encounter."""
    left_out: tuple[int, ...] = ()

    def check(self) -> None:
        """The absent are dropped on import."""

    def detached(self, key: str) -> Self:
        return replace(self, absent={})

    def apply(self, fight: Fight) -> Affected:
        before = tuple(each for each in fight.combatants.values() if each.sheet.player and each.id not in self.left_out)
        for hero in self.absent:
            left = fight.absent_heroes.get(hero)
            fight.absent_heroes[hero] = (
                replace(left, then_rested=True)
                if left and left.resumed_at == fight.resumed_at
                else HeroState(fight.resumed_at, only_rested=True)
            )
        for each in before:
            fight.put(_rested(fight.combatants[each.id]))
        return before, tuple(fight.combatants[each.id] for each in before)


def _rested(hero: Combatant) -> Combatant:
    healed = replace(hero, health=hero.max_health, excess_wounds=0, spent=after_rest(hero.spent, hero.sheet))
    return healed.without(lambda each: each.passes_with_rest)


class Sleeper(NamedTuple):
    """A hero whom a rest would do good."""

    hero: str
    name: str
    who: int | None
    """None for one who is not in this encounter."""


def in_need_of_rest(fight: Fight, heroes: Mapping[str, HeroStatus], sheets: Mapping[str, Sheet]) -> list[Sleeper]:
    players = [each for each in fight.combatants.values() if each.sheet.player]
    found = [Sleeper(each.hero, each.name, each.id) for each in players if _rested(each) != each]
    for hero in heroes.keys() & sheets.keys() - {each.hero for each in players}:
        known, sheet = heroes[hero], sheets[hero]
        if (
            known.wounds
            or known.spent != after_rest(known.spent, sheet)
            or any(each.passes_with_rest for each in known.conditions)
        ):
            found.append(Sleeper(hero, sheet.name, None))
    return sorted(found, key=lambda each: (each.who is None, each.who or 0, each.name))


class Rest(Play, frozen=True):
    action = "rest"

    left_out: tuple[Sleeper, ...] = ()

    def is_at_the_table(self) -> bool:
        return False

    def decide(self, situation: Situation) -> Events:
        those = in_need_of_rest(situation.fight, situation.heroes, situation.sheets)
        if not (resting := [each for each in those if each not in self.left_out]):
            raise Refusal("no_hero_hurt")
        absent = {each.hero: each.name for each in resting if each.who is None}
        return [Rested(absent, tuple(each.who for each in self.left_out if each.who is not None))]


class WoundsCarried(Logged, frozen=True, tag="wounds_carried"):
    """A hero comes in with the wounds and gauges they have from elsewhere, in place of those they had here."""

    kind, category, turn = "carried", "arrival", "stays"
    who: int
    wounds: int
    fells: bool = False
    """Whether wounds as many as their maximum put them out. If not, only `FALLEN` does."""
    spent: dict[str, int] = {}

    def check(self) -> None:
        check_spent(self.spent)
        require(0 <= self.wounds <= limits.HEALTH)

    def apply(self, fight: Fight) -> Affected:
        was = fight.combatants[self.who]
        now = replace(was, spent=self.spent)
        if self.fells:
            return (was,), (fight.set_health(now, was.max_health - self.wounds),)
        return (was,), (fight.put(now.carrying(self.wounds)),)


HealthEvent = Wounded | Healed | Rested | WoundsCarried
