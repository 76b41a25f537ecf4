"""Text files and pasted cells, whatever their encoding and separator."""

import codecs
import csv
import io
import re
from itertools import islice

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.imports.grid import MOST_CELLS, MOST_ROWS, Grid
from tracker.text.headings import role_of

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850", "iso8859_15")
"""What Excel writes on Windows, on a Mac and as MS-DOS CSV, and Latin-9."""
_LIKELY = re.compile(r"[éèêàçëïîôûùâœ]|(?<![a-z])[ÉÈÊÀÇÎÔŒ]|(?<=[A-Za-z])’(?=\w)")
_SEPARATORS = "\t;,|"


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _decoded(data, encoding)
    head = data[:2000]
    if b"\0" in head and not data.startswith(codecs.BOM_UTF8):
        even, odd = head[::2].count(0), head[1::2].count(0)
        if max(even, odd) * 3 < len(head) or min(even, odd) * 10 > len(head):
            raise Refusal("not_a_roster")
        return _decoded(data, "utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        sample = data[:200_000]
    if len(re.findall(rb"[\xc3\xc5][\x80-\xbf]", sample)) > 1:
        raise Refusal("mixed_encodings")
    # General detectors guess badly on a few short names, so this counts the letters that French really uses.
    encoding = max(_OLD_ENCODINGS, key=lambda each: len(_LIKELY.findall(sample.decode(each, errors="replace"))))
    return _decoded(data, encoding)


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal("not_a_roster") from None


def _separator(text: str) -> str:
    """The one that brings the most known headings to light, then the one that makes the most cells."""

    def merit(separator: str) -> tuple[int, int]:
        try:
            rows = list(islice(csv.reader(io.StringIO(text[:60_000], newline=""), delimiter=separator), 60))
        except csv.Error:
            return 0, 0
        return len({role_of(cell) for row in rows for cell in row[:200]} - {None}), sum(map(len, rows))

    return max(_SEPARATORS, key=merit)


def read_text(text: str) -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if hint := re.match(r'"?sep=([^\r\n"])"?[;,\t]*(?:\r\n|\r|\n)', text, re.IGNORECASE):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _separator(text)
    if text.count(separator) + 2 * max(text.count("\n"), text.count("\r")) > MOST_CELLS:
        raise Refusal("too_many_cells", limit=MOST_CELLS)
    # An unclosed quotation mark swallows the rest of the file, this last line included.
    end = "\0end"
    reader = csv.reader(io.StringIO(f"{text}\n{end}", newline=""), delimiter=separator, skipinitialspace=True)
    rows: dict[int, list[str]] = {}
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if any(row):
                rows[number] = row
                if len(rows) > MOST_ROWS:
                    raise Refusal("too_many_sheets", limit=limits.LIBRARY)
    except csv.Error:
        raise Refusal("bad_quotes", row=number + 1) from None
    if rows.pop(number) != [end]:
        raise Refusal("bad_quotes", row=number)
    return Grid("", rows)
