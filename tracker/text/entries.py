"""A log entry in words: the window and every export show exactly these."""

from typing import NamedTuple, assert_never

from tracker.characters.gauges import level
from tracker.encounter.actions.conditions import ConditionEnded, ConditionGiven
from tracker.encounter.actions.ending import Ended, TakenUp, Withdrew
from tracker.encounter.actions.exchanges import Exchanged, TestDropped
from tracker.encounter.actions.gauges import GaugeChanged
from tracker.encounter.actions.health import Healed, Rested, Wounded, WoundsCarried
from tracker.encounter.actions.kinds import Category
from tracker.encounter.actions.roster import Arrived, Left, Retagged, SheetEdited, VisibilityChanged
from tracker.encounter.actions.rounds import Passed, RoundStarted
from tracker.encounter.actions.transfert import HostEntered, HostLeft, SecrecyChanged, TransferEvent
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.public import SimpleKind
from tracker.encounter.state.combatant import Combatant, Condition
from tracker.encounter.state.fight import Ending
from tracker.encounter.state.hosts import Transfer
from tracker.rules.house import ConditionKind
from tracker.text import exchanges, megas, scenes, terms
from tracker.text.language import DOT, Language, dotted, isolated, signed
from tracker.text.standings import health_sentence
from tracker.text.terms import WOUNDS


class Wording(NamedTuple):
    category: Category
    headline: str
    details: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    """That it was corrected or struck out, or that a correction has made it doubtful."""
    note: str = ""
    struck_out: bool = False


def note_text(lang: Language, entry: Entry, withheld: bool) -> str:
    """As the GM's log shows it. `withheld` is that players cannot see the entry."""
    if not entry.public_note:
        return entry.note
    label = lang.tr("Public note, but players cannot see this entry") if withheld else lang.tr("Public note")
    return lang.labelled(label, entry.note)


def describe(lang: Language, entry: Entry) -> Wording:
    headline, details = _sentence(lang, entry)
    details = [] if entry.struck_out else [*filter(None, details), *expulsions(lang, entry)]
    return Wording(entry.category, headline, tuple(details), marks_of(lang, entry), entry.note, entry.struck_out)


def marks_of(lang: Language, entry: Entry) -> tuple[str, ...]:
    marks = [lang.tr("{name} would already have been out", name=each.name) for each in entry.already_out]
    marks += [
        lang.tr("Since a correction, {name} would not have been in the same body", name=each.own_name)
        if each.host
        else lang.tr("Since a correction, the same mind would not have been in {name}", name=each.own_name)
        for each in entry.in_another_body
    ]
    if entry.other_scores:
        names = {each.id: each.name for each in entry.before}
        marks += [
            lang.tr("Since a correction, {name} would have had a score of {score}", name=names[who], score=score)
            for who, score in entry.other_scores
        ]
    if entry.original is not None and not entry.struck_out:
        marks.insert(0, _correction(lang, entry))
    if entry.struck_out:
        marks.append(lang.tr("Struck out: it does not count"))
    return tuple(marks)


def _correction(lang: Language, entry: Entry) -> str:
    assert entry.original is not None and isinstance(entry.event, Exchanged)
    first, last = entry.original.exchange, entry.event.exchange
    changes = []

    def note(what: str, was: object, now: object) -> None:
        if was != now:
            changes.append(lang.tr("{what} {was} → {now}", what=what, was=was or "–", now=now or "–"))

    note(lang.tr("purpose"), *(lang.tr(terms.PURPOSES[each.intent.purpose]) for each in (first, last)))
    note(lang.tr("label"), first.intent.label, last.intent.label)
    if entry.original.concerned() != entry.event.concerned():
        changes.append(lang.tr("another target"))
    pairs = [(first.active, last.active)]
    opposed = {each.reactive.id: each.reactive for each in entry.original.exchanges}
    pairs += [
        (opposed[each.reactive.id], each.reactive) for each in entry.event.exchanges if each.reactive.id in opposed
    ]
    for was, now in pairs:
        note(lang.tr("dice"), *(None if each.roll is None else each.roll.total for each in (was, now)))
        note(lang.tr("modifier"), *(signed(each.stance.modifier) for each in (was, now)))
        note(lang.tr("characteristic"), *(terms.trait_name(lang, each.stance.characteristic) for each in (was, now)))
        note(lang.tr("skill"), *(terms.skill_name(lang, each.stance.skill) for each in (was, now)))
        note(lang.tr("weapon"), was.stance.weapon, now.stance.weapon)
        if was.stance == now.stance and was.id is not None:
            note(lang.tr("score"), str(was.score), str(now.score))
        if was.id is None:
            note(lang.tr("difficulty"), str(was.base), str(now.base))
        for blow in [each.active for each in entry.event.exchanges] if now is last.active else [now]:
            if blow.overrule is not None:
                changes.append(lang.tr("damage {was} → {now}", was=blow.damage or 0, now=blow.overrule))
    note(lang.tr("benefit"), str(last.benefit), str(last.granted))
    return lang.labelled(lang.tr("Corrected"), ", ".join(changes)) if changes else lang.tr("Corrected")


