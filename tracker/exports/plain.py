"""A report or a chronicle as plain text."""

from tracker.exports.report import Chronicle, Document, Report, Table
from tracker.exports.retelling import retold
from tracker.text.language import Language


def _heading(text: str, rule: str = "-") -> list[str]:
    return [" ".join(text.splitlines()), rule * min(len(text), 78)]


def _hanging(lead: str, text: str) -> str:
    """Further lines are indented, so that none can pass for an entry or a heading."""
    return lead + "\n      ".join(text.splitlines())


def _table(lang: Language, table: Table, rule: str = "-") -> list[str]:
    rows = [_hanging("* ", f"{name} — {rest}") for name, rest in table.sentences(lang)]
    return [*_heading(table.title, rule), *rows, *filter(None, [table.note]), ""] if rows else []


def _story(report: Report) -> list[str]:
    lang = report.lang
    out = _table(lang, report.roster)
    for played in report.rounds:
        out += _heading(played.title)
        if played.note:
            out.append(_hanging("", played.labelled_note))
        for line in retold(report, played):
            wording = line.wording
            notes = [line.note] if line.note else []
            out.append(_hanging("- ", wording.headline))
            out += [_hanging("    ", text) for text in (*line.body, *wording.marks, *notes)]
        out += [_hanging("", played.closing), ""] if played.closing else [""]
    return [*out, *_heading(lang.tr("Outcome")), _hanging("", report.outcome), "", *_table(lang, report.statistics)]


def _chronicle(chronicle: Chronicle) -> list[str]:
    out = _heading(chronicle.contents_title)
    for part in chronicle.parts:
        out += [part.title, *(_hanging("  ", f"{each.title} — {each.summary}") for each in part.chapters), ""]
    for chapter in chronicle.chapters:
        out += ["", *_heading(chapter.title, "="), chapter.when, "", *_story(chapter.report)]
    return [*out, "", *_table(chronicle.lang, chronicle.statistics, "=")]


def write(document: Document) -> str:
    body = _story(document) if isinstance(document, Report) else _chronicle(document)
    return "\n".join([*_heading(document.title, "="), document.subtitle, "", *body, document.credit, ""])
