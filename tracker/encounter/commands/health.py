"""Commands that wound, heal or affect combatants outside an exchange."""

from tracker.encounter import events as ev
from tracker.encounter.combatant import Condition
from tracker.encounter.commands.command import Command, Play, Scene
from tracker.encounter.fight import Fight
from tracker.rules import limits
from tracker.rules.refusal import Refusal


class _ChangeHealth(Command, frozen=True):
    who: tuple[int, ...]
    amount: int

    def is_play(self, fight: Fight) -> bool:
        """A foe can be weakened ahead of time; a hero's health is always the present one."""
        return any(fight.get(who).hero for who in self.who)


class Wound(_ChangeHealth, frozen=True):
    action = "wound"

    def decide(self, scene: Scene) -> list[ev.Event]:
        amount = limits.check_range("damage", self.amount, 1, limits.HEALTH)
        return [ev.Wounded(each.id, amount, scene.rules.wound_name(amount)) for each in scene.those(self.who)]


class Heal(_ChangeHealth, frozen=True):
    action = "heal"

    def decide(self, scene: Scene) -> list[ev.Event]:
        amount = limits.check_range("healing", self.amount, 1, limits.HEALTH)
        hurt = [each for each in scene.those(self.who) if each.wounds]
        if not hurt:
            raise Refusal("nobody_hurt")
        return [ev.Healed(each.id, amount) for each in hurt]


class Rest(Play, frozen=True):
    action = "rest"

    def decide(self, scene: Scene) -> list[ev.Event]:
        players = [each for each in scene.fight.combatants.values() if each.sheet.player]
        present = {each.hero for each in players}
        absent = tuple(hero for hero, known in scene.heroes.items() if known.wounds and hero not in present)
        if not absent and not any(each.wounds for each in players):
            raise Refusal("no_hero_hurt")
        return [ev.Rested(absent)]


class GiveCondition(Command, frozen=True):
    """The round in progress counts as the first of the duration."""

    action = "condition"
    who: tuple[int, ...]
    name: str
    modifier: int = 0
    rounds: int | None = None

    def decide(self, scene: Scene) -> list[ev.Event]:
        last_round = None
        if self.rounds is not None:
            last_round = scene.fight.round + limits.check_range("duration", self.rounds, 1, limits.ROUNDS) - 1
        name = limits.check_name("condition", self.name.strip())
        condition = Condition(name, limits.check_stat("modifier", self.modifier), last_round)
        return [ev.ConditionGiven(each.id, condition) for each in scene.those(self.who)]


class EndCondition(Command, frozen=True):
    action = "end_condition"
    who: tuple[int, ...]
    name: str

    def decide(self, scene: Scene) -> list[ev.Event]:
        affected = (each for each in scene.those(self.who) if any(c.name == self.name for c in each.conditions))
        return [ev.ConditionEnded(each.id, self.name) for each in affected]
