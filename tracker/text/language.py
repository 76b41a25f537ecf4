"""A language, and its ways with numbers. English is the source; French comes from a gettext catalogue.

Babel and its locale data are heavy, so each part of it is loaded when first needed.
"""

import gettext
import io
import locale
import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from fractions import Fraction
from functools import cache, lru_cache
from zlib import crc32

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
    """Compiled when first needed and kept, as Python does with a module: a checkout runs as it is."""
    if code == "en":
        return gettext.NullTranslations()
    source = resource("locale", f"{code}.po").read_bytes()
    compiled = resource("locale", "__pycache__", f"{code}-{crc32(source):08x}.mo")
    with suppress(OSError):
        return gettext.GNUTranslations(io.BytesIO(compiled.read_bytes()))
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    write_mo(catalogue := io.BytesIO(), read_po(io.BytesIO(source)))
    with suppress(OSError):
        compiled.parent.mkdir(exist_ok=True)
        (scratch := compiled.with_suffix(f".{os.getpid()}")).write_bytes(catalogue.getvalue())
        scratch.replace(compiled)
    return gettext.GNUTranslations(io.BytesIO(catalogue.getvalue()))


@lru_cache(maxsize=4096)
def _number(value: float, decimals: int, code: str) -> str:
    if not decimals and 0 <= value < 1000:
        return f"{value:.0f}"
    from babel.numbers import format_decimal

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
        from babel.dates import format_datetime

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