def health_text(lang: Language, combatant: Combatant) -> str:
    return lang.tr("{health} / {most} health", health=combatant.health, most=combatant.max_health)


def condition_text(lang: Language, condition: Condition, round_number: int) -> str:
    """`Stunned −2 (1 round)`."""
    rounds = condition.rounds_left(round_number)
    return kind_text(lang, ConditionKind(condition.name, condition.modifier, condition.scope, rounds, condition.once))


def kind_text(lang: Language, kind: ConditionKind) -> str:
    name = isolated(terms.condition_name(lang, kind.name))
    limits_ = [lang.tr(terms.SCOPES[kind.scope])] if kind.scope != "always" else []
    limits_ += [lang.tr("next exchange")] if kind.once else []
    limits_ += [] if kind.rounds is None else [lang.trn("{n} round", "{n} rounds", kind.rounds)]
    text = f"{name} {signed(kind.modifier)}" if kind.modifier else name
    return f"{text} ({', '.join(limits_)})" if limits_ else text


def simple_headline(lang: Language, kind: SimpleKind, who: str | list[str], condition: str = "") -> str:
    """For the kinds of entry that the GM and the players read alike."""
    names = [who] if isinstance(who, str) else who
    name, condition = next(iter(names), ""), terms.condition_name(lang, condition)
    match kind:
        case "transfer" | "transfer_end":
            return megas.transfer_headline(lang, names, entering=kind == "transfer")
        case "wound":
            return lang.tr("{name} takes a wound", name=name)
        case "healing":
            return lang.tr("{name} is healed", name=name)
        case "rest":
            return lang.tr("The player characters rest")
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
        case "surrender":
            return lang.tr("{name} surrenders", name=name)
        case "flight":
            return lang.tr("{name} flees", name=name)
        case "return":
            return lang.tr("{name} is back in the fight", name=name)
        case "taken_up":
            return lang.tr("The encounter is taken up again")
        case "test_dropped":
            return lang.tr("{name}’s extended test is given up", name=name)
        case _:
            assert_never(kind)


def carried_headline(lang: Language, name: str, recovered: bool) -> str:
    if recovered:
        return lang.tr("{name} has got some strength back", name=name)
    return lang.tr("{name} still bears the marks of earlier ordeals", name=name)


def _sentence(lang: Language, entry: Entry) -> tuple[str, list[str]]:
    """The headline, and the lines under it."""
    event = entry.event
    if isinstance(event, RoundStarted):
        return lang.tr("Round {number}", number=event.number), []
    if isinstance(event, Rested):
        healed = (lang.labelled(each.name, health_text(lang, each)) for each in entry.after)
        return simple_headline(lang, "rest", ""), [DOT.join(healed)]
    if isinstance(event, Ended):
        return scenes.ending_text(lang, event.outcome), []
    if isinstance(event, TakenUp):
        return simple_headline(lang, "taken_up", ""), []
    was, now = entry.before[0], entry.named[0]
    formerly = lang.tr("formerly {name}", name=was.own_name) if was.own_name != now.own_name else ""
    match event:
        case HostEntered() | HostLeft() | SecrecyChanged():
            return _transfer(lang, entry, event)
        case GaugeChanged():
            first, last = (level(event.gauge, event.capacity, each.spent) for each in (was, now))
            points = megas.points_text(
                lang, event.gauge, event.points if entry.struck_out else last.value - first.value
            )
            return lang.labelled(now.name, points), [
                lang.tr("now {level}", level=megas.level_figures(last)) * (first.value != 0 or last.maximum != 0)
            ]
        case Exchanged():
            pairs = exchanges.opposed(event.exchanges, entry.named)
            details = [line for pair in pairs for line in exchanges.brief(lang, *pair)]
            return exchanges.exchange_headline(lang, event.exchanges, entry.before), details + aftermath(lang, entry)
        case TestDropped():
            return simple_headline(lang, "test_dropped", now.name), aftermath(lang, entry)
        case Withdrew():
            return simple_headline(lang, event.kind, now.name), []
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
            damage = event.amount - event.diverted
            wound = exchanges.wound_text(lang, event.severity, damage, now) if damage else ""
            headline = (
                scenes.fall_headline(lang, [now.name]) if entry.fallen else simple_headline(lang, "wound", now.name)
            )
            return headline, [exchanges.shield_text(lang, event.diverted, now), wound]
        case Healed():
            return simple_headline(lang, "healing", now.name), [_regained(lang, was, now)]
        case WoundsCarried():
            return carried_headline(lang, now.name, entry.recovered), [
                dotted(health_text(lang, now), *(megas.points_text(lang, key, -n) for key, n in now.spent.items()))
            ]
        case ConditionGiven():
            condition, rounds = event.condition, event.condition.rounds_left(entry.round)
            score = lang.tr("score {score}", score=signed(condition.modifier)) if condition.modifier else ""
            lasting = "" if rounds is None else lang.trn("for {n} round", "for {n} rounds", rounds)
            lasting = lang.tr("next exchange") if condition.once else lasting
            scope = "" if condition.scope == "always" else lang.tr(terms.SCOPES[condition.scope])
            return simple_headline(lang, "condition", now.name, condition.name), [dotted(score, scope, lasting)]
        case ConditionEnded():
            why = lang.tr("it has run out") if event.expired else ""
            return simple_headline(lang, "condition_end", now.name, event.name), [why]
        case _:
            assert_never(event)


