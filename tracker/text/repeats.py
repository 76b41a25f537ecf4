"""Saying once what happens to several people, or several times."""

from collections.abc import Sequence

from tracker.text import terms
from tracker.text.language import Language, phrase

_TOGETHER = {
    "arrival": phrase("{names} join the fight"),
    "departure": phrase("{names} leave the fight"),
    "pass": phrase("{names} let the turn pass"),
    "surrender": phrase("{names} surrender"),
    "flight": phrase("{names} flee"),
    "return": phrase("{names} are back in the fight"),
}
_CONDITIONS = {
    "house:cover": (phrase("{names} take cover"), phrase("{names} leave cover")),
    "house:aiming": (phrase("{names} take aim"), phrase("{names} stop aiming")),
    "house:surprised": (phrase("{names} are taken by surprise"), phrase("{names} get over the surprise")),
    "house:prone": (phrase("{names} end up on the ground"), phrase("{names} get back up")),
    "house:stunned": (phrase("{names} reel, stunned"), phrase("{names} are no longer stunned")),
    "house:helped": (phrase("{names} get some help"), phrase("{names} are no longer helped")),
}
_OTHER_CONDITION = (phrase("{names} are now “{condition}”"), phrase("{names} are no longer “{condition}”"))
_TIMES = {
    2: phrase("Twice in a row, {sentence}"),
    3: phrase("Three times in a row, {sentence}"),
    4: phrase("Four times in a row, {sentence}"),
}
_AGAIN = (phrase("Again, {sentence}"), phrase("Once more, {sentence}"), phrase("Yet again, {sentence}"))

SHARED_KINDS = frozenset((*_TOGETHER, "condition", "condition_end"))
"""The kinds of entry that `together` can tell."""


def together(lang: Language, kind: str, names: Sequence[str], condition: str) -> str:
    """`condition` is its name as the reader sees it."""
    if kind in _TOGETHER:
        return lang.tr(_TOGETHER[kind], names=lang.listing(names))
    known = (texts for key, texts in _CONDITIONS.items() if terms.condition_name(lang, key) == condition)
    text = next(known, _OTHER_CONDITION)[kind == "condition_end"]
    return lang.tr(text, names=lang.listing(names), condition=condition)


def in_a_row(lang: Language, sentence: str, times: int) -> str:
    return lang.tr(_TIMES.get(times, phrase("{times} times in a row, {sentence}")), times=times, sentence=sentence)


def again(lang: Language, sentence: str, told: int) -> str:
    """Of a sentence that has been `told` so many times already."""
    return lang.tr(_AGAIN[(told - 1) % len(_AGAIN)], sentence=sentence)
