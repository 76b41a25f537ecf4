"""Everyone's health at the end of each round, and what the round changed."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight
from tracker.exports.facts import HealthFacts

Told = list[tuple[str, HealthFacts]]

_state = attrgetter("health", "max_health", "withdrawal", "host", "secret", "hidden", "spent")


class HealthWatch:
    """A change is one that the reader can see, and a new name is none."""

    def __init__(self, tell: Callable[[Iterable[Combatant]], Told], start: Fight) -> None:
        self._tell = tell
        self._last: dict[int, tuple[Combatant, Told]] = {}
        self.after(start)

    def after(self, fight: Fight) -> tuple[list[str], list[HealthFacts]]:
        """The changes since the last call, in words, and everyone's figures."""
        changes, now = [], {}
        for who, each in fight.combatants.items():
            was, told = self._last.get(who, (None, []))
            if each != was:
                before, told = told, self._tell([each])
                if told != before and (was is None or _state(was) != _state(each)):
                    changes += [text for text, _ in told]
            now[who] = each, told
        self._last = now
        return changes, [facts for _, told in now.values() for _, facts in told]
