"""The formats of a report, and how one reaches the disk."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tracker.base.refusal import Refusal
from tracker.exports import bbcode, markdown, plain, report_json, spreadsheet, web_page, workbook
from tracker.exports.report import Document
from tracker.locations import is_same_file
from tracker.storage.atomic import replacing
from tracker.storage.failures import refusing
from tracker.storage.file import is_campaign
from tracker.text.language import phrase


class Format(NamedTuple):
    name: str
    suffix: str
    write: Callable[[Document], str | bytes] | None
    """None for PDF, which needs Qt and so is written by `tracker.widgets.reports.pdf`."""
    binary: bool = False


FORMATS = {
    "md": Format(phrase("Markdown (wiki, notes)"), ".md", markdown.write),
    "html": Format(phrase("Web page (HTML)"), ".html", web_page.write),
    "pdf": Format(phrase("PDF"), ".pdf", None, binary=True),
    "txt": Format(phrase("Plain text"), ".txt", plain.write),
    "bbcode": Format(phrase("BBCode (forum)"), ".bbcode.txt", bbcode.write),
    "csv": Format(phrase("Spreadsheet (CSV)"), ".csv", spreadsheet.write),
    "xlsx": Format(phrase("Workbook (Excel, LibreOffice)"), ".xlsx", workbook.write, binary=True),
    "json": Format(phrase("JSON (for another GM)"), ".json", report_json.write),
}


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\s]+')
_RESERVED = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)", re.IGNORECASE)


def file_name(name: str, suffix: str) -> str:
    """A name that Windows, macOS and Linux all accept."""
    stem = _FORBIDDEN.sub(" ", name).encode()[:120].decode(errors="ignore").strip(" .-") or "export"
    return f"_{stem}{suffix}" if _RESERVED.match(stem) else stem + suffix


def save(path: Path, content: bytes, campaign: Path | None = None) -> None:
    """Whole or not at all, and never over a campaign, ours or another."""
    if is_campaign(path) or (campaign is not None and is_same_file(path, campaign)):
        raise Refusal("over_campaign", path=path)
    if path.is_char_device() or path.is_fifo():
        with refusing(path):
            path.write_bytes(content)
        return
    with replacing(path) as scratch:
        scratch.write_bytes(content)
