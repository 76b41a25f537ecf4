"""Forecasts in words."""

from collections.abc import Sequence

from tracker.rules.duel import Forecast
from tracker.text.exchanges import DOT
from tracker.text.language import Language, phrase

VERDICTS = {
    "easy": phrase("An easy fight"),
    "fair": phrase("A fair fight"),
    "hard": phrase("A hard fight"),
    "deadly": phrase("A deadly fight"),
    "unending": phrase("This fight does not end"),
}


def duel_chances(lang: Language, result: Forecast, names: Sequence[str]) -> list[tuple[str, str]]:
    """Active wins, reactive wins, both fall, stalemate."""
    labels = [lang.tr("{name} wins", name=name) for name in names]
    labels += [lang.tr("Both fall"), lang.tr("Neither can hurt the other")]
    chances = result[:4]
    # Rounding can make a float 1 while another outcome is still possible.
    alone = sum(chance > 0 for chance in chances) == 1
    return [
        (label, lang.percent(chance, certain=result.exact and (alone or not chance)))
        for label, chance in zip(labels, chances, strict=True)
    ]


def duel_length(lang: Language, result: Forecast) -> str:
    if result.exchanges is None:
        return lang.tr("may never end")
    return lang.trn("about {n} exchange", "about {n} exchanges", round(result.exchanges))


def duel_line(lang: Language, result: Forecast, names: Sequence[str]) -> str:
    chances = duel_chances(lang, result, names)
    likeliest = max(range(4), key=lambda index: result[index] or 0)
    parts = [" ".join(chances[likeliest]), duel_length(lang, result)]
    if not result.exact:
        parts.append(lang.tr("an estimate"))
    return lang.labelled(lang.tr("If they fight to the end"), DOT.join(parts))
