"""The one door for files and pasted cells. What a file is comes from its content, not from its name."""

import mmap
import re
from pathlib import Path

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Sheet
from tracker.imports import delimited
from tracker.imports.documents import SentEncounter, read_export, read_json
from tracker.imports.table import Table, find_table
from tracker.imports.workbook import read_workbook
from tracker.storage.failures import refusing

Source = Table | list[Sheet] | SentEncounter
"""A table still needs `sheets.read_sheets`, once the GM is happy with its columns."""

_JSON = re.compile(r'(?:\s*+(?://|#)[^\n]*+\n){0,20}\s*+(?=\{\s*["}]|\[\s*[\[\]{"0-9])')
_OUR_EXPORT = re.compile(rb'(?:\xef\xbb\xbf)?(?=\s*\{\s*"format"\s*:\s*\d+\s*,\s*"encounter")')
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_file(path: Path) -> Source:
    with refusing(path):
        if path.is_dir():
            raise Refusal("is_folder", path=path)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
            if len(data) > limits.FILE_BYTES and (export := _OUR_EXPORT.match(data)):
                # An encounter is limited by its log, not by its size. Mapped, the file is never copied into memory.
                return read_export(memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[export.end() :])
    _check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return find_table(read_workbook(data))
    if data.startswith(_OLD_EXCEL):
        raise Refusal("old_excel")
    return read_pasted(delimited.decode(data))


def read_pasted(text: str) -> Source:
    _check_size(len(text))
    if text.lstrip().startswith("```"):  # Copied from a chat or a wiki, with its fences.
        text = text.lstrip().partition("\n")[2].rstrip().removesuffix("```")
    if json := _JSON.match(text):
        return read_json(text[json.end() :])
    return find_table([delimited.read_text(text)])


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal("too_big", limit=limits.FILE_BYTES // 1_000_000)
