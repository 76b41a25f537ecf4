"""Where the fight is in an encounter's log. Only that part is told in rounds."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from tracker.encounter.actions.ending import Ended, TakenUp
from tracker.encounter.log.entry import Entry
from tracker.encounter.state.intent import AreaAttack, Attack, Manoeuvre

Stage = Literal["before", "during", "after"]
"""Of the fight. Where there is none, all that comes up to the ending is `before`."""


class Stages(NamedTuple):
    first_attack: Entry | None
    ending: Entry | None
    """Unless the encounter has been taken up since."""

    def of(self, entry: Entry) -> Stage:
        if self.ending is not None and entry.id > self.ending.id:
            return "after"
        return "during" if self.first_attack is not None and entry.id >= self.first_attack.id else "before"

    def is_fought(self, round_number: int) -> bool:
        if self.first_attack is None or round_number < self.first_attack.round:
            return False
        return self.ending is None or round_number <= self.ending.round


def stages_of(entries: Sequence[Entry], is_seen: Callable[[Entry], bool]) -> Stages:
    """`is_seen` is whether the reader is told of an exchange as one."""
    last = next((each for each in reversed(entries) if isinstance(each.event, Ended | TakenUp)), None)
    ending = last if last is not None and isinstance(last.event, Ended) else None
    attacks = (each for each in entries if _is_attack(each) and (ending is None or each.id < ending.id))
    return Stages(next(filter(is_seen, attacks), None), ending)


def _is_attack(entry: Entry) -> bool:
    exchange = None if entry.struck_out else entry.exchange
    return exchange is not None and isinstance(exchange.intent, Attack | AreaAttack | Manoeuvre)


def end_of_opening_scene(lines: Sequence[Entry]) -> int:
    """The place just after the last test that came before any turn was spent. 0 if there was none."""
    exchanges = ((place, each.exchange) for place, each in enumerate(lines) if each.exchange)
    return max((place + 1 for place, _ in takewhile(lambda each: not each[1].spends_turns, exchanges)), default=0)
