"""Comparing words the way people type them."""

import re
import unicodedata
from functools import lru_cache

_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "’": "'", "‘": "'"})


_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


@lru_cache(maxsize=4096)
def _plain(letter: str) -> str:
    decomposed = unicodedata.normalize("NFKD", letter.casefold().translate(_PLAIN))
    return "".join(part for part in decomposed if not unicodedata.combining(part))


def fold(text: str) -> str:
    """`text` without case, accents or extra spaces: `Éloïse d’Œuvray` gives `eloise d'oeuvray`."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _plain(found[0]), text)
    return " ".join(text.lower().split())


def matches(query: str, text: str) -> bool:
    """Whether every word of `query` is somewhere in `text`."""
    folded = fold(text)
    return all(word in folded for word in fold(query).split())
