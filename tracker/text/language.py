"""A language, and its ways with numbers. English is the source; French comes from a gettext catalogue."""

import gettext
import io
import locale
import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from fractions import Fraction
from functools import cache, lru_cache

from babel.dates import format_datetime
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from tracker.locations import resource

LANGUAGES = {"fr": "Français", "en": "English"}
DOT = " · "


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


def dotted(*parts: str) -> str:
    return DOT.join(filter(None, parts))


@cache
def _translations(code: str) -> gettext.NullTranslations:
    """Compiled as it is loaded, so that a checkout runs as it is, with no catalogue that could be out of date."""
    if code == "en":
        return gettext.NullTranslations()
    with resource("locale", f"{code}.po").open("rb") as source:
        write_mo(compiled := io.BytesIO(), read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@lru_cache(maxsize=4096)
def _number(value: float, decimals: int, code: str) -> str:
    return format_decimal(value, f"#,##0.{'0' * decimals}".rstrip("."), locale=code)


class Language:
    def __init__(self, code: str = "en") -> None:
        self.code = code
        self._translations = _translations(code)
        self._gettext = cache(self._translations.gettext)

    def tr(self, message: str, /, **values: object) -> str:
        text = self._gettext(message)
        return text.format_map(values) if values else text

    def trn(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        """`{n}` in the text is the count."""
        return self._translations.ngettext(singular, plural, n).format(n=self.number(n), **values)

    def number(self, value: float, decimals: int = 0) -> str:
        return _number(round(value, decimals), decimals, self.code)

    def moment(self, seconds: float) -> str:
        """A date and time, in this computer's time zone."""
        return format_datetime(datetime.fromtimestamp(seconds), "EEE d MMM y, HH:mm", locale=self.code)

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
