"""Our own reports, which name characters without being rosters."""

from collections.abc import Iterable

from tracker.base.refusal import Refusal
from tracker.imports.grid import Grid
from tracker.text.language import LANGUAGES, Language

_LAST_LINES = 500
"""Characters: room for the closing sentence, and for the tags of a web page after it."""


def refuse_log(grids: Iterable[Grid]) -> None:
    """Known by its first headings. In a chronicle's workbook, the date and the encounter come before them."""
    languages = map(Language, LANGUAGES)
    headings = [[lang.tr("Round"), lang.tr("Kind"), lang.tr("Entry"), lang.tr("Details")] for lang in languages]
    for grid in grids:
        top = next(iter(grid.rows.values()), [])
        if top[:4] in headings or top[2:6] in headings:
            raise Refusal("is_report")


def refuse_story(text: str) -> None:
    """Known by the sentence that closes it, in any format."""
    for lang in map(Language, LANGUAGES):
        closing = lang.tr(
            "Played with the opposition system of MEGA IV. Damage, armour, health and order of play are house rules."
        )
        if closing in text[-_LAST_LINES:]:
            raise Refusal("is_report")
