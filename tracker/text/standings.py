"""How everyone stands after a round, as one sentence."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.characters.gauges import Level
from tracker.text.gauges import level_text
from tracker.text.language import Language, isolated, joined
from tracker.text.public import away_text
from tracker.text.terms import WITHDRAWALS


class Standing(NamedTuple):
    name: str
    state: str
    """Told where there are no figures."""
    figures: tuple[int, int] | None = None
    """Health, and its maximum."""
    status: str = "fighting"
    in_host: bool = False
    gauges: Sequence[Level] = ()
    """Those that are not full."""

    @property
    def has_own_clause(self) -> bool:
        return bool(self.figures or self.status in WITHDRAWALS or self.in_host or self.gauges)


def health_sentence(lang: Language, name: str, health: int, most: int) -> str:
    return lang.tr("{name} has {health} health out of {most}", name=name, health=health, most=most)


def state_sentence(lang: Language, state: str, those: list[str]) -> str:
    count, names = len(those), lang.listing(those)
    match state:
        case "unhurt":
            return lang.trn("{names} is unhurt", "{names} are unhurt", count, names=names)
        case "hurt":
            return lang.trn("{names} is hurt", "{names} are hurt", count, names=names)
        case "badly_hurt":
            return lang.trn("{names} is badly hurt", "{names} are badly hurt", count, names=names)
        case "near_collapse":
            return lang.trn("{names} is near collapse", "{names} are near collapse", count, names=names)
        case _:
            return lang.trn("{names} is out of the fight", "{names} are out of the fight", count, names=names)


def closing_text(lang: Language, standings: Iterable[Standing], unfinished: bool) -> str:
    """Those in the same state share a clause."""
    groups: dict[str | int, list[Standing]] = {}
    for place, each in enumerate(standings):
        groups.setdefault(place if each.has_own_clause else each.state, []).append(each)
    if not groups:
        return ""
    clauses = joined((_clause(lang, group) for group in groups.values()), lang.colon.replace(":", ";"))
    if unfinished:
        return lang.tr("For now, {clauses}.", clauses=clauses)
    return lang.tr("At the end of the round, {clauses}.", clauses=clauses)


def _clause(lang: Language, group: list[Standing]) -> str:
    first = group[0]
    if first.figures:
        text = health_sentence(lang, first.name, *first.figures)
    else:
        text = state_sentence(lang, first.state, [each.name for each in group])
    asides = [lang.tr(WITHDRAWALS[first.status])] if first.status in WITHDRAWALS else []
    asides += [away_text(lang)] if first.in_host else []
    asides += [level_text(lang, each) for each in first.gauges]
    return f"{isolated(text)} ({joined(asides)})" if asides else text
