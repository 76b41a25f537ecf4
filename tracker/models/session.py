"""An open campaign, as the window sees it. Every change passes through here, and the views hear of it after."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from tracker.base.refusal import Refusal
from tracker.campaign import Campaign, Change
from tracker.encounter.actions.command import Command
from tracker.encounter.log.timeline import Timeline
from tracker.encounter.state import turns
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.faces import Faces
from tracker.encounter.state.fight import Fight
from tracker.models.undoing import Undoing
from tracker.rules.house import HouseRules
from tracker.storage.writer import REPLACED
from tracker.text.refusals import FILES


class Session(QObject):
    changed = Signal(object)
    refused = Signal(object)
    """For an action that has no field of its own to explain it beside."""
    told = Signal(str)
    """That something went well, where nothing on screen would show it."""
    save_failed = Signal(object)
    file_replaced = Signal(object)
    """Found by looking, with no action lost."""
    view_changed = Signal()

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.past_round: int | None = None
        """A past round that the roster shows in place of the present."""
        self.undoing = Undoing(campaign)
        self._faces: Faces | None = None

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
    def faces(self) -> Faces:
        if self._faces is None:
            self._faces = Faces(self.fight, self.campaign.library.side_colours)
        return self._faces

    @property
    def order(self) -> list[Combatant]:
        return turns.order_of_play(self.fight, self.rules)

    @property
    def shown_fight(self) -> Fight:
        return self.fight if self.past_round is None else self.timeline.at_end_of(self.past_round)

    def perform(self, action: Callable[[Campaign], Change]) -> None:
        """Raises the refusal, for a form to show in place."""
        try:
            change = action(self.campaign)
        except Refusal as refusal:
            if refusal.code in FILES:
                self.save_failed.emit(refusal)
            raise
        self.past_round = self._faces = None
        self.undoing.follow()
        self.changed.emit(change)

    def retire(self) -> None:
        """Go, and free the campaign: dead views linger in cycles, and would keep it until a full collection."""
        for holder in ("campaign", "undoing"):
            self.destroyed.connect(partial(delattr, self, holder))
        self.deleteLater()

    def check_file(self) -> None:
        """Tells, as a failed action would, if the file has been replaced or is gone."""
        try:
            self.campaign.check_file()
        except Refusal as refusal:
            if refusal.code in REPLACED:
                self.file_replaced.emit(refusal)

    def do(self, command: Command) -> None:
        self.perform(lambda campaign: campaign.do(command))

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
