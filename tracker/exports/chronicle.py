"""From a campaign to its chronicle."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any

from msgspec.structs import asdict

from tracker.base.progress import Progress, unwatched
from tracker.base.refusal import Refusal
from tracker.exports.building import build_report, version_name
from tracker.exports.evenings import Evening
from tracker.exports.facts import StatisticsFacts
from tracker.exports.report import Chapter, Chronicle, HeroRecord, Looks, Options, Part, Report, Table
from tracker.exports.tables import statistics_columns
from tracker.locations import readable
from tracker.storage.archive import Archive
from tracker.text.dates import days_text, hours_text
from tracker.text.language import Language, dotted


def build_chronicle(
    archive: Archive, evenings: Sequence[Evening], lang: Language, options: Options, progress: Progress = unwatched
) -> Chronicle:
    """An encounter is told once and whole, under the first of these evenings on which it was played."""
    if options.players:
        seen = ((each, tuple(key for key in each.encounters if key not in archive.unseen)) for each in evenings)
        evenings = [each._replace(encounters=encounters) for each, encounters in seen if encounters]
    days: defaultdict[int, list[date]] = defaultdict(list)
    for evening in evenings:
        for encounter in evening.encounters:
            days[encounter].append(evening.day)
    if not days:
        raise Refusal("nothing_played")
    numbers = {encounter: number for number, encounter in enumerate(days, 1)}

    def advance(done: int, share: float) -> None:
        progress((done + share) / len(days))

    looks = Looks(archive.portraits, archive.side_colours)
    parts, options = [], options._replace(rounds=None)
    for evening in evenings:
        chapters = []
        for encounter in (each for each in evening.encounters if each in numbers):
            number = numbers.pop(encounter)
            timeline, watch = archive.timeline(encounter), partial(advance, number - 1)
            report = build_report(timeline, lang, options, watch, archive.rules, looks)
            when = days_text(lang, min(days[encounter]), max(days[encounter]))
            summary = dotted(lang.trn("{n} round", "{n} rounds", len(report.rounds)), report.outcome)
            chapters.append(Chapter(number, report, evening.day, when, summary))
        if chapters:
            title = dotted(days_text(lang, evening.day, evening.day), hours_text(lang, evening.start, evening.end))
            parts.append(Part(title, chapters))

    reports = [chapter.report for part in parts for chapter in part.chapters]
    heroes = _heroes(reports)
    span = days_text(lang, min(each.day for each in evenings), max(each.day for each in evenings))
    count = lang.trn("{n} encounter", "{n} encounters", len(reports))
    return Chronicle(
        lang,
        options,
        readable(archive.path.stem),
        dotted(span, count, version_name(lang, options)),
        lang.tr("Contents"),
        parts,
        heroes,
        _table(lang, heroes, options.players)._replace(note=max(each.statistics.note for each in reports)),
        reports[0].credit,
        {key: picture for report in reports for key, picture in report.portraits.items()},
    )


def _heroes(reports: Sequence[Report]) -> list[HeroRecord]:
    """By identity, under the name and the face that each had last."""
    latest = {}
    counted: defaultdict[str, list[StatisticsFacts]] = defaultdict(list)
    present: defaultdict[str, set[int]] = defaultdict(set)
    for place, report in enumerate(reports):
        for each in report.combatants:
            if hero := report.heroes.get(each.id):
                latest[hero] = each.name, report.faces[each.id]
                counted[hero].append(each.statistics)
                present[hero].add(place)
    return [HeroRecord(name, face, len(present[hero]), _total(counted[hero])) for hero, (name, face) in latest.items()]


def _total(counted: Sequence[StatisticsFacts]) -> StatisticsFacts:
    """A figure that players are not given stays unknown."""
    rows = [asdict(each) for each in counted]
    sums: dict[str, Any] = {}
    for field in rows[0]:
        known = [row[field] for row in rows if row[field] is not None]
        sums[field] = sum(known) if known else None
    sums["mean_roll"] = sums["dice_total"] / sums["rolls"] if sums["rolls"] else None
    return StatisticsFacts(**sums)


def _table(lang: Language, heroes: Sequence[HeroRecord], players: bool) -> Table:
    cells = {lang.tr("Encounters"): [str(each.encounters) for each in heroes]}
    cells |= statistics_columns(lang, [each.statistics for each in heroes], players)
    rows = list(zip((each.name for each in heroes), *cells.values(), strict=True))
    title = lang.tr("The heroes, over all encounters")
    return Table(title, (lang.tr("Name"), *cells), rows, [each.face for each in heroes])
