"""From bytes to text."""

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


def detect(data: bytes) -> str:
    import chardet

    likely = [*LIKELY, "utf-8-sig", "ascii"]
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=likely, compat_names=False)["encoding"]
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
