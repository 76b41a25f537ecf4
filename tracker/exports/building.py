"""From an encounter to its report."""

from collections.abc import Mapping

import msgspec

from tracker.encounter.entry import Entry
from tracker.encounter.statistics import Tally
from tracker.encounter.timeline import Timeline
from tracker.exports.report import Facts, Options, Report, Round, Table
from tracker.exports.versions import GmVersion, PlayersVersion
from tracker.rules.progress import Progress, unwatched
from tracker.rules.refusal import Refusal
from tracker.text.exchanges import DOT
from tracker.text.language import Language


def build_report(timeline: Timeline, lang: Language, options: Options, progress: Progress = unwatched) -> Report:
    now = timeline.fight
    first, last = options.rounds or (1, now.round)
    if not 1 <= first <= last <= now.round:
        raise Refusal("bad_rounds", value=f"{first}-{last}", last=now.round)
    version = PlayersVersion(lang, options.narrative, now) if options.players else GmVersion(lang, options.narrative)
    rounds: list[Round] = []
    counted: list[Entry] = []
    for heading, entries, after in timeline.rounds(first, last):
        lines = []
        for entry in entries:
            if len(counted) % 200 == 0:
                progress(entry.id / len(timeline.events))
            counted.append(entry)
            if line := version.line(entry):
                lines.append(line)
        health = version.health(after.combatants.values())
        label = lang.tr("Health now") if heading.round == now.round else lang.tr("Health at the end of the round")
        closing = lang.labelled(label, DOT.join(text for text, _ in health)) if health else ""
        title = lang.tr("Round {number}", number=heading.round)
        rounds.append(Round(heading.round, title, version.note(heading), lines, closing, [each for _, each in health]))

    start, end = timeline.at_start() if first == 1 else timeline.at_end_of(first - 1), timeline.at_end_of(last)
    took_part = {each.id for entry in counted for each in entry.after}
    everyone = end.combatants | {who: each for who, each in end.gone.items() if who in took_part}
    combatants = version.combatants((each for _, each in sorted(everyone.items())), end)
    at_start = {each["id"]: each for _, each in version.health(start.combatants.values())}
    tallies = version.tallies(counted)
    for each in combatants:
        each["start"] = at_start.get(each["id"])
        each["statistics"] = _tally_facts(tallies[each["id"]], each, options.players)
    whole = (first, last) == (1, now.round)
    return Report(
        lang,
        options,
        now.name,
        _subtitle(lang, options, first, last),
        version.roster(lang.tr("Roster at the start"), start),
        rounds,
        version.outcome(end),
        _statistics(lang, combatants, tallies, options.players),
        combatants,
        lang.tr(
            "Played with the opposition system of MEGA IV. Damage, armour, health and order of play are house rules."
        ),
        timeline.events if whole and not options.players else None,
    )


def _subtitle(lang: Language, options: Options, first: int, last: int) -> str:
    span = lang.tr("Rounds {first} to {last}", first=first, last=last)
    version = lang.tr("Players’ version") if options.players else lang.tr("GM’s version")
    return (span if first < last else lang.tr("Round {number}", number=first)) + DOT + version


def _tally_facts(tally: Tally, combatant: Facts, players: bool) -> Facts:
    facts: Facts = msgspec.structs.asdict(tally) | {"mean_roll": tally.mean_roll}
    if players:
        facts |= {"damage_dealt": None, "damage_taken": tally.damage_taken if combatant["player"] else None}
    return facts


def _statistics(lang: Language, combatants: list[Facts], tallies: Mapping[int, Tally], players: bool) -> Table:
    columns = {"won": lang.tr("Won"), "lost": lang.tr("Lost"), "tied": lang.tr("Tied")}
    for key, heading in (("both_hit", lang.tr("Both hit")), ("neither_hit", lang.tr("Neither hits"))):
        if any(each["statistics"][key] for each in combatants):
            columns[key] = heading
    if not players:
        columns["damage_dealt"] = lang.tr("Damage dealt")
    columns |= {"damage_taken": lang.tr("Damage taken"), "rolls": lang.tr("Rolls")}
    rows = []
    for each in combatants:
        figures = ["" if each["statistics"][key] is None else str(each["statistics"][key]) for key in columns]
        mean = tallies[each["id"]].mean_roll
        luck = (
            ""
            if mean is None
            else f"{lang.number(mean, 1)} ({'−' if mean < 7 else '+'}{lang.number(abs(mean - 7), 1)})"
        )
        rows.append((each["name"], *figures, luck))
    return Table(lang.tr("Statistics"), (lang.tr("Name"), *columns.values(), lang.tr("Mean roll (against 7)")), rows)
