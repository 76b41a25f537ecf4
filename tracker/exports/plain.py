"""The report as plain text."""

from tracker.exports.report import Report, Table


def _heading(text: str, rule: str = "-") -> list[str]:
    return [" ".join(text.splitlines()), rule * min(len(text), 78)]


def _hanging(lead: str, text: str) -> str:
    """Further lines are indented, so that none can pass for an entry or a heading."""
    return lead + "\n      ".join(text.splitlines())


def _table(report: Report, table: Table) -> list[str]:
    rows = [_hanging("* ", f"{name} — {rest}") for name, rest in table.sentences(report.lang)]
    return [*_heading(table.title), *rows, ""] if rows else []


def write(report: Report) -> str:
    out = [*_heading(report.title, "="), report.subtitle, "", *_table(report, report.roster)]
    for played in report.rounds:
        out += _heading(played.title)
        if played.note:
            out.append(_hanging("", report.note(played.note)))
        for line in played.lines:
            wording = line.wording
            notes = [report.note(wording.note)] if wording.note else []
            out.append(_hanging("- ", wording.headline))
            out += [_hanging("    ", text) for text in (*line.body, *wording.marks, *notes)]
        out += [_hanging("", played.closing), ""]
    out += [*_heading(report.lang.tr("Outcome")), _hanging("", report.outcome), "", *_table(report, report.statistics)]
    return "\n".join([*out, report.credit, ""])
