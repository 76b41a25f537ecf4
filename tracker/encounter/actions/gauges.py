"""Spending and regaining the points of a gauge, and reloading."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.gauges import Level, capacity, levels
from tracker.characters.stance import Stance, wielding
from tracker.encounter.actions.command import Command, Events, Play, Situation
from tracker.encounter.actions.kinds import Affected, Strikable, require
from tracker.encounter.state.fight import Fight
from tracker.rules.house import HouseRules
from tracker.rules.traits import CHARACTERISTICS, TOTAL


class GaugeChanged(Strikable, frozen=True, tag="gauge_changed"):
    kind, category, turn = "gauge", "gauge", "stays"
    who: int
    gauge: str
    points: int
    """Negative where they are spent."""
    capacity: int

    def check(self) -> None:
        limits.check_name("gauge", self.gauge)
        require(0 < abs(self.points) <= limits.HEALTH and 0 < self.capacity <= limits.HEALTH)

    def concerned(self) -> Sequence[int]:
        return (self.who,)

    def apply(self, fight: Fight) -> Affected:
        fight.begin(self.id)
        was = fight.combatants[self.who]
        return (was,), (fight.put(was.spending(self.gauge, -self.points, self.capacity)),)


def levels_in_hand(fight: Fight, who: int, rules: HouseRules) -> list[Level]:
    """Those that they can spend: for a Mega or her host, each from whichever of the two bears it."""
    return [
        level
        for each in fight.pair_of(who) or (fight.combatants[who],)
        for level in levels(each.sheet, each.spent, rules)
        if fight.bearer(who, level.key) is each
    ]


class ChangeGauge(Command, frozen=True):
    """Each gives or gets what the gauge has room for. Those without it are passed over."""

    action = "gauge"
    who: tuple[int, ...]
    gauge: str
    points: int

    def is_play(self, fight: Fight) -> bool:
        return any(fight.get(who).hero or fight.get(who).guest for who in self.who)

    def decide(self, situation: Situation) -> Events:
        fight, rules, key = situation.fight, situation.rules, self.gauge
        limits.check_range("points", abs(self.points), 1, limits.HEALTH)
        having = (
            each
            for each in situation.those(self.who)
            if any(n.key == key for n in levels_in_hand(fight, each.id, rules))
        )
        bearers = situation.fight.combatants.keys() & {fight.bearer(each.id, key).id for each in having}
        events: Events = [
            GaugeChanged(each.id, key, self.points, most)
            for each in map(fight.get, sorted(bearers))
            for most in [capacity(each.sheet, key, rules)]
            if each.spending(key, -self.points, most) != each.spending(key, 0, most)
        ]
        if not events:
            raise Refusal("no_gauge" if not bearers else "gauge_full" if self.points > 0 else "gauge_empty")
        return events


class Reloaded(Strikable, frozen=True, tag="reloaded"):
    """The gauge is filled, the weapon is back in hand, and the turn is spent."""

    kind, category, turn = "reload", "gauge", "ends"

    who: int
    gauge: str
    stance: Stance

    def check(self) -> None:
        for name in (self.gauge, self.stance.weapon, self.stance.skill, self.stance.specialisation):
            limits.check_text("name", name, limits.NAME_LENGTH)
        require(self.stance.characteristic in ("", TOTAL, *CHARACTERISTICS) and not self.stance.modifier)

    def concerned(self) -> Sequence[int]:
        return (self.who,)

    def apply(self, fight: Fight) -> Affected:
        was = fight.combatants[self.who]
        fight.put(replace(was, spent={key: points for key, points in was.spent.items() if key != self.gauge}))
        if self.who in fight.stances and fight.stances[self.who].weapon != self.stance.weapon:
            fight.stances[self.who] = self.stance
        fight.spend_turn(self.who, fight.in_sight([self.who]))
        return (was,), (fight.combatants[self.who],)


class Reload(Play, frozen=True):
    """An empty weapon first, then the one in hand. Those with nothing to reload are passed over."""

    action = "reload"

    who: tuple[int, ...]

    def is_at_the_table(self) -> bool:
        return False

    def decide(self, situation: Situation) -> Events:
        those, events = situation.bodies(self.who), Events()
        for each in (each for each in those if each.health):
            held = situation.fight.usual_stance(each.id, situation.rules, attacking=True).weapon
            used = (weapon for weapon in each.acting.weapons if each.spent.get(weapon.spends))
            for weapon in sorted(used, key=lambda one: (not each.is_empty(one), one.name != held))[:1]:
                events.append(Reloaded(each.id, weapon.spends, wielding(each.acting, weapon, situation.rules)))
        if not events:
            raise Refusal("nothing_to_reload", name=those[0].name)
        return events


GaugeEvent = GaugeChanged | Reloaded
