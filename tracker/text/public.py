"""What players read. It is given public types only, so it has no secret to let slip."""

from tracker.encounter.log.public import PublicCombatant, PublicEntry
from tracker.text import exchanges, terms
from tracker.text.entries import Wording, simple_headline
from tracker.text.language import DOT, Language


def public_health(lang: Language, combatant: PublicCombatant) -> str:
    state = lang.tr(terms.HEALTH_STATES[combatant.state])
    return state if combatant.health is None else f"{combatant.health} / {combatant.max_health}{DOT}{state}"


def describe_public(lang: Language, entry: PublicEntry) -> Wording:
    details = []
    if entry.kind != "exchange":
        headline = simple_headline(lang, entry.kind, entry.who[0].name, entry.condition)
        if entry.kind in ("healing", "carried"):
            details.append(public_health(lang, entry.who[0]))
    else:
        assert entry.outcome is not None
        hurt = [any(wound.target == each for wound in entry.wounds) for each in entry.who]
        headline = exchanges.headline(lang, [each.name for each in entry.who], entry.outcome, entry.category, hurt)
        names = [*(each.name for each in entry.who), lang.tr("The GM")]
        rolls = (
            lang.tr("{name} rolls {roll}", name=name, roll=roll) for name, roll in zip(names, entry.dice, strict=False)
        )
        details.append(DOT.join(rolls))
    for wound in entry.wounds:
        severity = lang.tr(terms.WOUNDS[wound.severity]) + ("" if wound.damage is None else f" ({wound.damage})")
        details.append(lang.labelled(wound.target.name, severity + DOT + public_health(lang, wound.target)))
    return Wording(entry.category, headline, tuple(details))
