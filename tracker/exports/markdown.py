"""The report as Markdown: CommonMark, with GitHub's tables."""

import re

from tracker.exports.report import Line, Report, Table
from tracker.text.language import isolated

_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#$]")
_BLOCK_START = re.compile(r"^(\d*)([-+=.)])")


def _escaped(text: str) -> list[str]:
    """The lines of `text`, with nothing left in them that Markdown would act on."""
    lines = (_SPECIAL.sub(r"\\\g<0>", line.strip()) for line in text.splitlines())
    return [_BLOCK_START.sub(r"\1\\\2", line) for line in lines if line]


def _inline(text: str) -> str:
    return "<br>".join(_escaped(text))


def _table(table: Table) -> list[str]:
    rows = [tuple(map(_inline, table.headings)), ("---",) * len(table.headings)]
    rows += [tuple(_inline(isolated(cell)) for cell in row) for row in table.rows]
    return [f"## {table.title}", "", *(f"| {' | '.join(row)} |" for row in rows), ""] if table.rows else []


def _item(report: Report, line: Line) -> str:
    wording = line.wording
    emphasis = "~~" if wording.struck_out else "**"
    parts = [f"{emphasis}{_inline(wording.headline)}{emphasis}", *map(_inline, line.body)]
    parts += [f"*{_inline(mark)}*" for mark in wording.marks]
    parts += _escaped(report.note(wording.note)) if wording.note else []
    return "- " + "  \n  ".join(parts)


def write(report: Report) -> str:
    out = [f"# {_inline(report.title)}", "", report.subtitle, "", *_table(report.roster)]
    for played in report.rounds:
        out += [f"## {played.title}", ""]
        if played.note:
            out += ["> " + "  \n> ".join(_escaped(report.note(played.note))), ""]
        if played.lines:
            out += [*(_item(report, line) for line in played.lines), ""]
        if played.closing:
            out += [_inline(played.closing), ""]
    out += [f"## {report.lang.tr('Outcome')}", "", _inline(report.outcome), "", *_table(report.statistics)]
    return "\n".join([*out, f"*{report.credit}*", ""])
