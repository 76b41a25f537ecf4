"""How everyone stands after a round, as one sentence."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.text.language import Language, isolated, joined


class Standing(NamedTuple):
    name: str
    state: str
    """Told where there are no figures."""
    figures: tuple[int, int] | None = None
    """Health, and its maximum."""
    asides: tuple[str, ...] = ()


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
        groups.setdefault(place if each.figures or each.asides else each.state, []).append(each)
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
    return f"{isolated(text)} ({joined(first.asides)})" if first.asides else text