def _transfer(lang: Language, entry: Entry, event: TransferEvent) -> tuple[str, list[str]]:
    mega, body = entry.after
    both = {"name": mega.own_name, "host": body.own_name}
    if isinstance(event, SecrecyChanged):
        if event.secret:
            return lang.tr("Players no longer see that {name} is in {host}", **both), []
        return lang.tr("Players learn that {name} is in {host}", **both), []
    if isinstance(event, HostLeft):
        healths = (lang.labelled(each.name, health_text(lang, each)) for each in entry.after)
        return simple_headline(lang, "transfer_end", [*both.values()]), [DOT.join(healths)]
    if event.carried:
        return lang.tr("{name} is still in the body of {host}", **both), []
    return simple_headline(lang, "transfer", [*both.values()]), _terms(lang, entry, event.transfer)


def _terms(lang: Language, entry: Entry, transfer: Transfer) -> list[str]:
    if entry.after[0].host != entry.after[1].id or entry.before[0].host is not None:
        return [lang.tr("Since a correction, this Transfert cannot have happened")]
    cost = megas.points_text(lang, "will", -transfer.cost) if transfer.cost else ""
    return [dotted(cost, lang.tr("kept from the players") if transfer.secret else "")]


def _regained(lang: Language, was: Combatant, now: Combatant) -> str:
    if now.health <= was.health:
        return health_sentence(lang, now.name, now.health, now.max_health)
    return lang.tr(
        "{name} regains {amount} health, and has {health} out of {most}",
        name=now.name,
        amount=now.health - was.health,
        health=now.health,
        most=now.max_health,
    )


def expulsions(lang: Language, entry: Entry) -> list[str]:
    return [megas.expulsion_text(lang, each.guest.name) for each in entry.expelled if each.guest]


def aftermath(lang: Language, entry: Entry) -> list[str]:
    """Where an exchange leaves its patient, its extended test or its Transfert."""
    if (played := entry.exchange) is not None and played.intent.transfer is not None and played.outcome == "active":
        return _terms(lang, entry, played.intent.transfer)
    if (test := entry.extended) is not None:
        standing = scenes.standing_text(lang, [each.name for each in entry.after], test.lead, test.goal)
        return [lang.labelled(lang.tr("Extended test"), standing)]
    if (exchange := entry.exchange) is not None and exchange.intent.purpose == "healing" and exchange.granted:
        return [_regained(lang, entry.before[-1], entry.after[-1])]
    return []


def outcome_text(lang: Language, survivors: list[tuple[str, str]] | None, ending: Ending | None = None) -> str:
    """`survivors` are (name, side), or None while more than one side stands."""
    if ending is not None:
        standing = "" if survivors is None else outcome_text(lang, survivors)
        return f"{scenes.ending_sentence(lang, ending)}. {standing}".strip()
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
                for _, damage, severity in (wound for wound in entry.wounds if wound[0].id == each.id):
                    wound = lang.tr(WOUNDS[severity])
                    told.append(
                        lang.tr("{wound} ({damage}) in round {round}", wound=wound, damage=damage, round=entry.round)
                    )
    return ", ".join(told)
