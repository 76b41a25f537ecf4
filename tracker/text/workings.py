"""The GM's figures under a headline. They are read from the event itself, and are never for the players."""

from typing import assert_never

from tracker.characters.gauges import level
from tracker.encounter.actions.conditions import ConditionEnded, ConditionGiven
from tracker.encounter.actions.ending import Ended, TakenUp, Withdrew
from tracker.encounter.actions.exchanges import Exchanged, TestDropped
from tracker.encounter.actions.gauges import GaugeChanged
from tracker.encounter.actions.health import Healed, Rested, Wounded, WoundsCarried
from tracker.encounter.actions.roster import Arrived, Left, Retagged, SheetEdited, VisibilityChanged
from tracker.encounter.actions.rounds import Passed, RoundStarted
from tracker.encounter.actions.transfert import HostEntered, HostLeft, SecrecyChanged
from tracker.encounter.log.entry import Entry
from tracker.encounter.state.combatant import Combatant, Condition
from tracker.encounter.state.intent import Transfer
from tracker.text import exchanges, terms
from tracker.text.gauges import level_figures, points_text
from tracker.text.language import DOT, Language, dotted, phrase, signed
from tracker.text.purposes import standing_text
from tracker.text.standings import health_sentence


def health_text(lang: Language, combatant: Combatant) -> str:
    return lang.tr("{health} / {most} health", health=combatant.health, most=combatant.max_health)


def workings(lang: Language, entry: Entry) -> list[str]:
    """Some may be empty."""
    event, after = entry.event, entry.after
    match event:
        case Exchanged():
            pairs = exchanges.opposed(event.exchanges, entry.named)
            return [line for pair in pairs for line in exchanges.brief(lang, *pair)] + aftermath(lang, entry)
        case TestDropped():
            return aftermath(lang, entry)
        case Wounded():
            wounds = (exchanges.wound_text(lang, severity, damage, who) for who, damage, severity in entry.wounds)
            return [exchanges.shield_text(lang, event.diverted, after[0]), *wounds]
        case Healed():
            return [_regained(lang, entry.before[0], after[0])]
        case Rested() | HostLeft():
            return [DOT.join(lang.labelled(each.name, health_text(lang, each)) for each in after)]
        case WoundsCarried():
            spent = (points_text(lang, key, -points) for key, points in after[0].spent.items())
            return [dotted(health_text(lang, after[0]), *spent)]
        case GaugeChanged():
            was, now = (level(event.gauge, event.capacity, each.spent) for each in (*entry.before, *after))
            return [lang.tr("now {level}", level=level_figures(now))] if was.value or now.maximum else []
        case Arrived():
            hidden = lang.tr("hidden") if after[0].hidden else ""
            return [dotted(after[0].sheet.side, health_text(lang, after[0]), hidden)]
        case SheetEdited() | VisibilityChanged():
            was_, now_ = entry.before[0], after[0]
            formerly = lang.tr("formerly {name}", name=was_.own_name) if was_.own_name != now_.own_name else ""
            return [dotted(formerly, health_text(lang, now_) if was_.max_health != now_.max_health else "")]
        case ConditionGiven():
            return [_condition_terms(lang, event.condition, entry.round)]
        case ConditionEnded():
            return [lang.tr("it has run out")] if event.expired else []
        case HostEntered():
            return [] if event.carried else [_transfer_terms(lang, entry, event.transfer)]
        case RoundStarted() | Passed() | Withdrew() | Left() | Retagged() | SecrecyChanged() | Ended() | TakenUp():
            return []
        case _:
            assert_never(event)


def aftermath(lang: Language, entry: Entry) -> list[str]:
    """Where an exchange leaves its patient, its extended test or its Transfert."""
    played = entry.exchange
    if played is not None and played.intent.transfer is not None and played.outcome == "active":
        return [_transfer_terms(lang, entry, played.intent.transfer)]
    if (test := entry.extended) is not None:
        standing = standing_text(lang, [each.name for each in entry.after], test.lead, test.goal)
        return [lang.labelled(lang.tr("Extended test"), standing)]
    if played is not None and played.intent.purpose == "healing" and played.granted:
        return [_regained(lang, entry.before[-1], entry.after[-1])]
    return []


def _condition_terms(lang: Language, condition: Condition, round_number: int) -> str:
    rounds = condition.rounds_left(round_number)
    score = lang.tr("score {score}", score=signed(condition.modifier)) if condition.modifier else ""
    lasting = "" if rounds is None else lang.trn("for {n} round", "for {n} rounds", rounds)
    scope = "" if condition.scope == "always" else lang.tr(terms.SCOPES[condition.scope])
    return dotted(score, scope, lang.tr("next exchange") if condition.once else lasting)


def _transfer_terms(lang: Language, entry: Entry, transfer: Transfer) -> str:
    if entry.after[0].host != entry.after[1].id or entry.before[0].host is not None:
        return lang.tr("Since a correction, this Transfert cannot have happened")
    cost = points_text(lang, "will", -transfer.cost) if transfer.cost else ""
    return dotted(cost, lang.tr("kept from the players") if transfer.secret else "")


def _regained(lang: Language, was: Combatant, now: Combatant) -> str:
    if now.health <= was.health:
        return health_sentence(lang, now.name, now.health, now.max_health)
    text = phrase("{name} regains {amount} health, and has {health} out of {most}")
    return lang.tr(text, name=now.name, amount=now.health - was.health, health=now.health, most=now.max_health)
