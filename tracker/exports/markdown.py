"""The report as Markdown: CommonMark, with GitHub's tables."""

import re

from tracker.exports.report import Chronicle, Document, Report, Table
from tracker.exports.retelling import Passage, retold
from tracker.text.language import isolated

_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#$]")
_BLOCK_START = re.compile(r"^(\d*)([-+=.)])")


def _escaped(text: str) -> list[str]:
    """The lines of `text`, with nothing left in them that Markdown would act on."""
    lines = (_SPECIAL.sub(r"\\\g<0>", line.strip()) for line in text.splitlines())
    return [_BLOCK_START.sub(r"\1\\\2", line) for line in lines if line]


def _inline(text: str) -> str:
    if text[:1].isalpha() and text.isprintable() and not _SPECIAL.search(text):
        return text.rstrip()
    return "<br>".join(_escaped(text))


def _table(table: Table, level: str = "##") -> list[str]:
    table, note = table.filled(), [f"*{table.note}*", ""] if table.note else []
    rows = [tuple(map(_inline, table.headings)), ("---",) * len(table.headings)]
    rows += [tuple(_inline(isolated(cell)) for cell in row) for row in table.rows]
    return [f"{level} {table.title}", "", *(f"| {' | '.join(row)} |" for row in rows), "", *note] if table.rows else []


def _item(report: Report, line: Passage) -> str:
    wording = line.wording
    emphasis = "~~" if wording.struck_out else "" if report.options.prose else "**"
    parts = [f"{emphasis}{_inline(wording.headline)}{emphasis}", *map(_inline, line.body)]
    parts += [f"*{_inline(mark)}*" for mark in wording.marks]
    parts += _escaped(line.note) if line.note else []
    return "- " + "  \n  ".join(parts)


def _story(report: Report, level: str) -> list[str]:
    out = _table(report.roster, level)
    for played in report.rounds:
        out += [f"{level} {played.title}", ""]
        if played.note:
            out += ["> " + "  \n> ".join(_escaped(played.labelled_note)), ""]
        if lines := retold(report, played):
            out += [*(_item(report, line) for line in lines), ""]
        if played.closing:
            out += [_inline(played.closing), ""]
    outcome = [f"{level} {report.lang.tr('Outcome')}", "", _inline(report.outcome), ""]
    return [*out, *outcome, *_table(report.statistics, level)]


def _chronicle(chronicle: Chronicle) -> list[str]:
    out = [f"## {chronicle.contents_title}", ""]
    for part in chronicle.parts:
        items = (f"{n.number}. **{_inline(isolated(n.report.title))}** — {_inline(n.summary)}" for n in part.chapters)
        out += [part.title, "", *items, ""]
    for chapter in chronicle.chapters:
        heading = f"## {chapter.number}. {_inline(isolated(chapter.report.title))}"
        out += [heading, "", chapter.when, "", *_story(chapter.report, "###")]
    return [*out, *_table(chronicle.statistics)]


def write(document: Document) -> str:
    body = _story(document, "##") if isinstance(document, Report) else _chronicle(document)
    return "\n".join([f"# {_inline(document.title)}", "", document.subtitle, "", *body, f"*{document.credit}*", ""])
