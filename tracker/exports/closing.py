"""Everyone's health at the end of each round, and what the round changed."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from tracker.encounter.actions.health import WoundsCarried
from tracker.encounter.actions.roster import Arrived, VisibilityChanged
from tracker.encounter.log.entry import Entry
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight
from tracker.exports.facts import HealthFacts
from tracker.text.standings import Standing

Told = list[tuple[Standing, HealthFacts]]

_state = attrgetter("health", "max_health", "withdrawal", "host", "secret", "hidden", "spent")


class HealthWatch:
    """A change is one that the reader can see, and a new name is none."""

    def __init__(self, tell: Callable[[Iterable[Combatant]], Told], start: Fight) -> None:
        self._tell = tell
        self._last: dict[int, tuple[Combatant, Told]] = {}
        self.after(start)

    def _meet(self, entries: Iterable[Entry]) -> None:
        """A newcomer is measured from how the reader first saw them, earlier wounds included."""
        known = {who for who, (_, told) in self._last.items() if told}
        for entry in entries:
            if isinstance(entry.event, Arrived | VisibilityChanged | WoundsCarried):
                for each in entry.after:
                    if each.id not in known:
                        self._last[each.id] = each, self._tell([each])

    def after(self, fight: Fight, entries: Iterable[Entry] = ()) -> tuple[list[Standing], list[HealthFacts]]:
        """The changes that these entries made since the last call, and everyone's figures."""
        self._meet(entries)
        changes, now = [], {}
        for who, each in fight.combatants.items():
            was, told = self._last.get(who, (None, []))
            if each != was:
                before, told = told, self._tell([each])
                if told != before and (was is None or _state(was) != _state(each)):
                    changes += [standing for standing, _ in told]
            now[who] = each, told
        self._last = now
        return changes, [facts for _, told in now.values() for _, facts in told]
