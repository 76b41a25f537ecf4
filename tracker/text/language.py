"""A language, and its ways with numbers. English is the source; French comes from a gettext catalogue.

Babel and its locale data are heavy, so each part of it is loaded when first needed.
"""

import gettext
import io
import locale
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from fractions import Fraction
from functools import cache, lru_cache
from zlib import crc32

from tracker.locations import resource

LANGUAGES = {"fr": "Français", "en": "English"}
DOT = " · "
_FSI, _PDI = "\u2068", "\u2069"
_OPENERS = "\u2066\u2067\u2068"
_DIRECTED = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
    "\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
"""The right-to-left scripts, then the bidi controls."""
_LINE = re.compile("[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")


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


@lru_cache(maxsize=4096)
def isolated(text: str) -> str:
    """`text`, unable to reorder what stands around it. Ordinary text, and text already isolated, is left as it is."""
    if text.isascii() or not _DIRECTED.search(text):
        return text
    return _LINE.sub(lambda line: _isolated_line(line[0]), text)  # A line break ends an isolate.


def _isolated_line(line: str) -> str:
    kept, depth, exposed = [], 0, False
    for letter in line:
        if letter in _OPENERS:
            depth += 1
        elif letter == _PDI:
            if not depth:
                continue
            depth -= 1
        elif not depth and _DIRECTED.match(letter):
            exposed = True
        kept.append(letter)
    balanced = "".join(kept) + _PDI * depth
    return _FSI + balanced + _PDI if exposed else balanced


def without_isolates(text: str) -> str:
    """For a worded text that becomes data, such as the name of a file."""
    return text.replace(_FSI, "").replace(_PDI, "")


def joined(parts: Iterable[str], separator: str = ", ") -> str:
    return separator.join(map(isolated, parts))


def dotted(*parts: str) -> str:
    return joined(filter(None, parts), DOT)


def _filled(template: str, values: dict[str, object]) -> str:
    text = template.format_map(values)
    if text.isascii() or not _DIRECTED.search(text):
        return text
    return template.format_map({name: isolated(str(value)) for name, value in values.items()})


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
        self.colon = "\u00a0: " if code == "fr" else ": "
        self._translations = _translations(code)
        self._gettext = cache(self._translations.gettext)

    def tr(self, message: str, /, **values: object) -> str:
        text = self._gettext(message)
        return _filled(text, values) if values else text

    def trn(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        """`{n}` in the text is the count."""
        return _filled(self._translations.ngettext(singular, plural, n), {"n": self.number(n), **values})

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
        return self.tr("{first} and {second}", first=joined(others), second=last) if others else isolated(last)

    def labelled(self, label: str, value: object) -> str:
        return isolated(label) + self.colon + isolated(str(value))
