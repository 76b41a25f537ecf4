"""Files past the limits: each maker writes one at a path, and is listed with the refusal that it must get."""

import zipfile

import openpyxl

from tests.support.play import SAMPLES
from tests.support.workbooks import ods_cell, write_ods


def huge_file(path):
    with path.open("wb") as file:
        file.truncate(3_000_000_000)


def swelling_workbook(path):
    with (
        zipfile.ZipFile(SAMPLES / "workbook.xlsx") as sample,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in sample.namelist():
            archive.writestr(name, sample.read(name))
        with archive.open("xl/padding.xml", "w") as member:
            for _ in range(210):
                member.write(b" " * 1_000_000)


def workbook_that_understates_its_size(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as member,
    ):
        for _ in range(600):
            member.write(b" " * 1_000_000)
    path.write_bytes(path.read_bytes().replace((600_000_000).to_bytes(4, "little"), (1_000).to_bytes(4, "little")))


def far_corner(path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Name", "x"
    book.save(path)


def repeated_ods_cells(path):
    write_ods(path, [ods_cell("x", ' table:number-columns-repeated="16000"')] * 500)


def one_long_text_in_every_cell(path):
    with zipfile.ZipFile(SAMPLES / "workbook.xlsx") as sample, zipfile.ZipFile(path, "w") as archive:
        rows = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 10_001))
        parts = {name: sample.read(name) for name in sample.namelist()}
        parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'x' * 300_000}</t></si></sst>"
        for name, content in parts.items():
            archive.writestr(name, content)


def repeated_ods_text(path):
    write_ods(path, [ods_cell("x" * 30_000, ' table:number-columns-repeated="16000"')] * 5)


def text(content):
    return lambda path: path.write_text(content(), encoding="utf-8")


OVERSIZED = {
    "a 3 GB file": (huge_file, "too_big"),
    "a workbook that unpacks past the limit": (swelling_workbook, "too_big_unpacked"),
    "a value in a workbook's last cell": (far_corner, "too_many_cells"),
    "ods cells repeated by the million": (repeated_ods_cells, "too_many_cells"),
    "a workbook that understates its size": (workbook_that_understates_its_size, "bad_workbook"),
    "3 GB of shared text": (one_long_text_in_every_cell, "too_big_unpacked"),
    "2 GB of repeated ods text": (repeated_ods_text, "too_big_unpacked"),
    "10,001 rows": (text(lambda: "Name,Reflex\n" + "Bob,5\n" * 10_001), "too_many_sheets"),
    "500,000 rows": (text(lambda: "Name,Reflex\n" + "Bob,5\n" * 500_000), "too_many_sheets"),
    "500,000 columns": (text(lambda: "Name" + ",Bob" * 500_000 + "\nReflex" + ",5" * 500_000), "too_many_sheets"),
    "19 MB of commas": (text(lambda: "Name" + "," * 19_000_000), "too_many_cells"),
    "10,001 stat blocks": (text(lambda: "Bob : Force 5, PV 3\n" * 10_001), "too_many_sheets"),
    "10,001 JSON lines": (text(lambda: '{"nom": "Bob"}\n' * 10_001), "too_many_sheets"),
    "a million lines of text": (text(lambda: "Bob\nForce: 5\n\n" * 340_000), "too_many_lines"),
    "JSON nested 500,000 deep": (text(lambda: "[" * 500_000 + "]" * 500_000), "deep_json"),
    "19 MB of empty JSON lists": (text(lambda: "[" + "[]," * 6_000_000 + "[]]"), "too_many_sheets"),
}
