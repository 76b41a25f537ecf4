"""Spending and regaining the points of a gauge."""

from collections.abc import Sequence

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.gauges import Level, capacity, levels
from tracker.encounter.actions.command import Command, Events, Situation
from tracker.encounter.actions.kinds import Affected, Strikable, require
from tracker.encounter.state.fight import Fight
from tracker.rules.house import HouseRules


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


GaugeEvent = GaugeChanged
