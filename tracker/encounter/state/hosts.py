"""A Mega in another's body: entering it, staying in step with it, and parting."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.characters.gauges import levels
from tracker.characters.transfert import joined_sheet
from tracker.encounter.state.combatant import Combatant, Guest
from tracker.rules.house import HouseRules

if TYPE_CHECKING:
    from tracker.encounter.state.fight import Fight


ORIGIN = "host:"
"""Starts a body's origin, and no hero's key."""


class Transfer(Record, frozen=True):
    """The terms on which a Mega enters a host."""

    cost: int = 0
    """In Volonté points."""
    secret: bool = False
    origin: str = ""
    """The identity across encounters that the body gets, unless it has one. It is given when the event is made."""


def detached(transfer: Transfer, key: str, entry: int) -> Transfer:
    """For an encounter that is imported under this key."""
    return replace(transfer, origin=f"{ORIGIN}{key}.{entry}")


def terms_for(mega: Combatant, rules: HouseRules, step: int = 0) -> Transfer:
    """A non-player's starts secret, since players cannot be made to forget it."""
    tracked = any(each.key == "will" for each in levels(mega.sheet, mega.spent, rules))
    return Transfer(rules.transfer_cost if tracked else 0, not mega.sheet.player, f"{ORIGIN}{step}")


def obstacle(mega: Combatant, body: Combatant) -> Refusal | None:
    """Why this one cannot enter that one."""
    if mega.host is not None or mega.guest is not None:
        return Refusal("already_in_host", name=mega.guest.name if mega.guest else mega.name)
    if mega.id == body.id:
        return Refusal("own_host", name=mega.name)
    if body.guest is not None:
        return Refusal("host_taken", name=body.own_name, other=body.guest.name)
    if body.host is not None:
        return Refusal("empty_host", name=body.name)
    return next((Refusal("out_of_fight", name=each.name) for each in (mega, body) if not each.health), None)


def check_entering(mega: Combatant, body: Combatant, rules: HouseRules) -> None:
    if refusal := obstacle(mega, body):
        raise refusal
    cost = terms_for(mega, rules).cost
    if any(each.key == "will" and each.value < cost for each in levels(mega.sheet, mega.spent, rules)):
        raise Refusal("no_will", name=mega.name, cost=cost)


def enter(fight: "Fight", who: int, host: int, transfer: Transfer) -> None:
    """Does nothing if a correction has since made it impossible. The two have the Mega's turn."""
    mega, body = fight.combatants[who], fight.combatants[host]
    if obstacle(mega, body):
        return
    origin = body.origin or ("" if body.hero else transfer.origin)
    spent = mega.spent | {"will": mega.spent.get("will", 0) + transfer.cost} if transfer.cost else mega.spent
    fight.put(replace(body, origin=origin, withdrawal=""))
    fight.put(replace(mega, host=host, secret=transfer.secret, spent=spent))
    _pass_turn(fight, who, host)
    _start_afresh(fight, host)
    _forget_opponents(fight, who)


def part(fight: "Fight", who: int) -> None:
    """Given either of the two; nothing for anyone else. Their one turn goes with the Mega."""
    if (pair := fight.pair_of(who)) is None:
        return
    mega, body = pair
    fight.combatants.update({each.id: each.alone() for each in pair})
    _pass_turn(fight, body.id, mega.id)
    fight.acted.add(body.id)
    _start_afresh(fight, body.id)


def keep_in_step(fight: "Fight", mega: Combatant, body: Combatant) -> None:
    if mega.health and body.health:
        guest = Guest(mega.id, mega.name, mega.side, joined_sheet(mega.sheet, body.sheet), mega.secret or mega.hidden)
        fight.combatants[body.id] = replace(body, guest=guest)
    else:
        part(fight, mega.id)


def _pass_turn(fight: "Fight", giver: int, taker: int) -> None:
    (fight.acted.add if giver in fight.acted else fight.acted.discard)(taker)


def _start_afresh(fight: "Fight", body: int) -> None:
    """It has another mind, and perhaps another side."""
    fight.stances.pop(body, None)
    fight.defences.pop(body, None)
    _forget_opponents(fight, body)


def _forget_opponents(fight: "Fight", who: int) -> None:
    for each in [one for one, other in fight.opponents.items() if who in (one, other)]:
        del fight.opponents[each]
        fight.pinned.discard(each)
