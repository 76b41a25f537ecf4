"""A language, and its ways with numbers. English is the source; French comes from a gettext catalogue."""

import locale
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache

from tracker.locations import resource

LANGUAGES = {"fr": "Français", "en": "English"}


def phrase(message: str) -> str:
    """Marks a text that is translated later, with `Language.tr`."""
    return message


def system_language() -> str:
    """From the variables that gettext reads, in its order."""
    names = [os.environ.get(variable, "") for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    with suppress(ValueError):
        names.append(locale.getlocale()[0] or "")
    return "fr" if next(filter(None, names), "").lower().startswith("fr") else "en"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


@cache
def _catalogue(code: str) -> Mapping[str, tuple[str, ...]]:
    import polib

    entries = polib.pofile(str(resource("locale", f"{code}.po")), encoding="utf-8")
    forms = {
        each.msgid: tuple(form for _, form in sorted(each.msgstr_plural.items())) or (each.msgstr,) for each in entries
    }
    return {message: texts for message, texts in forms.items() if all(texts)}


class Language:
    def __init__(self, code: str = "en") -> None:
        self.code = code
        self._catalogue = {} if code == "en" else _catalogue(code)

    def tr(self, message: str, /, **values: object) -> str:
        forms = self._catalogue.get(message)
        text = forms[0] if forms else message
        return text.format_map(values) if values else text

    def trn(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        """French counts 0 as singular. `{n}` in the text is the count."""
        many = n > 1 if self.code == "fr" else n != 1
        return self._catalogue.get(singular, (singular, plural))[many].format(n=self.number(n), **values)

    def number(self, value: float, decimals: int = 0) -> str:
        text = f"{value:,.{decimals}f}"
        return text.replace(",", "\u202f").replace(".", ",") if self.code == "fr" else text

    def percent(self, chance: Fraction | float, certain: bool = True) -> str:
        """Never 0 % for what can happen, nor 100 % for what can fail. A sample is never `certain`."""
        whole = round(chance * 100)
        if whole == 0 and (chance > 0 or not certain):
            return "<\u00a01\u00a0%"
        if whole == 100 and (chance < 1 or not certain):
            return ">\u00a099\u00a0%"
        return f"{whole}\u00a0%"

    def listing(self, items: Iterable[str]) -> str:
        *others, last = list(items) or [""]
        return self.tr("{first} and {second}", first=", ".join(others), second=last) if others else last

    def labelled(self, label: str, value: object) -> str:
        return f"{label}\u00a0: {value}" if self.code == "fr" else f"{label}: {value}"
