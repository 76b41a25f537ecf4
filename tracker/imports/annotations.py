"""What calamine does not tell of a workbook: errors, formulas without a value, and the merged cells of ods."""

import zipfile
from dataclasses import dataclass, field
from typing import IO
from xml.etree import ElementTree

from tracker.imports.grid import Faulty, Merge, column_number
from tracker.imports.table import check_area
from tracker.imports.workbook_size import chunks

_XLSX_SIGNS = (b't="e"', b"t='e'", b"<f>", b"<f ", b":f>", b":f ")
_ODS_SIGNS = (b'"error"', b":formula=", b"-spanned=", b'string-value=""')


@dataclass
class Annotations:
    faults: dict[tuple[int, int], Faulty] = field(default_factory=dict)
    """By row and column."""
    merges: list[Merge] = field(default_factory=list)


def read_annotations(archive: zipfile.ZipFile) -> dict[str, Annotations]:
    """By worksheet. One that shows no sign of any is not parsed."""
    members = set(archive.namelist())

    def shows(member: str, signs: tuple[bytes, ...]) -> bool:
        return member in members and any(s in part for part in chunks(archive, archive.getinfo(member)) for s in signs)

    if shows("content.xml", _ODS_SIGNS):
        with archive.open("content.xml") as stream:
            return _ods(stream)
    found = {}
    for name, member in _worksheets(archive) if "xl/workbook.xml" in members else ():
        if shows(member, _XLSX_SIGNS):
            with archive.open(member) as stream:
                found[name] = _xlsx(stream)
    return found


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}


def _worksheets(archive: zipfile.ZipFile) -> list[tuple[str, str]]:
    targets = {each.get("Id"): each.get("Target", "") for each in _root(archive, "xl/_rels/workbook.xml.rels")}
    sheets = map(_attributes, _root(archive, "xl/workbook.xml").iterfind(".//{*}sheet"))
    paths = ((each.get("name", ""), targets.get(each.get("id"), "")) for each in sheets)
    return [(name, path[1:] if path.startswith("/") else f"xl/{path}") for name, path in paths]


def _root(archive: zipfile.ZipFile, member: str) -> ElementTree.Element:
    with archive.open(member) as stream:
        return ElementTree.parse(stream).getroot()


def _xlsx(stream: IO[bytes]) -> Annotations:
    found, row = Annotations(), 0
    for _, element in ElementTree.iterparse(stream):
        if _local(element.tag) != "row":
            continue
        row, column = int(element.get("r", row + 1)), 0
        for cell in element:
            column = column_number(cell.get("r", "")[:12].rstrip("0123456789")) or column + 1
            parts = {_local(each.tag): each.text or "" for each in cell}
            # A formula whose answer is an empty text has a value, of the type `str`.
            answered = parts.get("v") or "is" in parts or ("v" in parts and cell.get("t") == "str")
            if cell.get("t") == "e" or ("f" in parts and not answered):
                check_area(row, column)
                found.faults[row, column] = Faulty(parts.get("v") or f"={parts.get('f', '')}")
        element.clear()
    return found


def _ods(stream: IO[bytes]) -> dict[str, Annotations]:
    sheets, found, row = {}, Annotations(), 1
    for _, element in ElementTree.iterparse(stream):
        if _local(element.tag) == "table":
            sheets[_attributes(element).get("name", "")], found, row = found, Annotations(), 1
        elif _local(element.tag) == "table-row":
            height, column = int(_attributes(element).get("number-rows-repeated", 1)), 1
            for cell in element:
                said = _attributes(cell)
                width = int(said.get("number-columns-repeated", 1))
                down, across = (int(said.get(f"number-{each}-spanned", 1)) for each in ("rows", "columns"))
                if down * across > 1:
                    found.merges.append(Merge(row, column, row + down - 1, column + across - 1))
                if fault := _ods_fault(cell, said):
                    check_area(row + height, column + width)
                    found.faults |= {(row + y, column + x): fault for y in range(height) for x in range(width)}
                column += width
            row += height
            element.clear()
    return sheets


def _ods_fault(cell: ElementTree.Element, said: dict[str, str]) -> Faulty | None:
    if said.get("value-type") == "error" or said.get("string-value") == "":
        return Faulty("".join(text for each in cell.iterfind("{*}p") for text in each.itertext()))
    if "formula" in said and not len(cell) and not any(name.endswith("value") for name in said):
        return Faulty(f"={said['formula'].partition('=')[2]}")
    return None
