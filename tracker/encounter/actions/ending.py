"""Leaving a fight standing, and the end of an encounter."""

from typing import Literal

from msgspec.structs import replace

from tracker.base.refusal import Refusal
from tracker.encounter.actions.command import Events, Play, Situation
from tracker.encounter.actions.kinds import Affected, Category, Logged
from tracker.encounter.state.combatant import Withdrawal
from tracker.encounter.state.fight import Ending, Fight
from tracker.encounter.state.sides import likely_ending

WithdrawalKind = Literal["surrender", "flight", "return"]
_KINDS: dict[Withdrawal, WithdrawalKind] = {"surrendered": "surrender", "fled": "flight", "": "return"}


class Withdrew(Logged, frozen=True, tag="withdrew"):
    """With no withdrawal, they are back in the fight."""

    turn = "may_change"
    who: int
    withdrawal: Withdrawal

    @property
    def kind(self) -> WithdrawalKind:
        return _KINDS[self.withdrawal]

    @property
    def category(self) -> Category:
        return "departure" if self.withdrawal else "arrival"

    def check(self) -> None:
        """The replay checks that they are there."""

    def apply(self, fight: Fight) -> Affected:
        fight.begin(self.id)
        was = fight.combatants[self.who]
        return (was,), (fight.put(replace(was, withdrawal=self.withdrawal)),)


class Withdraw(Play, frozen=True):
    action = "withdraw"
    who: tuple[int, ...]
    withdrawal: Withdrawal

    def decide(self, situation: Situation) -> Events:
        those = situation.bodies(self.who)
        able = [each for each in those if each.health and each.withdrawal != self.withdrawal]
        if not able:
            situation.fight.get_conscious(those[0].id)
            raise Refusal("already_withdrawn" if self.withdrawal else "not_withdrawn", name=those[0].name)
        return [Withdrew(each.id, self.withdrawal) for each in able]


class Ended(Logged, frozen=True, tag="ended"):
    kind, category, turn = "end", "end", "ends"
    outcome: Ending

    def check(self) -> None:
        """Its one field is a code, which decoding has checked."""

    def apply(self, fight: Fight) -> Affected:
        fight.outcome = self.outcome
        return (), ()


class End(Play, frozen=True):
    action = "end"

    def is_at_the_table(self) -> bool:
        return False

    def decide(self, situation: Situation) -> Events:
        if situation.fight.outcome is not None:
            raise Refusal("already_ended")
        return [Ended(likely_ending(situation.fight))]


class TakenUp(Logged, frozen=True, tag="taken_up"):
    kind, category, turn = "taken_up", "other", "may_change"

    def check(self) -> None:
        """It has no field."""

    def apply(self, fight: Fight) -> Affected:
        fight.outcome = None
        return (), ()


EndingEvent = Withdrew | Ended | TakenUp
