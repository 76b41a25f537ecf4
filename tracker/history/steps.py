"""Undo and redo: a cursor over an append-only tree of steps."""

from collections.abc import Iterable, Iterator
from typing import Generic, Protocol, TypeVar

from tracker.base.record import Record

E = TypeVar("E")
E_contra = TypeVar("E_contra", contravariant=True)

SETUP = "setup"
"""The action that makes an encounter. It is the floor of its history, and cannot be undone."""


class Step(Record, Generic[E], frozen=True):
    """One action of the GM's. Ids rise through a campaign, and 0 means none."""

    id: int
    parent: int
    action: str
    at: int
    """Seconds since 1970."""
    events: tuple[E, ...] = ()
    group: int = 0
    """Shared by neighbouring steps that can be undone as one."""
    link: int = 0
    """Shared by a step in the library and a step in an encounter that are one action."""
    restores: int = 0
    """A step that was set aside: the events so far are then that step's line, not the parent's."""


class Cursor(Record, frozen=True):
    head: int = 0
    """The last step that counts."""
    tip: int = 0
    """How far redo can go."""


class Replayable(Protocol[E_contra]):
    def splice(self, dropped: int, added: Iterable[E_contra]) -> None: ...


class History(Generic[E]):
    """Keeps `state` equal to the events of the steps that lead to the cursor's head."""

    def __init__(self, state: Replayable[E], steps: Iterable[Step[E]], cursor: Cursor) -> None:
        self.steps = {step.id: step for step in steps}
        self.cursor = Cursor()
        self._state = state
        self.move(cursor)

    def move(self, cursor: Cursor) -> None:
        self._state.splice(*self.difference(cursor.head))
        self.cursor = cursor

    def difference(self, step: int) -> tuple[int, list[E]]:
        """How many events to drop, and which to add, to get from the head to a step."""
        dropped, added = self.route(self.cursor.head, step)
        return sum(len(each.events) for each in dropped), [event for each in added for event in each.events]

    def route(self, start: int, end: int) -> tuple[list[Step[E]], list[Step[E]]]:
        """The steps to take back, then those to play, to get from one step to another."""
        dropped, added = [], []
        while start != end:
            step = self.steps[max(start, end)]
            if start > end:
                dropped.append(step)
                start = step.restores or step.parent
            else:
                added.append(step)
                end = step.restores or step.parent
        return dropped, added[::-1]

    def jumps(self, start: int, end: int) -> bool:
        """Whether going from a step to its child, or back, crosses to a line of play that was set aside."""
        return start != end and bool(self.steps[max(start, end)].restores)

    def behind(self) -> Iterator[Step[E]]:
        """Every step that can be undone, latest first."""
        return self._ancestry(self.cursor.head, 0)

    def ahead(self) -> Iterator[Step[E]]:
        """Every step that can be redone, earliest first."""
        return reversed(list(self._ancestry(self.cursor.tip, self.cursor.head)))

    def undoable(self, whole_group: bool = False) -> list[Step[E]]:
        """What undo would take back, latest first."""
        return _leading(self.behind(), whole_group)

    def redoable(self, whole_group: bool = False) -> list[Step[E]]:
        """What redo would play again, earliest first."""
        return _leading(self.ahead(), whole_group)

    def set_aside(self) -> list[list[Step[E]]]:
        """The lines of play that were undone and played over, latest first: each from its fork to its end."""
        parents = {step.parent for step in self.steps.values()}
        ends = {step.parent for step in self.steps.values() if step.restores} | (self.steps.keys() - parents)
        lines = {}
        for end in sorted(ends - {0}, reverse=True):
            line = [step for step in self.route(self.cursor.tip, end)[1] if not step.restores]
            if line:
                lines[line[-1].id] = line
        inner = {step.id for line in lines.values() for step in line[:-1]}
        return [line for end, line in lines.items() if end not in inner]

    def _ancestry(self, start: int, stop: int) -> Iterator[Step[E]]:
        while start != stop and self.steps[start].action != SETUP:
            yield self.steps[start]
            start = self.steps[start].parent


def _leading(steps: Iterator[Step[E]], whole_group: bool) -> list[Step[E]]:
    found: list[Step[E]] = []
    for step in steps:
        if found and not (whole_group and step.group and step.group == found[0].group):
            break
        found.append(step)
    return found
