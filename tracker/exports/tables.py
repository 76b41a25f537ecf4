"""Statistics, as a table to read."""

from collections.abc import Sequence

from tracker.exports.facts import StatisticsFacts
from tracker.text.language import Language


def statistics_columns(lang: Language, counted: Sequence[StatisticsFacts], players: bool) -> dict[str, list[str]]:
    """By heading. A column for something rare is there only if it happened."""
    columns: list[tuple[str, Sequence[int | None], bool]] = [
        (lang.tr("Won"), [each.won for each in counted], True),
        (lang.tr("Lost"), [each.lost for each in counted], True),
        (lang.tr("Tied"), [each.tied for each in counted], True),
        (lang.tr("Both hit"), [each.both_hit for each in counted], any(each.both_hit for each in counted)),
        (lang.tr("Neither hits"), [each.neither_hit for each in counted], any(each.neither_hit for each in counted)),
        (lang.tr("Damage dealt"), [each.damage_dealt for each in counted], not players),
        (lang.tr("Damage taken"), [each.damage_taken for each in counted], True),
        (lang.tr("Tests"), [each.tests for each in counted], any(each.tests for each in counted)),
        (
            lang.tr("Healing given"),
            [each.healing_given for each in counted],
            any(each.healing_given for each in counted),
        ),
        (lang.tr("Help given"), [each.help_given for each in counted], any(each.help_given for each in counted)),
        (lang.tr("Rolls"), [each.rolls for each in counted], True),
    ]
    cells = {heading: ["" if n is None else str(n) for n in figures] for heading, figures, shown in columns if shown}
    cells[lang.tr("Mean roll (against 7)")] = [_luck(lang, each.mean_roll) for each in counted]
    return cells


def _luck(lang: Language, mean: float | None) -> str:
    if mean is None:
        return ""
    luck = round(mean, 1) - 7
    return lang.number(mean, 1) + (f" ({'−' if luck < 0 else '+'}{lang.number(abs(luck), 1)})" if luck else "")
