"""From bytes to text."""

import re

from tracker.base.refusal import Refusal

LIKELY = {
    "utf-8": "UTF-8",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS (850)",
    "iso8859-15": "Latin-9",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
}
"""What spreadsheets and editors write in French and English, with the names that they show."""
_WEIGHTS: dict[str | None, float] = {"cp1252": 1.1}
"""On a few names chardet's answers nearly tie, and Excel on Windows writes far more rosters than the others."""

_CONTROLS = bytes([*range(9), *range(14, 32), 127])
_PADDING = re.compile(rb'(?<=[^\0])\0++(?=[,;\t"\r\n]|\Z)')


def _without_strays(data: bytes) -> bytes:
    """A few control characters, or NULs that pad cells, would pass for a binary file or for UTF-16."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in data[:4:2] or data[1:4:2] == b"\0\0":
        return data
    text = _PADDING.sub(b"", data) if b"\0" in data else data
    bare = text.translate(None, _CONTROLS)
    return bare if len(text) - len(bare) <= min(4 + len(bare) // 100, len(bare) // 6) else data


def detect(data: bytes) -> str:
    import chardet

    data = _without_strays(data)
    likely = [*LIKELY, "utf-8-sig", "ascii"]
    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=likely, compat_names=False
    )
    encoding = max(guesses, key=lambda each: each["confidence"] * _WEIGHTS.get(each["encoding"], 1))["encoding"]
    if encoding is None:
        raise Refusal("not_a_roster")
    return encoding


def decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise Refusal("wrong_encoding", name=encoding) from None
    except (LookupError, ValueError):
        raise Refusal("unknown_encoding", name=encoding) from None
