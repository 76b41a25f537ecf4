"""What Undo and Redo do next: the last thing that the GM did, wherever it was, and the last thing undone."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.campaign import Campaign, Change
from tracker.encounter.actions.moving_on import NEXT_ENCOUNTER
from tracker.encounter.log.entry import Entry
from tracker.storage.schema import LIBRARY


class Move(NamedTuple):
    """One undo or redo."""

    action: str
    encounter: int
    """Where it happens; `LIBRARY` for the library and the house rules."""
    step: int = 0
    """0 for the making, deleting or restoring of an encounter, which is no step of any history."""


class _Listing(NamedTuple):
    """The encounters that are not deleted, and the open one."""

    kept: frozenset[int]
    open: int


class _Relisting(NamedTuple):
    before: _Listing
    after: _Listing
    next_step: int
    """Its place among the steps."""
    move: Move


class Undoing:
    """Steps are stored, and cross restarts. Changes to the list of encounters are undone within a sitting."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._done: list[_Relisting] = []
        self._undone: list[_Relisting] = []
        self._late_redos: list[Move] = []
        """Steps that were just redone after newer ones elsewhere, and so are undone first."""
        self._listing, self._known, self._next_step = self._listed(), set(campaign.encounters), campaign.next_step

    def next(self, forward: bool) -> Move | None:
        campaign = self._campaign
        if not forward and self._late_redos and self._late_redos[-1] in (self.here(False), self.in_library(False)):
            return self._late_redos[-1]
        found = campaign.last_undone() if forward else campaign.last_done()
        for relisting in (self._undone if forward else self._done)[-1:]:
            if found is None or (relisting.next_step <= found.step) == forward:
                return relisting.move
        if found is None:
            return (self.here(forward) or self.in_library(forward)) if forward else None
        return Move(found.action, found.journal, found.step)

    def here(self, forward: bool) -> Move | None:
        """In the open encounter, whatever has been done elsewhere since."""
        step = self._campaign.step_to_move(forward)
        return None if step is None else Move(step.action, self._campaign.encounter, step.id)

    def in_library(self, forward: bool) -> Move | None:
        step = self._campaign.step_to_move(forward, library=True)
        return None if step is None else Move(step.action, LIBRARY, step.id)

    def make(self, move: Move, forward: bool) -> Change:
        """It opens the encounter that it changes, so that the GM sees what happens."""
        campaign = self._campaign
        if not move.step:
            return self._relist(forward)
        late = forward and campaign.last_undone() != (move.encounter, move.step, move.action)
        with campaign.together() as change:
            if move.encounter != LIBRARY:
                campaign.open_encounter(move.encounter)
            (campaign.redo if forward else campaign.undo)(library=move.encounter == LIBRARY)
        if late:
            self._late_redos.append(move if move.encounter == LIBRARY else self.here(False) or move)
        else:
            self._late_redos = [each for each in self._late_redos if each != move]
        self._listing, self._next_step = self._listed(), campaign.next_step
        return change

    def entries(self, move: Move) -> Sequence[Entry]:
        """The lines that its step has in the log, while it counts."""
        if move.encounter == LIBRARY or not move.step or move.action == NEXT_ENCOUNTER:
            return ()
        timeline = self._campaign.timeline_of(move.encounter)
        return timeline.entries_of(self._campaign.history_of(move.encounter).steps[move.step].events)

    def follow(self) -> None:
        """After any change to the campaign."""
        campaign, before, after = self._campaign, self._listing, self._listed()
        if after != before or campaign.next_step != self._next_step:
            self._late_redos = []
        if after.kept != before.kept or campaign.next_step != self._next_step:
            self._undone.clear()
        if removed := before.kept - after.kept:
            self._done.append(_Relisting(before, after, campaign.next_step, Move("delete", min(removed))))
        elif (added := after.kept - before.kept) and not self._made_by_a_step(added):
            move = Move("restore" if added <= self._known else "setup", max(added))
            self._done.append(_Relisting(before, after, campaign.next_step, move))
        self._listing, self._next_step = after, campaign.next_step
        self._known |= after.kept

    def _made_by_a_step(self, added: frozenset[int]) -> bool:
        """Undoing that step deletes it."""
        step = self.here(forward=False)
        return not added <= self._known and step is not None and step.action == NEXT_ENCOUNTER

    def _relist(self, forward: bool) -> Change:
        source, target = (self._undone, self._done) if forward else (self._done, self._undone)
        listing = source[-1].after if forward else source[-1].before
        change = self._campaign.keep_only(listing.kept, listing.open)
        target.append(source.pop())
        self._listing = listing
        return change

    def _listed(self) -> _Listing:
        kept = frozenset(key for key, each in self._campaign.encounters.items() if not each.deleted)
        return _Listing(kept, self._campaign.encounter)
