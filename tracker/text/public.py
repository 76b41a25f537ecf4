"""How people stand, and what an entry does to them, as the players' screens put it."""

from collections.abc import Iterator

from tracker.encounter.log.public import PublicCombatant
from tracker.encounter.log.told import Opposition, Person, Standing, Telling
from tracker.text import terms
from tracker.text.conditions import condition_name
from tracker.text.gauges import level_text, points_text
from tracker.text.language import DOT, Language
from tracker.text.purposes import standing_text


def away_text(lang: Language, host: str = "") -> str:
    return lang.tr("in {host}", host=host) if host else lang.tr("in another body")


def public_state(lang: Language, who: Person) -> str:
    state = lang.tr(terms.HEALTH_STATES[who.state])
    if who.in_host:
        return f"{state}, {away_text(lang)}"
    return f"{state}, {lang.tr(terms.WITHDRAWALS[who.status])}" if who.status in terms.WITHDRAWALS else state


def public_health(lang: Language, who: Person) -> str:
    state = public_state(lang, who)
    return state if who.health is None else f"{who.health} / {who.max_health}{DOT}{state}"


def public_conditions(lang: Language, combatant: PublicCombatant) -> list[str]:
    return [condition_name(lang, name) for name in combatant.conditions]


def public_gauges(lang: Language, combatant: PublicCombatant) -> list[str]:
    return [level_text(lang, each) for each in combatant.gauges]


def standing_words(lang: Language, test: Standing) -> str:
    return standing_text(lang, [each.name for each in test.sides], test.lead, test.goal, test.exact)


def rolls_text(lang: Language, telling: Telling) -> str:
    opposed = isinstance(telling.what, Opposition) and telling.what.outcomes
    names = (telling.who[0].name, telling.who[1].name if opposed else lang.tr("The GM"))
    rollers = zip(names, telling.dice, strict=False)
    return DOT.join(lang.tr("{name} rolls {roll}", name=name, roll=roll) for name, roll in rollers)


def expulsions(lang: Language, telling: Telling) -> list[str]:
    return [lang.tr("{name} is put out of the body", name=name) for name in telling.expelled]


def consequences(lang: Language, telling: Telling) -> Iterator[str]:
    if telling.standing is not None:
        yield lang.labelled(lang.tr("Extended test"), standing_words(lang, telling.standing))
    if (who := telling.restored) is not None:
        health = public_health(lang, who)
        yield lang.labelled(who.name, health) if isinstance(telling.what, Opposition) else health
    for wound in telling.wounds:
        severity = lang.tr(terms.WOUNDS[wound.severity]) + ("" if wound.damage is None else f" ({wound.damage})")
        yield lang.labelled(wound.target.name, severity + DOT + public_health(lang, wound.target))
    for loss in telling.losses:
        yield lang.labelled(loss.name, points_text(lang, loss.gauge, -loss.points))
    yield from expulsions(lang, telling)
