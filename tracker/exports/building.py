"""From an encounter to its report."""

from tracker.base.progress import Progress, unwatched, watched
from tracker.base.refusal import Refusal
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.timeline import Timeline
from tracker.encounter.state.fight import Fight
from tracker.exports.cast import Cast
from tracker.exports.closing import HealthWatch
from tracker.exports.facts import CombatantFacts
from tracker.exports.report import Looks, Options, Report, Round, Statistics, Table, charted, health_chart
from tracker.exports.tables import statistics_columns
from tracker.exports.versions import GmVersion, PlayersVersion
from tracker.rules.house import HouseRules
from tracker.text.language import DOT, Language
from tracker.text.standings import closing_text

_USUAL, _PLAIN = HouseRules(), Looks()


def build_report(
    timeline: Timeline,
    lang: Language,
    options: Options,
    progress: Progress = unwatched,
    rules: HouseRules = _USUAL,
    looks: Looks = _PLAIN,
) -> Report:
    """The rules give the roster's scores and the gauges. Each exchange keeps its own."""
    now = timeline.fight
    first, last = options.rounds or (1, now.round)
    if not 1 <= first <= last <= now.round:
        raise Refusal("bad_rounds", value=f"{first}-{last}", last=now.round)
    narrative = options.narrative
    version = (PlayersVersion if options.players else GmVersion)(lang, narrative, rules, now)
    start, end = timeline.at_start() if first == 1 else timeline.at_end_of(first - 1), timeline.at_end_of(last)
    watch = HealthWatch(version.health, start)
    rounds: list[Round] = []
    counted: list[Entry] = []
    for heading, entries, after in timeline.rounds(first, last):
        lines = []
        for entry in entries:
            if len(counted) % 200 == 0:
                progress(entry.id / timeline.events[-1].id)
            counted.append(entry)
            if line := version.line(entry):
                lines.append(line)
        changes, health = watch.after(after, entries)
        unfinished = heading.round == now.round and now.outcome is None
        closing = closing_text(lang, changes, unfinished)
        title = lang.tr("Round {number}", number=heading.round)
        note, labelled = version.note(heading), version.labelled_note(heading)
        rounds.append(Round(heading.round, title, note, lines, closing, health, labelled))

    combatants = _combatants(version, start, end, counted, lambda share: progress(1))
    cast = Cast(now, options.players, rules, looks)
    opening = cast.members(start.combatants.values())
    listed = {each.id for each in combatants}
    members = [each for each in cast.members((end.gone | end.combatants).values()) if each.id in listed]
    faces = {each.id: each.face for each in (*opening, *members)}
    statistics = _statistics(lang, combatants, options.players, version.fought_in_host(counted))
    whole = (first, last) == (1, now.round)
    return Report(
        lang,
        options,
        now.name,
        _subtitle(lang, options, first, last),
        version.roster(lang.tr("Roster at the start"), start)._replace(faces=[each.face for each in opening]),
        rounds,
        version.outcome(end),
        statistics._replace(faces=[faces[each.id] for each in combatants]),
        combatants,
        lang.tr(
            "Played with the opposition system of MEGA IV. Damage, armour, health and order of play are house rules."
        ),
        end.outcome is not None,
        faces,
        {face.portrait: looks.portraits[face.portrait] for face in faces.values() if face.portrait},
        {each.id: each.hero for each in members if each.hero},
        timeline.events if whole and not options.players else None,
    )


def build_statistics(timeline: Timeline, lang: Language, progress: Progress = unwatched) -> Statistics:
    """Those of the GM's whole report, without wording its entries or keeping more rounds than the chart shows."""
    version, now = GmVersion(lang, True, _USUAL, timeline.fight), timeline.fight
    combatants = _combatants(version, timeline.at_start(), now, timeline.entries, lambda share: progress(share * 0.8))
    columns = {
        number: [each for _, each in version.health(timeline.at_end_of(number).combatants.values())]
        for number in watched(charted(range(1, now.round + 1)), progress, 0.8)
    }
    table = _statistics(lang, combatants, players=False, in_host=version.fought_in_host(timeline.entries))
    return Statistics(version.outcome(now), table, health_chart(lang, combatants, columns))


def _combatants(
    version: GmVersion | PlayersVersion, start: Fight, end: Fight, entries: list[Entry], progress: Progress
) -> list[CombatantFacts]:
    took_part = {each.id for entry in watched(entries, progress, 0, 0.1) for each in entry.after}
    everyone = end.combatants | {who: each for who, each in end.gone.items() if who in took_part}
    at_start = {each.id: each for _, each in version.health(start.combatants.values())}
    those = (each for _, each in sorted(everyone.items()))
    return version.combatants(those, at_start, end, watched(entries, progress, 0.1))


def _subtitle(lang: Language, options: Options, first: int, last: int) -> str:
    span = lang.tr("Rounds {first} to {last}", first=first, last=last)
    return (span if first < last else lang.tr("Round {number}", number=first)) + DOT + version_name(lang, options)


def version_name(lang: Language, options: Options) -> str:
    return lang.tr("Players’ version") if options.players else lang.tr("GM’s version")


def _statistics(lang: Language, combatants: list[CombatantFacts], players: bool, in_host: bool) -> Table:
    cells = statistics_columns(lang, [each.statistics for each in combatants], players)
    rows = list(zip((each.name for each in combatants), *cells.values(), strict=True))
    note = lang.tr("During a Transfert, exchanges count for the Mega, and damage taken for the host’s body.")
    return Table(lang.tr("Statistics"), (lang.tr("Name"), *cells), rows, note=note if in_host else "")
