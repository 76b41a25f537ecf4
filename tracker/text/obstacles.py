"""Reading a difficulty, or an obstacle, as the GM types it in either language."""

import re
from functools import cache

from tracker.base.spelling import fold
from tracker.rules.dice import UNSHIFTED_AZERTY
from tracker.rules.house import HouseRules
from tracker.text import terms
from tracker.text.language import LANGUAGES, Language


@cache
def _named() -> dict[str, str]:
    """The longest first, so that `very hard` is not taken for `hard`."""
    words = {fold(Language(code).tr(text)): name for code in LANGUAGES for name, text in terms.DIFFICULTIES.items()}
    words |= {"moyen": "average", "medium": "average"}
    return dict(sorted(words.items(), key=lambda each: -len(each[0])))


def difficulty_named(text: str) -> str | None:
    return _named().get(fold(text).replace("-", " ").replace("_", " "))


def read_obstacle(text: str, rules: HouseRules) -> tuple[str, int, str] | None:
    """`Armoured door 14` or `Armoured door hard`: its name, its difficulty, and that difficulty's name if any."""
    words = text.split()
    if len(words) < 2 or difficulty_named(text):
        return None
    for length in (2, 1):
        if len(words) > length and (name := difficulty_named(" ".join(words[-length:]))):
            return " ".join(words[:-length]), rules.difficulty(name), name
    for figure in (
        words[-1],
        words[-1].translate(UNSHIFTED_AZERTY) if len(words[-1]) < 3 and not words[-1].isalpha() else "",
    ):
        if re.fullmatch(r"-?[0-9]{1,6}", figure):
            return " ".join(words[:-1]), int(figure), ""
    return None
