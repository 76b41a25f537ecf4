"""Forecasts in words."""

from collections.abc import Sequence

from tracker.encounter.state.fight import Fight
from tracker.forecasts.crowd import Outlook
from tracker.forecasts.duel import Forecast
from tracker.forecasts.matchup import NoDuel
from tracker.rules.house import HouseRules
from tracker.text.language import DOT, Language, isolated, joined, phrase, signed

VERDICTS = {
    "easy": phrase("an easy fight"),
    "fair": phrase("a fair fight"),
    "hard": phrase("a hard fight"),
    "deadly": phrase("a deadly fight"),
    "unending": phrase("a fight that does not end"),
}
NO_DUEL: dict[NoDuel, str] = {
    "no_pair": phrase("Set up two combatants in an exchange that causes wounds."),
    "not_foes": phrase("No duel: these two are not foes."),
    "out_of_reach": phrase("No duel: one of them is shot at from afar, and cannot strike back."),
    "defends": phrase("No duel: one of them only defends."),
    "acts": phrase("No duel: a condition acts on one of them at the end of each round."),
    "ends": phrase("No duel: one of them has a condition that may end before it does."),
    "disarmed": phrase("No duel: one of them is using a weapon that they have lost."),
    "inflicts": phrase("No duel: a weapon inflicts a condition, which changes the odds as they fight."),
    "ammunition": phrase("No duel: a weapon could run out of ammunition."),
}
_SIDES_NAMED = 3


def camp_name(lang: Language, sides: Sequence[str]) -> str:
    return lang.listing(sides) if len(sides) <= _SIDES_NAMED else joined((*sides[:_SIDES_NAMED], "…"))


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
        return lang.tr("may never end") if any(result[:3]) else lang.tr("cannot end")
    return lang.trn("about {n} exchange", "about {n} exchanges", round(result.exchanges))


def duel_line(lang: Language, result: Forecast, names: Sequence[str]) -> str:
    chances = duel_chances(lang, result, names)
    likeliest = max(range(4), key=lambda index: result[index] or 0)
    parts = ["{} ({})".format(*chances[likeliest]), duel_length(lang, result)]
    if not result.exact:
        parts.append(lang.tr("an estimate"))
    return lang.labelled(lang.tr("If they fight to the end"), DOT.join(parts))


def sampled(lang: Language, outlook: Outlook, chance: float) -> str:
    """With its margin of error, of a tenth of a point at least. A bound such as "> 99 %" needs none."""
    percent = lang.percent(chance, certain=False)
    if percent.startswith(("<", ">")):
        return percent
    error = lang.number(max(outlook.error(chance) * 100, 0.1), 1)
    return f"{percent} (±\u00a0{error})"


def lasting_choices_text(lang: Language, fight: Fight, rules: HouseRules) -> str:
    """What carries over from the last exchanges into a forecast, and could well have been meant for just one."""
    lasting = []
    for each in (each for each in fight.combatants.values() if each.standing and not fight.is_neutral(each)):
        stance = fight.stance(each.id, rules)
        lasting += [f"{isolated(each.name)} {signed(stance.modifier)}"] if stance.modifier else []
        lasting += [lang.labelled(each.name, lang.tr("defends only"))] if stance.defending else []
    return lang.labelled(lang.tr("Taken to last the whole fight"), DOT.join(lasting[:12])) if lasting else ""
