"""A log entry in words: the window and every export show exactly these."""

from typing import NamedTuple

from tracker.encounter import events as ev
from tracker.encounter.combatant import Combatant, Condition
from tracker.encounter.entry import Entry, Look
from tracker.text import exchanges
from tracker.text.exchanges import DOT
from tracker.text.language import Language, signed
from tracker.text.terms import WOUNDS


class Wording(NamedTuple):
    look: Look
    headline: str
    details: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    """That it was corrected or struck out, or that a correction has made it doubtful."""
    note: str = ""
    struck: bool = False


def describe(lang: Language, entry: Entry) -> Wording:
    marks = []
    if exchange := entry.exchange:
        headline = exchanges.exchange_headline(lang, exchange, entry.after)
        details = [] if entry.struck else exchanges.brief(lang, exchange, entry.after)
        if entry.original is not None and not entry.struck:
            marks.append(_correction(lang, entry))
        marks += [lang.tr("{name} would already have been out", name=each.name) for each in entry.already_out]
    else:
        headline, detail = _event(lang, entry)
        details = [detail] if detail and not entry.struck else []
    if entry.struck:
        marks.append(lang.tr("Struck out: it does not count"))
    return Wording(entry.look, headline, tuple(details), tuple(marks), entry.note, entry.struck)


def _correction(lang: Language, entry: Entry) -> str:
    assert entry.original is not None and entry.exchange is not None
    changes = []
    for was, now in zip(entry.original.parties, entry.exchange.parties, strict=True):
        if was.roll != now.roll:
            totals = ["–" if party.roll is None else party.roll.total for party in (was, now)]
            changes.append(lang.tr("dice {was} → {now}", was=totals[0], now=totals[1]))
        if was.stance.modifier != now.stance.modifier:
            modifiers = [signed(party.stance.modifier) for party in (was, now)]
            changes.append(lang.tr("modifier {was} → {now}", was=modifiers[0], now=modifiers[1]))
        if now.overrule is not None:
            changes.append(lang.tr("damage {was} → {now}", was=now.damage or 0, now=now.overrule))
    return lang.labelled(lang.tr("Corrected"), ", ".join(changes)) if changes else lang.tr("Corrected")


def health_text(lang: Language, combatant: Combatant) -> str:
    return lang.tr("{health} / {most} health", health=combatant.health, most=combatant.max_health)


def condition_text(lang: Language, condition: Condition, round_number: int) -> str:
    """`Stunned −2 (1 round)`."""
    text = f"{condition.name} {signed(condition.modifier)}" if condition.modifier else condition.name
    rounds = condition.rounds_left(round_number)
    return text if rounds is None else f"{text} ({lang.trn('{n} round', '{n} rounds', rounds)})"


def simple_headline(lang: Language, kind: str, name: str, condition: str = "") -> str:
    """For the kinds of entry that the GM and the players read alike."""
    match kind:
        case "wound":
            return lang.tr("{name} takes a wound", name=name)
        case "healing":
            return lang.tr("{name} is healed", name=name)
        case "rest":
            return lang.tr("The player characters rest")
        case "carried":
            return lang.tr("{name} comes in from another encounter", name=name)
        case "condition":
            return lang.labelled(name, condition)
        case "condition_end":
            return lang.tr("{name}: end of {condition}", name=name, condition=condition)
        case "arrival":
            return lang.tr("{name} joins the fight", name=name)
        case "departure":
            return lang.tr("{name} leaves the fight", name=name)
    return lang.tr("{name} lets the turn pass", name=name)


def _event(lang: Language, entry: Entry) -> tuple[str, str]:
    event = entry.event
    if isinstance(event, ev.RoundStarted):
        return lang.tr("Round {number}", number=event.number), ""
    if isinstance(event, ev.Rested):
        healed = (lang.labelled(each.name, health_text(lang, each)) for each in entry.after)
        return simple_headline(lang, "rest", ""), DOT.join(healed)
    (was,), (now,) = entry.before, entry.after
    detail = condition = ""
    match event:
        case ev.SheetEdited():
            changes = [lang.tr("formerly {name}", name=was.name)] if was.name != now.name else []
            changes += [health_text(lang, now)] if was.max_health != now.max_health else []
            return lang.tr("{name}: sheet edited", name=now.name), DOT.join(changes)
        case ev.Retagged():
            return lang.tr("{name} is now called {new}", name=was.name, new=now.name), ""
        case ev.VisibilityChanged():
            renamed = lang.tr("formerly {name}", name=was.name) if was.name != now.name else ""
            if event.hidden:
                return lang.tr("{name} is hidden from the players", name=now.name), renamed
            return lang.tr("{name} appears", name=now.name), renamed
        case ev.Wounded():
            detail = exchanges.wound_text(lang, event.severity, event.amount, now)
        case ev.Healed():
            detail = lang.tr("regains {amount}", amount=now.health - was.health) + DOT + health_text(lang, now)
        case ev.WoundsCarried():
            detail = health_text(lang, now)
        case ev.Arrived():
            facts = (now.sheet.side, health_text(lang, now), lang.tr("hidden") if now.hidden else "")
            detail = DOT.join(filter(None, facts))
        case ev.ConditionGiven():
            condition, rounds = event.condition.name, event.condition.rounds_left(entry.round)
            modifier = event.condition.modifier
            parts = [lang.tr("score {score}", score=signed(modifier))] if modifier else []
            parts += [] if rounds is None else [lang.trn("for {n} round", "for {n} rounds", rounds)]
            detail = DOT.join(parts)
        case ev.ConditionEnded():
            condition, detail = event.name, lang.tr("it has run out") if event.expired else ""
    return simple_headline(lang, entry.kind, now.name, condition), detail


def outcome_text(lang: Language, survivors: list[tuple[str, str]] | None) -> str:
    """`survivors` are (name, side), or None while more than one side stands."""
    if survivors is None:
        return lang.tr("The fight is not over.")
    if not survivors:
        return lang.tr("Nobody is left standing.")
    side = survivors[0][1] or lang.listing(name for name, _ in survivors)
    return lang.tr("One side is left standing: {side}.", side=side)


def recent_wounds(lang: Language, entries: list[Entry], combatant: Combatant) -> str:
    """The last three, latest first, within the last 200 entries and since they were last unhurt."""
    told: list[str] = []
    for entry in reversed(entries[-200:] if combatant.wounds else []):
        for each in entry.after:
            if each.id == combatant.id:
                if not each.wounds or len(told) == 3:
                    return ", ".join(told)
                for damage in (damage for target, damage in entry.wounds if target is each):
                    wound = lang.tr(WOUNDS[entry.severity(damage)])
                    told.append(
                        lang.tr("{wound} ({damage}) in round {round}", wound=wound, damage=damage, round=entry.round)
                    )
    return ", ".join(told)
