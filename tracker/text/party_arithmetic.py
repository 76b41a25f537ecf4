"""All that a reader needs to work a party test out again."""

from collections.abc import Iterator, Sequence

from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import Exchange, Participant
from tracker.text.exchanges import damage_sum, dice_text, score_parts
from tracker.text.language import Language, dotted, signed


def party_arithmetic(lang: Language, rolls: Sequence[tuple[Exchange, Sequence[Combatant]]]) -> Iterator[str]:
    """A line for each member, under the opponent's score. A difficulty is already among the details."""
    opposed = ""
    for exchange, (member, *others) in rolls:
        if others and (against := lang.labelled(others[0].name, _score(lang, exchange.reactive))) != opposed:
            yield (opposed := against)
        yield lang.labelled(member.name, _roll(lang, exchange))


def _score(lang: Language, participant: Participant) -> str:
    parts = score_parts(lang, participant)
    return f"{parts} = {participant.score}" if " + " in parts or " − " in parts else parts


def _roll(lang: Language, exchange: Exchange) -> str:
    member, other = exchange.participants
    assert member.roll is not None
    balance = lang.tr("Balance {balance}", balance=signed(exchange.balance))
    dice = lang.tr("must beat {threshold}, dice {dice}", threshold=member.threshold, dice=dice_text(lang, member.roll))
    blow = damage_sum(lang, exchange, 1) if other.damage is not None or other.overrule is not None else ""
    return dotted(_score(lang, member), balance, dice, blow)
