"""Undo and redo, where one action has a step in an encounter and a step in the library.

The two share a link, and go together while each is the last of its history. Once the library has moved on, undoing a
hero's edit in the encounter withdraws it from the library where it lies: otherwise the next play would bring it back.

Going on to the next encounter has a step in each of the two, which go together in the same way.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.base.refusal import Refusal
from tracker.characters.library import LibraryEvent, SheetsSaved
from tracker.encounter.actions.moving_on import NEXT_ENCOUNTER
from tracker.encounter.actions.roster import SheetEdited
from tracker.history.steps import SETUP, Cursor, History, Step
from tracker.storage.ledger import Ledger, StepHeading
from tracker.storage.schema import LIBRARY


class Located(NamedTuple):
    journal: int
    step: int
    action: str


def last_done(ledger: Ledger) -> Located | None:
    """The latest step of the whole campaign that counts. Undo stops at the making of the open encounter."""
    found = _latest(ledger)
    return None if found is None or found[1].action == SETUP else Located(found[0], found[1].id, found[1].action)


def last_undone(ledger: Ledger) -> Located | None:
    """The earliest step that can be redone, among those that nothing has been done since."""
    since = _order(*found)[0] if (found := _latest(ledger)) else 0
    ahead = [
        (journal, step)
        for journal, each in ledger.journals.items()
        if not each.deleted and each.cursor.head != each.cursor.tip >= since
        for step in (library_steps(ledger, True) if journal == LIBRARY else ledger.history(journal).redoable())[-1:]
        if _order(journal, step)[0] >= since
    ]
    if not ahead:
        return None
    journal, step = min(ahead, key=lambda each: (_order(*each)[0], each[0] == LIBRARY, each[1].id))
    return Located(journal, step.id, step.action)


def _order(journal: int, step: Step[Any] | StepHeading) -> tuple[int, bool, int]:
    """By action. Of its two halves the encounter's leads, since moving that one moves both."""
    return step.link or step.id, journal != LIBRARY, step.id


def _latest(ledger: Ledger) -> tuple[int, Step[Any] | StepHeading] | None:
    heads = ((each.cursor.head, key) for key, each in ledger.journals.items() if key != LIBRARY and not each.deleted)
    headings = ((key, ledger.heading(head)) for head, key in sorted(heads, reverse=True))
    undoable = (each for each in headings if each[1].action != SETUP or each[0] == ledger.open_encounter)
    found: list[tuple[int, Step[Any] | StepHeading]] = list(islice(undoable, 1))
    found += [(LIBRARY, step) for step in library_steps(ledger, False)[-1:]]
    return max(found, key=lambda each: _order(*each), default=None)


def move_in_encounter(ledger: Ledger, encounter: int, forward: bool, whole_group: bool) -> None:
    steps = _next_steps(ledger.history(encounter), forward, whole_group)
    with keeping_library_in_step(ledger, encounter):
        _move(ledger, encounter, steps, forward)
    if steps[-1].action == NEXT_ENCOUNTER:
        _move_between_encounters(ledger, encounter, steps[-1].link, forward)


def _move_between_encounters(ledger: Ledger, moved: int, link: int, forward: bool) -> None:
    """The other half, and with it the open encounter. One that was made on the way is deleted, or restored."""
    left, *made, entered = _journals_of(ledger, link)
    other = entered if moved == left else left
    if ledger.journals[other].deleted and not (forward and other in made):
        return
    other_half = _next_steps(ledger.history(other), forward)
    if other_half and other_half[0].link == link:
        _move(ledger, other, other_half, forward)
        for encounter in made:
            ledger.set_deleted(encounter, not forward)
        ledger.open_encounter = entered if forward else left


def _journals_of(ledger: Ledger, link: int) -> list[int]:
    """For each step of one action. They follow each other from its link on."""
    same_action = takewhile(lambda row: ledger.heading(row[0]).link == link, ledger.contents.steps[link - 1 :])
    return [journal for _, journal, _ in same_action]


def move_in_library(ledger: Ledger, forward: bool) -> None:
    steps = library_steps(ledger, forward)
    _move(ledger, LIBRARY, steps, forward)
    if not (link := steps[-1].link):
        return
    for encounter in set(_journals_of(ledger, link)) - {LIBRARY}:
        other_half = _next_steps(ledger.history(encounter), forward)
        if other_half and other_half[0].link == link:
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
