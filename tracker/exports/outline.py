"""What a reader is given, and in which order. Each format that people read is one `match` over these blocks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tracker.base.progress import Progress, unwatched
from tracker.characters.faces import Face
from tracker.exports.chronicle import Chapter, Chronicle, Document, HeroRecord, LineCounter
from tracker.exports.report import Report
from tracker.exports.retelling import Passage, retold
from tracker.exports.sheets.sheet_paper import Card, cards
from tracker.exports.tables import Table
from tracker.text.dates import days_text, hours_text
from tracker.text.language import dotted


class Title(NamedTuple):
    title: str
    subtitle: str


class Cover(NamedTuple):
    """The title of a chronicle."""

    title: str
    subtitle: str
    heroes: Sequence[HeroRecord]


class Contents(NamedTuple):
    title: str
    evenings: Sequence[tuple[str, Sequence[Chapter]]]
    """Each under its date and its hours."""
    last: str
    """The title of what follows the chapters, if anything does."""


class Encounter(NamedTuple):
    chapter: Chapter
    blocks: Iterator["Block"]


class Roster(NamedTuple):
    table: Table


class Round(NamedTuple):
    title: str
    note: str
    passages: Sequence[Passage]
    closing: str
    faces: Mapping[int, Face]


class Outcome(NamedTuple):
    title: str
    text: str


class Statistics(NamedTuple):
    table: Table


class HealthByRound(NamedTuple):
    """The chart is worked out by the formats that can draw it."""

    report: Report


class Heroes(NamedTuple):
    table: Table


class Sheets(NamedTuple):
    title: str
    cards: Sequence[tuple[Card, Face]]


class Credit(NamedTuple):
    text: str


_OfEncounter = Roster | Round | Outcome | Statistics | HealthByRound
Block = Title | Cover | Contents | Encounter | _OfEncounter | Heroes | Sheets | Credit


def blocks(document: Document, progress: Progress = unwatched, on_paper: bool = False) -> Iterator[Block]:
    """Each is worded when it is reached. On paper, the heroes' table fills the cover, and the sheets come last."""
    lang, counter = document.lang, LineCounter(document, progress)
    version = lang.tr("Players’ version") if document.options.players else lang.tr("GM’s version")
    sheets = Sheets(lang.tr("Character sheets"), cards(document.reports) if on_paper else [])
    appendix = [sheets] if sheets.cards else []
    if isinstance(document, Report):
        first, last = document.rounds[0], document.rounds[-1]
        span = lang.tr("Rounds {first} to {last}", first=first.number, last=last.number)
        yield Title(document.title, dotted(first.title if first is last else span, version))
        yield from _encounter(document, counter)
    else:
        count = lang.trn("{n} encounter", "{n} encounters", len(document.chapters))
        yield Cover(document.title, dotted(days_text(lang, *document.days), count, version), document.heroes)
        heroes = Heroes(document.statistics)
        chapters = [Encounter(each, _encounter(each.report, counter)) for each in document.chapters]
        if on_paper:
            yield _contents(document, sheets.title if appendix else "")
            yield heroes
            yield from chapters
        else:
            yield _contents(document, heroes.table.title if document.heroes else "")
            yield from chapters
            yield heroes
    yield from appendix
    yield Credit(
        lang.tr(
            "Played with the opposition system of MEGA IV. Damage, armour, health and order of play are house rules."
        )
    )


def _contents(chronicle: Chronicle, last: str) -> Contents:
    lang = chronicle.lang
    evenings = [
        (dotted(days_text(lang, evening.day, evening.day), hours_text(lang, evening.start, evening.end)), chapters)
        for evening, chapters in chronicle.evenings
    ]
    return Contents(lang.tr("Contents"), evenings, last)


def _encounter(report: Report, counter: LineCounter) -> Iterator[Block]:
    yield Roster(report.roster)
    for played in report.rounds:
        passages = retold(report, played, counter.through(played.lines))
        yield Round(played.title, played.heading.note if played.heading else "", passages, played.closing, report.faces)
    yield Outcome(report.lang.tr("Outcome"), report.outcome)
    yield Statistics(report.statistics)
    yield HealthByRound(report)
