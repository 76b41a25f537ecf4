"""Commands that move the fight on."""

from msgspec.structs import replace

from tracker.encounter import events as ev
from tracker.encounter.commands.command import Play, Scene
from tracker.encounter.exchange import Difficulty, Party, party_against, party_of, settle
from tracker.encounter.stance import Stance
from tracker.rules.dice import Roll
from tracker.rules.refusal import Refusal


class Resolve(Play, frozen=True):
    """A second roll makes it simultaneous. A stance left out is the one last used."""

    action = "exchange"
    active: int
    reactive: int | Difficulty
    active_roll: Roll
    reactive_roll: Roll | None = None
    active_stance: Stance | None = None
    reactive_stance: Stance | None = None
    wounding: bool = True

    def decide(self, scene: Scene) -> list[ev.Event]:
        active = _party(scene, self.active, self.active_stance)
        if self.reactive == self.active:
            raise Refusal("against_itself", name=scene.fight.get(self.active).name)
        if isinstance(self.reactive, Difficulty):
            reactive = party_against(self.reactive)
        else:
            reactive = _party(scene, self.reactive, self.reactive_stance)
        active, reactive = replace(active, roll=self.active_roll), replace(reactive, roll=self.reactive_roll)
        return [ev.Exchanged(settle(active, reactive, self.wounding, scene.rules))]


def _party(scene: Scene, who: int, stance: Stance | None) -> Party:
    return party_of(scene.fight.get_standing(who), stance or scene.fight.stance(who, scene.rules), scene.rules)


class Pass(Play, frozen=True):
    action = "pass"
    who: tuple[int, ...]

    def decide(self, scene: Scene) -> list[ev.Event]:
        return [ev.Passed(each.id) for each in scene.those(self.who) if each.id not in scene.fight.acted]


class NextRound(Play, frozen=True):
    action = "next_round"

    def decide(self, scene: Scene) -> list[ev.Event]:
        fight = scene.fight
        expired = [
            ev.ConditionEnded(each.id, condition.name, expired=True)
            for each in fight.combatants.values()
            for condition in each.conditions
            if condition.last_round is not None and condition.last_round <= fight.round
        ]
        return [ev.RoundStarted(fight.round + 1), *expired]


class Resume(Play, frozen=True):
    """Bring the heroes up to date, and nothing else. Any other play does so too."""

    action = "resume"

    def decide(self, scene: Scene) -> list[ev.Event]:
        return []
