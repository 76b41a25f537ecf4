"""What players read. It is given public types only, so it has no secret to let slip."""

from tracker.encounter.log.public import LEANS, PublicCombatant, PublicEntry, PublicTest
from tracker.text import exchanges, megas, scenes, terms
from tracker.text.entries import Wording, carried_headline, simple_headline
from tracker.text.language import DOT, Language


def public_state(lang: Language, combatant: PublicCombatant) -> str:
    state = lang.tr(terms.HEALTH_STATES[combatant.state])
    if combatant.in_host:
        return f"{state}, {megas.away_text(lang)}"
    return (
        f"{state}, {lang.tr(terms.WITHDRAWALS[combatant.status])}" if combatant.status in terms.WITHDRAWALS else state
    )


def public_conditions(lang: Language, combatant: PublicCombatant) -> list[str]:
    return [terms.condition_name(lang, name) for name in combatant.conditions]


def public_gauges(lang: Language, combatant: PublicCombatant) -> list[str]:
    return [megas.level_text(lang, each) for each in combatant.gauges]


def public_standing(lang: Language, test: PublicTest) -> str:
    return scenes.standing_text(lang, [each.name for each in test.sides], test.lean, LEANS, figures=False)


def public_health(lang: Language, combatant: PublicCombatant) -> str:
    state = public_state(lang, combatant)
    return state if combatant.health is None else f"{combatant.health} / {combatant.max_health}{DOT}{state}"


def rolls_text(lang: Language, entry: PublicEntry) -> str:
    names = [each.name for each in entry.who[: 1 + bool(entry.outcomes)]]
    rollers = zip([*names, lang.tr("The GM")], entry.dice, strict=False)
    return DOT.join(lang.tr("{name} rolls {roll}", name=name, roll=roll) for name, roll in rollers)


def describe_public(lang: Language, entry: PublicEntry) -> Wording:
    names, details = [each.name for each in entry.who], []
    if entry.kind == "end":
        assert entry.ending is not None
        headline = scenes.ending_text(lang, entry.ending)
    elif entry.kind == "gauge":
        assert entry.gauge is not None
        headline = lang.labelled(names[0], megas.level_text(lang, entry.gauge))
    elif entry.kind == "exchange":
        skill = entry.skill if entry.purpose == "test" else ""
        headline = scenes.about(lang, _exchange_headline(lang, entry), entry.label, skill)
        details += [rolls_text(lang, entry)] if entry.dice else []
        if entry.extended is not None:
            details.append(lang.labelled(lang.tr("Extended test"), public_standing(lang, entry.extended)))
        if entry.category == "healing":
            details.append(lang.labelled(names[-1], public_health(lang, entry.who[-1])))
    elif entry.kind == "carried":
        headline = carried_headline(lang, names[0], entry.recovered)
        details.append(public_health(lang, entry.who[0]))
    elif entry.kind == "wound" and entry.category == "knockout":
        headline = scenes.fall_headline(lang, [each.name for each in entry.who if each.state == "out"])
    elif entry.kind == "wound" and len(names) > 1:
        headline = lang.tr("{names} are wounded", names=lang.listing(names))
    else:
        headline = simple_headline(lang, entry.kind, names, entry.condition)
        if entry.kind == "healing":
            details.append(public_health(lang, entry.who[0]))
    for wound in entry.wounds:
        severity = lang.tr(terms.WOUNDS[wound.severity]) + ("" if wound.damage is None else f" ({wound.damage})")
        details.append(lang.labelled(wound.target.name, severity + DOT + public_health(lang, wound.target)))
    details += [lang.labelled(name, megas.points_text(lang, gauge, -points)) for name, gauge, points in entry.losses]
    details += [megas.expulsion_text(lang, name) for name in entry.expelled]
    return Wording(entry.category, headline, tuple(details), note=entry.note)


def _exchange_headline(lang: Language, entry: PublicEntry) -> str:
    assert entry.outcome is not None
    names = [each.name for each in entry.who]
    wounded = {wound.target.id for wound in entry.wounds}
    hurt = [each.id in wounded for each in entry.who]
    fallen = [each.id in wounded and each.state == "out" for each in entry.who]
    if entry.category == "transfer":
        return megas.transfer_headline(lang, [each.own_name for each in entry.who], entering=True)
    if entry.area:
        return scenes.area_headline(lang, names, hurt, fallen)
    if entry.purpose in ("healing", "help"):
        return scenes.aid_headline(lang, entry.purpose, names, entry.outcome == "active")
    return exchanges.headline(lang, names, entry.outcome, entry.category, hurt, fallen, bool(entry.skill))
