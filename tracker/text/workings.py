"""The GM's figures under a headline. They are read from the event itself, and are never for the players."""

from typing import assert_never

from tracker.characters.gauges import level
from tracker.encounter.actions.conditions import ConditionActed, ConditionEnded, ConditionGiven, Effect
from tracker.encounter.actions.ending import Ended, TakenUp, Withdrew
from tracker.encounter.actions.exchanges import Exchanged, TestDropped
from tracker.encounter.actions.gauges import GaugeChanged, Reloaded
from tracker.encounter.actions.health import Healed, Rested, Wounded, WoundsCarried
from tracker.encounter.actions.party import DiceRolled
from tracker.encounter.actions.roster import Arrived, Left, Retagged, SheetEdited, VisibilityChanged
from tracker.encounter.actions.rounds import Passed, RoundStarted, Waited
from tracker.encounter.actions.sides import SideChanged
from tracker.encounter.actions.transfert import HostEntered, HostLeft, SecrecyChanged
from tracker.encounter.log.entry import Entry
from tracker.encounter.state.combatant import Combatant, Condition
from tracker.encounter.state.exchange import Exchange
from tracker.encounter.state.intent import Transfer
from tracker.rules.house import wound_name
from tracker.text import exchanges
from tracker.text.conditions import duration_text, effects_text
from tracker.text.gauges import level_figures, level_text, points_text
from tracker.text.language import DOT, Language, dotted, phrase, signed
from tracker.text.purposes import standing_text
from tracker.text.standings import health_sentence


def health_text(lang: Language, combatant: Combatant) -> str:
    return lang.tr("{health} / {most} health", health=combatant.health, most=combatant.max_health)


def workings(lang: Language, entry: Entry) -> list[str]:
    """Some may be empty."""
    event, after = entry.event, entry.after
    match event:
        case Exchanged() if entry.rolls:
            return _party(lang, entry, event.exchange)
        case Exchanged():
            pairs = exchanges.opposed(event.exchanges, entry.named)
            return [line for pair in pairs for line in exchanges.brief(lang, *pair)] + aftermath(lang, entry)
        case ConditionActed():
            return [_effect(lang, event, *each) for each in zip(event.effects, entry.before, entry.named, strict=True)]
        case DiceRolled():
            faces = " + ".join(map(str, event.roll.faces))
            return [dotted(faces, lang.tr("virtual dice") if event.roll.rolled else "")]
        case Reloaded():
            return [dotted(event.stance.weapon, _left(lang, after[0], event.gauge))]
        case SideChanged():
            return [lang.tr("formerly {name}", name=entry.before[0].sheet.side)] if entry.before[0].sheet.side else []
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
            return [_condition_terms(lang, event.condition, entry)]
        case ConditionEnded():
            return [lang.tr("it has run out")] if event.expired else []
        case HostEntered():
            return [] if event.carried else [_transfer_terms(lang, entry, event.transfer)]
        case (
            RoundStarted()
            | Passed()
            | Waited()
            | Withdrew()
            | Left()
            | Retagged()
            | SecrecyChanged()
            | Ended()
            | TakenUp()
        ):
            return []
        case _:
            assert_never(event)


def _party(lang: Language, line: Entry, first: Exchange) -> list[str]:
    against = exchanges.participant_names(lang, first, line.after)[1] if first.reactive.id is None else ""
    lines = [dotted(against, lang.tr("kept from the players") if first.intent.secret else "")]
    for each in line.rolls:
        assert each.exchange is not None
        text = lang.tr("struck out") if each.struck_out else exchanges.party_roll(lang, each.exchange, each.named)
        lines.append(lang.labelled(each.named[0].name, text))
    return lines + next((_outcome(lang, each) for each in reversed(line.rolls) if each.extended), [])


def aftermath(lang: Language, entry: Entry) -> list[str]:
    """Where an exchange leaves its ammunition, then its patient, its extended test or its Transfert."""
    sides = entry.exchange.participants if entry.exchange else ()
    shots = zip(sides, entry.before, entry.named, strict=False)
    fired = (
        (now, side.spends)
        for side, was, now in shots
        if side.spends and now.spent.get(side.spends) != was.spent.get(side.spends)
    )
    return [*(lang.labelled(each.name, _left(lang, each, gauge)) for each, gauge in fired), *_outcome(lang, entry)]


def _left(lang: Language, combatant: Combatant, gauge: str) -> str:
    own = (each for each in combatant.sheet.gauges if each.name == gauge)
    return next((level_text(lang, level(gauge, each.maximum, combatant.spent)) for each in own), "")


def _effect(lang: Language, event: ConditionActed, effect: Effect, was: Combatant, now: Combatant) -> str:
    if effect.gauge:
        return lang.labelled(now.name, points_text(lang, effect.gauge, effect.change))
    if effect.change > 0:
        return _regained(lang, was, now)
    severity = wound_name(event.wound_steps, -effect.change)
    return lang.labelled(now.name, exchanges.wound_text(lang, severity, -effect.change, now))


def _outcome(lang: Language, entry: Entry) -> list[str]:
    played = entry.exchange
    if played is not None and played.intent.transfer is not None and played.outcome == "active":
        return [_transfer_terms(lang, entry, played.intent.transfer)]
    if (test := entry.extended) is not None:
        names = [each.name for each in entry.after]
        standing = standing_text(
            lang, [lang.tr("the party"), *names[1:]] if entry.party else names, test.lead, test.goal
        )
        return [lang.labelled(lang.tr("Extended test"), standing)]
    if played is not None and played.intent.purpose == "healing" and played.granted:
        return [_regained(lang, entry.before[-1], entry.after[-1])]
    return []


def _condition_terms(lang: Language, condition: Condition, entry: Entry) -> str:
    kind = condition.remaining(entry.round)
    score = lang.tr("score {score}", score=signed(kind.modifier)) if kind.modifier else ""
    someone_else = condition.turn_of not in (None, entry.after[0].id)
    lasting = lang.tr("until the end of someone else’s next turn") if someone_else else duration_text(lang, kind)
    origin = lang.tr("from an earlier encounter") if condition.carried else ""
    return dotted(
        score, *effects_text(lang, kind), lasting, origin, lang.tr("kept from the players") if kind.secret else ""
    )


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
