"""The formats of a report, and how one reaches the disk."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, assert_never

from tracker.base.progress import Progress
from tracker.base.refusal import Refusal
from tracker.locations import is_same_file
from tracker.storage.atomic import replacing
from tracker.storage.failures import FORBIDDEN_SIGNS, refusing
from tracker.storage.file import is_campaign
from tracker.text.language import phrase

if TYPE_CHECKING:
    from tracker.exports.chronicle import Document

Writer = Callable[["Document", Progress], str | bytes]


class Format(NamedTuple):
    name: str
    suffix: Literal[".md", ".html", ".pdf", ".txt", ".bbcode.txt", ".csv", ".xlsx", ".json"]
    binary: bool = False

    @property
    def write(self) -> Writer | None:
        """None for PDF, which needs Qt and so is written by `tracker.widgets.reports.pdf`."""
        write: Writer
        match self.suffix:
            case ".md":
                from tracker.exports.writers.markdown import write
            case ".html":
                from tracker.exports.writers.web_page import write
            case ".txt":
                from tracker.exports.writers.plain import write
            case ".bbcode.txt":
                from tracker.exports.writers.bbcode import write
            case ".csv":
                from tracker.exports.data.spreadsheet import write
            case ".xlsx":
                from tracker.exports.data.workbook import write
            case ".json":
                from tracker.exports.data.report_json import write
            case ".pdf":
                return None
            case _:
                assert_never(self.suffix)
        return write


FORMATS = {
    "md": Format(phrase("Markdown (wiki, notes)"), ".md"),
    "html": Format(phrase("Web page (HTML)"), ".html"),
    "pdf": Format(phrase("PDF"), ".pdf", binary=True),
    "txt": Format(phrase("Plain text"), ".txt"),
    "bbcode": Format(phrase("BBCode (forum)"), ".bbcode.txt"),
    "csv": Format(phrase("Spreadsheet (CSV)"), ".csv"),
    "xlsx": Format(phrase("Workbook (Excel, LibreOffice)"), ".xlsx", binary=True),
    "json": Format(phrase("JSON (for another GM)"), ".json"),
}


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


_FORBIDDEN = re.compile(rf"[\x00-\x1f\x7f/\\\s{FORBIDDEN_SIGNS}]+")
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
