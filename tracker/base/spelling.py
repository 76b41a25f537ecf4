"""Comparing words the way people type them."""

import unicodedata

_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "’": "'", "‘": "'"})


def fold(text: str) -> str:
    """`text` without case, accents or extra spaces: `Éloïse d’Œuvray` gives `eloise d'oeuvray`."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
        text = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return " ".join(text.lower().split())


def matches(query: str, text: str) -> bool:
    """Whether every word of `query` is somewhere in `text`."""
    folded = fold(text)
    return all(word in folded for word in fold(query).split())
