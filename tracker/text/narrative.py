"""The log as a story: the GM's, with every figure of health, and the players', from public types only."""

from collections.abc import Iterator, Mapping

from tracker.encounter.actions.conditions import ConditionEvent, ConditionGiven
from tracker.encounter.actions.ending import Ended
from tracker.encounter.actions.exchanges import Exchanged, category_of_all
from tracker.encounter.actions.health import Healed, Wounded, WoundsCarried
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import (
    LEANS,
    PublicCombatant,
    PublicEntry,
    is_parried,
    skill_used,
    weapons_used,
)
from tracker.encounter.state.exchange import overall_outcome
from tracker.text import entries, megas, scenes, terms
from tracker.text.entries import Wording
from tracker.text.language import Language, phrase
from tracker.text.public import describe_public, public_standing, rolls_text
from tracker.text.standings import health_sentence, state_sentence
from tracker.text.story import Actor, Scene, sentence, takes_wound, tell

_CONDITIONS = {
    "house:cover": (phrase("{name} takes cover"), phrase("{name} leaves cover")),
    "house:aiming": (phrase("{name} takes aim"), phrase("{name} stops aiming")),
    "house:surprised": (phrase("{name} is taken by surprise"), phrase("{name} gets over the surprise")),
    "house:prone": (phrase("{name} ends up on the ground"), phrase("{name} gets back up")),
    "house:stunned": (phrase("{name} reels, stunned"), phrase("{name} is no longer stunned")),
    "house:helped": (phrase("{name} gets some help"), phrase("{name} is no longer helped")),
}
_OTHER_CONDITION = (phrase("{name} is now “{condition}”"), phrase("{name} is no longer “{condition}”"))


def narrate(lang: Language, entry: Entry) -> Wording:
    """What only keeps the books, or is struck out, reads as it does in the log."""
    event = entry.event
    if entry.struck_out:
        return entries.describe(lang, entry)
    wounds = [_loss(lang, each.name, n, each.health, each.max_health) for each, n, _ in entry.wounds]
    if isinstance(event, Exchanged):
        told = filter(None, (*wounds, *_aftermath(lang, entry, event), *entries.expulsions(lang, entry)))
        headline, marks = tell(lang, _scene(entry, event)), entries.marks_of(lang, entry)
        return Wording(entry.category, headline, tuple(map(sentence, told)), marks, entry.note)
    wording = entries.describe(lang, entry)
    headline, details = wording.headline, list(wording.details)
    if isinstance(event, Wounded) and entry.wounds:
        headline, details = takes_wound(lang, _actors(entry)[0]), wounds + entries.expulsions(lang, entry)
    elif isinstance(event, Healed) or (isinstance(event, WoundsCarried) and not event.spent):
        details = [health_sentence(lang, each.name, each.health, each.max_health) for each in entry.after]
    elif isinstance(event, ConditionEvent):
        headline = _condition(lang, entry.after[0].name, event.name, isinstance(event, ConditionGiven))
        return wording._replace(headline=sentence(headline))
    elif isinstance(event, Ended):
        headline = scenes.ending_sentence(lang, event.outcome)
    else:
        return wording._replace(headline=sentence(headline))
    return wording._replace(headline=sentence(headline), details=tuple(map(sentence, filter(None, details))))


def narrate_public(lang: Language, entry: PublicEntry, dice: bool) -> Wording:
    who, details = entry.who, []
    if entry.kind == "exchange":
        headline = tell(lang, _public_scene(entry))
        details += [rolls_text(lang, entry)] if dice and entry.dice else []
    elif entry.kind == "wound":
        headline = ". ".join(takes_wound(lang, each) for each in _public_actors(entry))
    elif entry.kind in ("condition", "condition_end"):
        headline = _condition(lang, who[0].name, entry.condition, entry.kind == "condition")
    elif entry.ending is not None:
        headline = scenes.ending_sentence(lang, entry.ending)
    elif entry.gauge is not None:
        gauge, level = terms.gauge_name(lang, entry.gauge.key), megas.level_figures(entry.gauge)
        headline = lang.tr("{name}’s “{gauge}” gauge is now at {level}", name=who[0].name, gauge=gauge, level=level)
    else:
        headline = describe_public(lang, entry).headline
    changed: dict[PublicCombatant, int | None] = {wound.target: wound.damage for wound in entry.wounds}
    if entry.kind == "carried" or (entry.category == "healing" and entry.kind != "rest"):
        changed.setdefault(who[-1], None)
    details += _public_health(lang, changed)
    if (test := entry.extended) is not None:
        details.append(_standing(lang, public_standing(lang, test), abs(test.lean) == LEANS))
    details += [_drain(lang, *loss) for loss in entry.losses]
    details += [megas.expulsion_text(lang, name) for name in entry.expelled]
    return Wording(entry.category, sentence(headline), tuple(map(sentence, filter(None, details))), note=entry.note)


