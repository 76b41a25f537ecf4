"""Saying what became of everything that was not read as a plain field: nothing is dropped silently."""

from tracker.imports.table import Table, letters
from tracker.text.headings import role_of
from tracker.text.language import Language

_SHOWN = 8


def remarks(lang: Language, table: Table) -> list[str]:
    def headings(role: str) -> list[str]:
        columns = (each for each in table.columns if each.role == role and any(each.cells))
        guessed = (each for each in columns if role != "name" or not role_of(each.heading))
        return [each.heading or letters(each.place) for each in guessed]

    groups = (
        (lang.tr("Taken for the names"), headings("name")),
        (lang.tr("Read as skills"), headings("skill")),
        (lang.tr("Added to the notes"), headings("extra")),
        (lang.tr("Left out"), headings("ignore")),
        (lang.tr("Taken for titles, and left out"), table.titles),
        (lang.tr("Worksheets without a roster"), table.unread),
    )
    return [lang.labelled(label, _some(items)) for label, items in groups if items]


def _some(items: list[str]) -> str:
    return ", ".join(item[:80] for item in items[:_SHOWN]) + (f"… (+{len(items) - _SHOWN})" if items[_SHOWN:] else "")
