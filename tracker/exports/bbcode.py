"""The report as BBCode, in the tags that phpBB has out of the box: no tables, and no strike-through."""

from tracker.exports.report import Chronicle, Document, Report, Table
from tracker.exports.retelling import retold
from tracker.text.language import Language


def _text(text: str) -> str:
    """phpBB has no escape. An invisible space after each bracket keeps a tag from forming."""
    return text.replace("[", "[\u200b")


def _heading(text: str, size: int = 130) -> str:
    return f"[size={size}][b]{_text(text)}[/b][/size]"


def _table(lang: Language, table: Table, size: int = 130) -> list[str]:
    rows = [f"[*][b]{_text(name)}[/b] — {_text(rest)}" for name, rest in table.sentences(lang)]
    note = [f"[i]{table.note}[/i]"] if table.note else []
    return [_heading(table.title, size), "[list]", *rows, "[/list]", *note, ""] if rows else []


def _story(report: Report) -> list[str]:
    lang = report.lang
    out = _table(lang, report.roster)
    for played in report.rounds:
        out.append(_heading(played.title))
        if played.note:
            out.append(f"[quote]{_text(played.labelled_note)}[/quote]")
        items = []
        for line in retold(report, played):
            wording = line.wording
            headline = _text(wording.headline)
            items += [
                f"[*]{headline}" if report.options.prose else f"[*][b]{headline}[/b]",
                *map(_text, wording.details),
            ]
            items += [f"[size=85]{_text(text)}[/size]" for text in line.arithmetic]
            notes = [line.note] if line.note else []
            items += [f"[i]{_text(text)}[/i]" for text in (*wording.marks, *notes)]
        out += ["[list]", *items, "[/list]"] if items else []
        out += [_text(played.closing), ""] if played.closing else [""]
    return [*out, _heading(lang.tr("Outcome")), _text(report.outcome), "", *_table(lang, report.statistics)]


def _chronicle(chronicle: Chronicle) -> list[str]:
    out = [_heading(chronicle.contents_title)]
    for part in chronicle.parts:
        items = (f"[*][b]{_text(each.title)}[/b] — {_text(each.summary)}" for each in part.chapters)
        out += [part.title, "[list]", *items, "[/list]", ""]
    for chapter in chronicle.chapters:
        out += [_heading(chapter.title, 150), f"[i]{chapter.when}[/i]", "", *_story(chapter.report)]
    return [*out, *_table(chronicle.lang, chronicle.statistics, 150)]


def write(document: Document) -> str:
    body = _story(document) if isinstance(document, Report) else _chronicle(document)
    heading = [_heading(document.title, 170), document.subtitle, ""]
    return "\n".join([*heading, *body, f"[size=85]{document.credit}[/size]", ""])
