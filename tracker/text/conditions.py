"""Conditions in words. Only the ready-made ones are translated."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.encounter.state.combatant import Condition
from tracker.rules.house import ConditionKind
from tracker.text.language import Language, isolated, phrase, signed
from tracker.text.terms import SCOPES


class _Words(NamedTuple):
    name: str
    given: tuple[str, str]
    """The story's sentence for one, then for several."""
    ended: tuple[str, str]


_READY_MADE = {
    "house:cover": _Words(
        phrase("Cover"),
        (phrase("{name} takes cover"), phrase("{names} take cover")),
        (phrase("{name} leaves cover"), phrase("{names} leave cover")),
    ),
    "house:aiming": _Words(
        phrase("Aiming"),
        (phrase("{name} takes aim"), phrase("{names} take aim")),
        (phrase("{name} stops aiming"), phrase("{names} stop aiming")),
    ),
    "house:surprised": _Words(
        phrase("Surprised"),
        (phrase("{name} is taken by surprise"), phrase("{names} are taken by surprise")),
        (phrase("{name} gets over the surprise"), phrase("{names} get over the surprise")),
    ),
    "house:prone": _Words(
        phrase("Prone"),
        (phrase("{name} ends up on the ground"), phrase("{names} end up on the ground")),
        (phrase("{name} gets back up"), phrase("{names} get back up")),
    ),
    "house:stunned": _Words(
        phrase("Stunned"),
        (phrase("{name} reels, stunned"), phrase("{names} reel, stunned")),
        (phrase("{name} is no longer stunned"), phrase("{names} are no longer stunned")),
    ),
    "house:helped": _Words(
        phrase("Helped"),
        (phrase("{name} gets some help"), phrase("{names} get some help")),
        (phrase("{name} is no longer helped"), phrase("{names} are no longer helped")),
    ),
}
_OWN = _Words(
    "",
    (phrase("{name} is now “{condition}”"), phrase("{names} are now “{condition}”")),
    (phrase("{name} is no longer “{condition}”"), phrase("{names} are no longer “{condition}”")),
)


def condition_name(lang: Language, name: str) -> str:
    return lang.tr(_READY_MADE[name].name) if name in _READY_MADE else name


def condition_sentence(lang: Language, names: Sequence[str], condition: str, given: bool) -> str:
    """For several, one of the GM's own that has a ready-made one's name borrows its sentence."""
    namesakes = (each for each in _READY_MADE.values() if names[1:] and lang.tr(each.name) == condition)
    words = _READY_MADE.get(condition) or next(namesakes, _OWN)
    one, several = words.given if given else words.ended
    if len(names) == 1:
        return lang.tr(one, name=names[0], condition=condition)
    return lang.tr(several, names=lang.listing(names), condition=condition)


def condition_text(lang: Language, condition: Condition, round_number: int) -> str:
    """`Stunned −2 (1 round)`."""
    rounds = condition.rounds_left(round_number)
    return kind_text(lang, ConditionKind(condition.name, condition.modifier, condition.scope, rounds, condition.once))


def kind_text(lang: Language, kind: ConditionKind) -> str:
    name = isolated(condition_name(lang, kind.name))
    limits = [lang.tr(SCOPES[kind.scope])] if kind.scope != "always" else []
    limits += [lang.tr("next exchange")] if kind.once else []
    limits += [] if kind.rounds is None else [lang.trn("{n} round", "{n} rounds", kind.rounds)]
    text = f"{name} {signed(kind.modifier)}" if kind.modifier else name
    return f"{text} ({', '.join(limits)})" if limits else text