def _actors(entry: Entry, weapons: tuple[str, ...] = ()) -> list[Actor]:
    wounds, fallen = {each.id: severity for each, _, severity in entry.wounds}, {each.id for each in entry.fallen}
    those = entry.before if entry.category == "transfer" else entry.named
    armed = dict(enumerate(weapons))
    return [
        Actor(each.name, armed.get(side, ""), wounds.get(each.id, ""), each.id in fallen)
        for side, each in enumerate(those)
    ]


def _public_actors(entry: PublicEntry) -> list[Actor]:
    wounds, armed = {wound.target.id: wound.severity for wound in entry.wounds}, dict(enumerate(entry.weapons))
    return [
        Actor(
            each.own_name if entry.category == "transfer" else each.name,
            armed.get(side, ""),
            wounds.get(each.id, ""),
            each.id in wounds and each.state == "out",
        )
        for side, each in enumerate(entry.who)
    ]


def _scene(entry: Entry, event: Exchanged) -> Scene:
    first, intent = event.exchange, event.exchange.intent
    return Scene(
        _actors(entry, weapons_used(first)),
        entry.round,
        intent.purpose,
        overall_outcome([each.outcome for each in event.exchanges]),
        category_of_all(event.exchanges),
        intent.label,
        skill_used(first),
        intent.area,
        intent.turned,
        is_parried(first),
        intent.transfer is not None,
    )


def _public_scene(entry: PublicEntry) -> Scene:
    assert entry.outcome is not None
    return Scene(
        _public_actors(entry),
        entry.round,
        entry.purpose,
        entry.outcome,
        entry.category,
        entry.label,
        entry.skill,
        entry.area,
        entry.turned,
        entry.parried,
        entry.transferring,
    )


def _aftermath(lang: Language, entry: Entry, event: Exchanged) -> Iterator[str]:
    first, names = event.exchange, {each.id: each.name for each in entry.named}
    for exchange in event.exchanges if first.intent.gauge else ():
        for blow, loser in (exchange.participants, exchange.participants[::-1]):
            if blow.drained and loser.id is not None:
                yield _drain(lang, names[loser.id], first.intent.gauge, blow.drained)
    if (test := entry.extended) is not None:
        yield _standing(lang, scenes.standing_text(lang, [*names.values()], test.lead, test.goal), test.decided)
    elif first.intent.purpose == "healing" and first.granted:
        yield health_sentence(lang, entry.after[-1].name, entry.after[-1].health, entry.after[-1].max_health)
    elif entry.category == "transfer":
        yield from entries.aftermath(lang, entry)


def _condition(lang: Language, name: str, condition: str, given: bool) -> str:
    return lang.tr(_CONDITIONS.get(condition, _OTHER_CONDITION)[not given], name=name, condition=condition)


def _standing(lang: Language, standing: str, decided: bool) -> str:
    return lang.labelled(lang.tr("The test is over") if decided else lang.tr("The test goes on"), standing)


def _drain(lang: Language, name: str, gauge: str, points: int) -> str:
    gauge = terms.gauge_name(lang, gauge)
    return lang.trn(
        "{name} loses {n} point ({gauge})", "{name} loses {n} points ({gauge})", points, name=name, gauge=gauge
    )


def _loss(lang: Language, name: str, damage: int, health: int, most: int) -> str:
    if not health:
        return lang.tr("{name} loses the last of their health (damage: {damage})", name=name, damage=damage)
    return lang.tr(
        "{name} loses {damage} health, and has {health} left out of {most}",
        name=name,
        damage=damage,
        health=health,
        most=most,
    )


def _public_health(lang: Language, changed: Mapping[PublicCombatant, int | None]) -> Iterator[str]:
    """Each with the damage taken, if any. Of anyone but a player character, only that they are in a bad way."""
    for who, damage in changed.items():
        if who.health is not None and who.max_health is not None:
            figures = who.health, who.max_health
            yield (
                health_sentence(lang, who.name, *figures) if damage is None else _loss(lang, who.name, damage, *figures)
            )
    others = [who for who in changed if who.health is None]
    for state in ("badly_hurt", "near_collapse"):
        if names := [who.name for who in others if who.state == state]:
            yield state_sentence(lang, state, names)
