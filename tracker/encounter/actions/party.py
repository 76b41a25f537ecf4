"""A party test, which is stored as one ordinary exchange for each member; and a roll that tests nothing."""

from msgspec.structs import replace

from tracker.base.refusal import Refusal
from tracker.encounter.actions.command import Command, Events, Play, Situation
from tracker.encounter.actions.exchanges import Exchanged, with_test_key
from tracker.encounter.actions.kinds import Affected, Logged
from tracker.encounter.state.exchange import settle
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.setup import Setup
from tracker.rules.dice import Roll, check_roll


class ResolveParty(Play, frozen=True):
    """Only those who have a roll take part, and all roll against the fight as it stood before the first."""

    action = "party_test"

    setup: Setup
    rolls: dict[int, Roll]

    def is_at_the_table(self) -> bool:
        return not self.setup.intent.secret

    def decide(self, situation: Situation) -> Events:
        fight, events = situation.fight, Events()
        played = (each.exchange.intent.party for each in situation.timeline.events if isinstance(each, Exchanged))
        intent = replace(self.setup.intent, party=max(filter(None, played), default=0) + 1)
        setup = with_test_key(replace(self.setup, intent=intent), situation)
        for who in (who for who in setup.members if who in self.rolls):
            own = replace(setup, active=who)
            own.check(fight)
            events += [Exchanged(settle(each)) for each in own.exchanges(fight, situation.rules, self.rolls[who], None)]
        if not events:
            raise Refusal("empty_party")
        return events


class DiceRolled(Logged, frozen=True, tag="dice_rolled"):
    kind, category, turn = "roll", "other", "stays"

    roll: Roll

    def check(self) -> None:
        check_roll(self.roll)

    def apply(self, fight: Fight) -> Affected:
        return (), ()


class RollDice(Command, frozen=True):
    """For the GM's eyes. It neither starts the encounter nor shows it."""

    action = "roll"

    roll: Roll

    def decide(self, situation: Situation) -> Events:
        return [DiceRolled(check_roll(self.roll))]
