"""Undo and redo, where one action has a step in an encounter and a step in the library.

The two share a link, and go together while each is the last of its history. Once the library has moved on, undoing a
hero's edit in the encounter withdraws it from the library where it lies: otherwise the next play would bring it back.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from tracker.base.refusal import Refusal
from tracker.characters.library import LibraryEvent, SheetsSaved
from tracker.encounter.actions.roster import SheetEdited
from tracker.history.steps import Cursor, History, Step
from tracker.storage.ledger import Ledger
from tracker.storage.schema import LIBRARY


def travel_in_encounter(ledger: Ledger, encounter: int, forward: bool, whole_group: bool) -> None:
    with keeping_library_in_step(ledger, encounter):
        _move(ledger, encounter, _next_steps(ledger.history(encounter), forward, whole_group), forward)


def travel_in_library(ledger: Ledger, encounter: int, forward: bool) -> None:
    steps = library_steps(ledger, forward)
    _move(ledger, LIBRARY, steps, forward)
    other_half = _next_steps(ledger.history(encounter), forward)
    if other_half and other_half[0].link == steps[-1].link != 0:
        _move(ledger, encounter, other_half, forward)


def library_steps(ledger: Ledger, forward: bool) -> list[Step[LibraryEvent]]:
    """What an undo or a redo in the library goes over: any withdrawn steps, then one that counts."""
    history, withdrawn, steps = ledger.history(LIBRARY), ledger.journals[LIBRARY].withdrawn, []
    for step in history.ahead() if forward else history.behind():
        steps.append(step)
        if not all(
            isinstance(event, SheetsSaved) and all((step.id, key) in withdrawn for key in event.sheets)
            for event in step.events
        ):
            return steps
    return []


@contextmanager
def keeping_library_in_step(ledger: Ledger, encounter: int) -> Iterator[None]:
    """Around a move of the encounter's cursor."""
    history, library = ledger.history(encounter), ledger.history(LIBRARY)
    head = history.cursor.head
    yield
    halves = {step.link: step for step in library.steps.values() if step.link}
    dropped, added = (
        [step for step in steps if step.link in halves] for steps in history.route(head, history.cursor.head)
    )
    withdrawn = set(ledger.journals[LIBRARY].withdrawn)
    for step in dropped:
        half = next((each for each in library.behind() if each.link == step.link), None)
        if half is not None and half.id == library.cursor.head:
            _move(ledger, LIBRARY, [half], forward=False)
        elif half is not None:
            withdrawn |= {(half.id, event.hero) for event in step.events if isinstance(event, SheetEdited)}
    for step in added:
        withdrawn = {(number, hero) for number, hero in withdrawn if library.steps[number].link != step.link}
        if any(each.link == step.link for each in library.behind()):
            continue
        if (redoable := library.redoable()) and redoable[0].link == step.link:
            _move(ledger, LIBRARY, redoable, forward=True)
        else:
            half = halves[step.link]
            again = [
                replace(each, step=ledger.next_step) if isinstance(each, SheetsSaved) else each for each in half.events
            ]
            ledger.record(LIBRARY, half.action, again, link=step.link)
    ledger.set_withdrawn(withdrawn)


def _next_steps(history: History[Any], forward: bool, whole_group: bool = False) -> list[Step[Any]]:
    return history.redoable(whole_group) if forward else history.undoable(whole_group)


def _move(ledger: Ledger, journal: int, steps: Sequence[Step[Any]], forward: bool) -> None:
    if not steps:
        raise Refusal("nothing_to_redo" if forward else "nothing_to_undo")
    ledger.move(journal, Cursor(steps[-1].id if forward else steps[-1].parent, ledger.history(journal).cursor.tip))
