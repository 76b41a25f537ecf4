"""An open campaign, as the window sees it. Every change passes through here, and the views hear of it after."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tracker.campaign import Campaign
from tracker.encounter import turns
from tracker.encounter.combatant import Combatant
from tracker.encounter.commands.command import Command
from tracker.encounter.events import Event
from tracker.encounter.fight import Fight
from tracker.encounter.timeline import Timeline
from tracker.rules.house import HouseRules
from tracker.rules.refusal import Refusal
from tracker.text.refusals import FILES


class Change(NamedTuple):
    added: Sequence[Event] = ()
    undone: Sequence[Event] = ()
    reopened: bool = False
    """Another encounter, or another line of play: nothing on screen carries over."""


class Session(QObject):
    changed = Signal(object)
    refused = Signal(object)
    """For an action that has no field of its own to explain it beside."""
    told = Signal(str)
    """That something went well, where nothing on screen would show it."""
    save_failed = Signal(object)
    view_changed = Signal()

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.past_round: int | None = None
        """A past round that the roster shows in place of the present."""
        self.just_deleted = 0
        """An encounter that the last action deleted, and that undo therefore brings back."""

    @property
    def timeline(self) -> Timeline:
        return self.campaign.timeline

    @property
    def fight(self) -> Fight:
        return self.campaign.timeline.fight

    @property
    def rules(self) -> HouseRules:
        return self.campaign.rules

    @property
    def order(self) -> list[Combatant]:
        return turns.order_of_play(self.fight, self.rules)

    @property
    def shown_fight(self) -> Fight:
        return self.fight if self.past_round is None else self.timeline.at_end_of(self.past_round)

    def perform(self, change: Callable[[Campaign], object]) -> None:
        """Raises the refusal, for a form to show in place."""
        encounter, before = self.campaign.encounter, self.timeline.events
        try:
            change(self.campaign)
        except Refusal as refusal:
            if refusal.code in FILES:
                self.save_failed.emit(refusal)
            raise
        after = self.timeline.events
        shared = min(len(before), len(after))
        self.past_round = None
        gone = encounter != self.campaign.encounter and self.campaign.encounters[encounter].deleted
        self.just_deleted = encounter if gone else 0
        if encounter != self.campaign.encounter or before[shared - 1] != after[shared - 1]:
            self.changed.emit(Change(reopened=True))
        else:
            self.changed.emit(Change(after[shared:], before[shared:]))

    def do(self, command: Command) -> None:
        self.perform(lambda campaign: campaign.do(command))

    def undo(self) -> None:
        def restore(campaign: Campaign) -> None:
            campaign.set_deleted(self.just_deleted, False)
            campaign.open_encounter(self.just_deleted)

        self.perform(restore if self.just_deleted else Campaign.undo)

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run what a menu, a key or a button asks for, and announce a refusal instead of raising it."""
        try:
            action()
        except Refusal as refusal:
            self.refused.emit(refusal)
            return False
        return True

    def look_back(self, round_number: int | None) -> None:
        past = round_number if round_number is not None and round_number < self.fight.round else None
        if past != self.past_round:
            self.past_round = past
            self.view_changed.emit()
