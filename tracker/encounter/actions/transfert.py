"""Entering a host without a test, leaving it, and keeping it from the players."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.encounter.actions.command import Command, Events, Play, Situation
from tracker.encounter.actions.kinds import Affected, Logged, Strikable, require
from tracker.encounter.state import hosts
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.intent import Transfer


class HostEntered(Strikable, frozen=True, tag="host_entered"):
    kind, category, turn = "transfer", "transfer", "ends"
    who: int
    host: int
    transfer: Transfer = Transfer()
    carried: bool = False
    """They come in together from another encounter."""

    def check(self) -> None:
        require(self.who != self.host and 0 <= self.transfer.cost <= limits.STAT)

    def detached(self, key: str) -> Self:
        return replace(self, transfer=hosts.detached(self.transfer, key, self.id))

    def concerned(self) -> Sequence[int]:
        return self.who, self.host

    def apply(self, fight: Fight) -> Affected:
        before = (fight.combatants[self.who], fight.combatants[self.host])
        hosts.enter(fight, self.who, self.host, self.transfer)
        return before, (fight.combatants[self.who], fight.combatants[self.host])


class EnterHost(Play, frozen=True):
    action = "transfer"
    who: int
    host: int

    def is_at_the_table(self) -> bool:
        return False

    def decide(self, situation: Situation) -> Events:
        mega, body = situation.fight.get(self.who), situation.fight.get(self.host)
        hosts.check_entering(mega, body, situation.rules)
        return [HostEntered(mega.id, body.id, hosts.terms_for(mega, situation.rules, situation.step))]


class _OfAPair(Logged, frozen=True):
    who: int
    """The Mega. If a correction has since put them out of the host, nothing happens."""

    def check(self) -> None:
        """The replay checks that they are there."""

    def _pair(self, fight: Fight) -> tuple[Combatant, Combatant] | None:
        return fight.pair_of(self.who) if fight.combatants[self.who].host else None


class HostLeft(_OfAPair, frozen=True, tag="host_left"):
    kind, category, turn = "transfer_end", "transfer", "ends"

    def apply(self, fight: Fight) -> Affected | None:
        if (pair := self._pair(fight)) is None:
            return None
        fight.part(self.who)
        return pair, tuple(fight.combatants[each.id] for each in pair)


def _megas_among(situation: Situation, ids: Sequence[int]) -> list[Combatant]:
    pairs = (situation.fight.pair_of(each.id) for each in situation.those(ids))
    if not (megas := {pair[0].id: pair[0] for pair in pairs if pair}):
        raise Refusal("not_in_host", name=situation.fight.get(ids[0]).name)
    return list(megas.values())


class LeaveHost(Play, frozen=True):
    """Given the Mega or the host."""

    action = "leave_host"
    who: tuple[int, ...]

    def is_at_the_table(self) -> bool:
        return False

    def decide(self, situation: Situation) -> Events:
        return [HostLeft(each.id) for each in _megas_among(situation, self.who)]


class SecrecyChanged(_OfAPair, frozen=True, tag="secrecy_changed"):
    kind, category, turn = "transfer_secrecy", "transfer", "stays"
    secret: bool

    def apply(self, fight: Fight) -> Affected | None:
        if (pair := self._pair(fight)) is None:
            return None
        fight.put(replace(pair[0], secret=self.secret))
        return pair, tuple(fight.combatants[each.id] for each in pair)


class ToggleSecrecy(Command, frozen=True):
    action = "secrecy"
    who: tuple[int, ...]

    def decide(self, situation: Situation) -> Events:
        megas = _megas_among(situation, self.who)
        if hidden := next((each for each in megas if each.hidden and each.secret), None):
            raise Refusal("reveal_first", name=hidden.name)
        return [SecrecyChanged(each.id, not each.secret) for each in megas]


TransferEvent = HostEntered | HostLeft | SecrecyChanged
