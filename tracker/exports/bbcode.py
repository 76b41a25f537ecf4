"""The report as BBCode, in the tags that phpBB has out of the box: no tables, and no strike-through."""

from tracker.exports.report import Report, Table


def _text(text: str) -> str:
    """phpBB has no escape. An invisible space after each bracket keeps a tag from forming."""
    return text.replace("[", "[\u200b")


def _heading(text: str, size: int = 130) -> str:
    return f"[size={size}][b]{_text(text)}[/b][/size]"


def _table(report: Report, table: Table) -> list[str]:
    rows = [f"[*][b]{_text(name)}[/b] — {_text(rest)}" for name, rest in table.sentences(report.lang)]
    return [_heading(table.title), "[list]", *rows, "[/list]", ""] if rows else []


def write(report: Report) -> str:
    out = [_heading(report.title, 170), report.subtitle, "", *_table(report, report.roster)]
    for played in report.rounds:
        out.append(_heading(played.title))
        if played.note:
            out.append(f"[quote]{_text(report.note(played.note))}[/quote]")
        items = []
        for line in played.lines:
            wording = line.wording
            items += [f"[*][b]{_text(wording.headline)}[/b]", *map(_text, wording.details)]
            items += [f"[size=85]{_text(text)}[/size]" for text in line.arithmetic]
            notes = [report.note(wording.note)] if wording.note else []
            items += [f"[i]{_text(text)}[/i]" for text in (*wording.marks, *notes)]
        out += [*(["[list]", *items, "[/list]"] if items else []), _text(played.closing), ""]
    out += [_heading(report.lang.tr("Outcome")), _text(report.outcome), "", *_table(report, report.statistics)]
    return "\n".join([*out, f"[size=85]{report.credit}[/size]", ""])
