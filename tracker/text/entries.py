"""A log entry in words: the window and every export show exactly these."""

from typing import NamedTuple, assert_never

from tracker.encounter.actions.conditions import ConditionEnded, ConditionGiven
from tracker.encounter.actions.health import Healed, Rested, Wounded, WoundsCarried
from tracker.encounter.actions.kinds import Category
from tracker.encounter.actions.play import Exchanged, Passed, RoundStarted
from tracker.encounter.actions.roster import Arrived, Left, Retagged, SheetEdited, VisibilityChanged
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import SimpleKind
from tracker.encounter.state.combatant import Combatant, Condition
from tracker.text import exchanges
from tracker.text.language import DOT, Language, dotted, isolated, signed
from tracker.text.terms import WOUNDS


class Wording(NamedTuple):
    category: Category
    headline: str
    details: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    """That it was corrected or struck out, or that a correction has made it doubtful."""
    note: str = ""
    struck_out: bool = False


def describe(lang: Language, entry: Entry) -> Wording:
    headline, details = _sentence(lang, entry)
    marks = [lang.tr("{name} would already have been out", name=each.name) for each in entry.already_out]
    if entry.original is not None and not entry.struck_out:
        marks.insert(0, _correction(lang, entry))
    details = [] if entry.struck_out else list(filter(None, details))
    if entry.struck_out:
        marks.append(lang.tr("Struck out: it does not count"))
    return Wording(entry.category, headline, tuple(details), tuple(marks), entry.note, entry.struck_out)


def _correction(lang: Language, entry: Entry) -> str:
    assert entry.original is not None and entry.exchange is not None
    changes = []
    for was, now in zip(entry.original.participants, entry.exchange.participants, strict=True):
        if was.roll != now.roll:
            totals = ["–" if participant.roll is None else participant.roll.total for participant in (was, now)]
            changes.append(lang.tr("dice {was} → {now}", was=totals[0], now=totals[1]))
        if was.stance.modifier != now.stance.modifier:
            modifiers = [signed(participant.stance.modifier) for participant in (was, now)]
            changes.append(lang.tr("modifier {was} → {now}", was=modifiers[0], now=modifiers[1]))
        if now.overrule is not None:
            changes.append(lang.tr("damage {was} → {now}", was=now.damage or 0, now=now.overrule))
    return lang.labelled(lang.tr("Corrected"), ", ".join(changes)) if changes else lang.tr("Corrected")


def health_text(lang: Language, combatant: Combatant) -> str:
    return lang.tr("{health} / {most} health", health=combatant.health, most=combatant.max_health)


def condition_text(lang: Language, condition: Condition, round_number: int) -> str:
    """`Stunned −2 (1 round)`."""
    name = isolated(condition.name)
    text = f"{name} {signed(condition.modifier)}" if condition.modifier else name
    rounds = condition.rounds_left(round_number)
    return text if rounds is None else f"{text} ({lang.trn('{n} round', '{n} rounds', rounds)})"


def simple_headline(lang: Language, kind: SimpleKind, name: str, condition: str = "") -> str:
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
        case "pass":
            return lang.tr("{name} lets the turn pass", name=name)
        case _:
            assert_never(kind)


def _sentence(lang: Language, entry: Entry) -> tuple[str, list[str]]:
    """The headline, and the lines under it."""
    event = entry.event
    if isinstance(event, RoundStarted):
        return lang.tr("Round {number}", number=event.number), []
    if isinstance(event, Rested):
        healed = (lang.labelled(each.name, health_text(lang, each)) for each in entry.after)
        return simple_headline(lang, "rest", ""), [DOT.join(healed)]
    was, now = entry.before[0], entry.after[0]
    formerly = lang.tr("formerly {name}", name=was.name) if was.name != now.name else ""
    match event:
        case Exchanged():
            exchange = event.exchange
            return exchanges.exchange_headline(lang, exchange, entry.after), exchanges.brief(
                lang, exchange, entry.after
            )
        case Passed():
            return simple_headline(lang, "pass", now.name), []
        case Arrived():
            hidden = lang.tr("hidden") if now.hidden else ""
            return simple_headline(lang, "arrival", now.name), [dotted(now.sheet.side, health_text(lang, now), hidden)]
        case Left():
            return simple_headline(lang, "departure", now.name), []
        case SheetEdited():
            health = health_text(lang, now) if was.max_health != now.max_health else ""
            return lang.tr("{name}: sheet edited", name=now.name), [dotted(formerly, health)]
        case Retagged():
            return lang.tr("{name} is now called {new}", name=was.name, new=now.name), []
        case VisibilityChanged():
            if event.hidden:
                return lang.tr("{name} is hidden from the players", name=now.name), [formerly]
            return lang.tr("{name} appears", name=now.name), [formerly]
        case Wounded():
            wound = exchanges.wound_text(lang, event.severity, event.amount, now)
            return simple_headline(lang, "wound", now.name), [wound]
        case Healed():
            regained = lang.tr("regains {amount}", amount=now.health - was.health)
            return simple_headline(lang, "healing", now.name), [dotted(regained, health_text(lang, now))]
        case WoundsCarried():
            return simple_headline(lang, "carried", now.name), [health_text(lang, now)]
        case ConditionGiven():
            condition, rounds = event.condition, event.condition.rounds_left(entry.round)
            score = lang.tr("score {score}", score=signed(condition.modifier)) if condition.modifier else ""
            lasting = "" if rounds is None else lang.trn("for {n} round", "for {n} rounds", rounds)
            return simple_headline(lang, "condition", now.name, condition.name), [dotted(score, lasting)]
        case ConditionEnded():
            why = lang.tr("it has run out") if event.expired else ""
            return simple_headline(lang, "condition_end", now.name, event.name), [why]
        case _:
            assert_never(event)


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
                for _, damage, severity in (wound for wound in entry.wounds if wound[0] is each):
                    wound = lang.tr(WOUNDS[severity])
                    told.append(
                        lang.tr("{wound} ({damage}) in round {round}", wound=wound, damage=damage, round=entry.round)
                    )
    return ", ".join(told)
