"""Excel and LibreOffice workbooks."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.imports.grid import MOST_CELLS, MOST_ROWS, Grid

_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>/]*>""")
_XLSX_SHARED = re.compile(rb""" t=["']s["'][^>]*><(?:\w+:)?v>(\d{1,9})""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s>/])([^>]*)>")
_ERRORS = {b' t="e"': b' t="str"', b' office:string-value=""': b""}
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,12})""")

_Extent = tuple[int, int, int, int]
"""So far in a sheet: last row, last column, rows with a value, and bytes of text that is stored only once."""


def read_workbook(data: bytes) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
        sheets = [(name, book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in book.sheet_names]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError) as error:
        raise Refusal("bad_workbook", reason=str(error)[:120]) from None
    return [
        Grid(name, {number: [*map(_text, row)] for number, row in enumerate(rows, 1) if row.count("") < len(row)})
        for name, rows in sheets
    ]


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """The reader gives a cell in error, such as #DIV/0!, as empty. As text, it is refused by name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sheets = [
            each for each in archive.infolist() if "worksheets/" in each.filename or each.filename == "content.xml"
        ]
        if not any(mark in chunk for each in sheets for chunk in _chunks(archive, each) for mark in _ERRORS):
            return io.BytesIO(data)
        rewritten = io.BytesIO()
        with zipfile.ZipFile(rewritten, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
            for member in archive.infolist():
                content = _whole(archive, member)
                for mark, text in _ERRORS.items() if member in sheets else ():
                    content = content.replace(mark, text)
                copy.writestr(member.filename, content)
    rewritten.seek(0)
    return rewritten


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value)


def _check_size(data: bytes) -> None:
    """The reader builds each sheet as a full rectangle, and aborts if memory runs out: measure first."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Refusal("too_big_unpacked", limit=limits.UNPACKED_BYTES // 1_000_000)
        shared = (each for each in archive.infolist() if each.filename.endswith("sharedStrings.xml"))
        lengths = [len(text) for each in shared for text in _whole(archive, each).split(b"</si>", MOST_CELLS)]
        for member in archive.infolist():
            chunks = _chunks(archive, member)
            extents = _ods_extents(chunks) if member.filename == "content.xml" else _xlsx_extents(chunks, lengths)
            for rows, columns, filled_rows, repeated_text in extents:
                if filled_rows > MOST_ROWS:
                    raise Refusal("too_many_sheets", limit=limits.LIBRARY)
                if rows * columns > MOST_CELLS:
                    raise Refusal("too_many_cells", limit=MOST_CELLS)
                # Text stored once for many cells is copied for each, and then once more into Python.
                if 2 * repeated_text > limits.UNPACKED_BYTES:
                    raise Refusal("too_big_unpacked", limit=limits.UNPACKED_BYTES // 1_000_000)


def _whole(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than it declares: `ZipFile.read` unpacks everything before it categories at the size."""
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Cut between tags. Reading to the end also catches a member that lies about its size."""
    rest = b""
    with archive.open(member) as stream:
        while block := stream.read(1 << 19):
            whole, bracket, tail = (rest + block).rpartition(b"<")
            rest = (bracket + tail)[:4096]
            yield whole
    yield rest


def _xlsx_extents(chunks: Iterator[bytes], shared_lengths: list[int]) -> Iterator[_Extent]:
    rows: set[int] = set()
    width = text = 0
    for chunk in chunks:
        if cells := _XLSX_CELL.findall(chunk):
            rows.update(int(row[:12]) for row in {row for _, row in cells})
            last = max({letters[:8].upper() for letters, _ in cells}, key=lambda letters: (len(letters), letters))
            width = max(width, sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last))))
            text += sum(shared_lengths[n] for n in map(int, _XLSX_SHARED.findall(chunk)) if n < len(shared_lengths))
            yield max(rows), width, len(rows), text


def _ods_extents(chunks: Iterator[bytes]) -> Iterator[_Extent]:
    row = column = filled = repeat = width = counted = text = 0
    for chunk in chunks:
        parts = _ODS_TAG.split(chunk)
        for kind, attributes, content in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            times = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
            if not kind:
                yield counted, width, filled, text
                row = filled = width = counted = 0
            elif kind == b"-row":
                row, column, repeat = row + times, 0, times
            else:
                column += times
                if b"value" in attributes:
                    filled += repeat if counted != row else 0
                    width, counted = max(width, column), row
                    text += (times * repeat - 1) * len(content)
        yield counted, width, filled, text
