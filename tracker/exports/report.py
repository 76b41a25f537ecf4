"""The report that every format is written from. It is already in the reader's language, and all plain text."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import compress
from typing import NamedTuple, TypeVar

from tracker.characters.faces import Face
from tracker.encounter.actions.kinds import BaseEvent
from tracker.exports.facts import CombatantFacts, HealthFacts, StatisticsFacts
from tracker.exports.lines import Line
from tracker.text.language import Language, dotted, isolated

_CHART_COLUMNS = 60
_CHART_LABELS = 8

Item = TypeVar("Item")


class Options(NamedTuple):
    players: bool = False
    narrative: bool = False
    rounds: tuple[int, int] | None = None
    """First and last."""
    separator: str = ""
    """Of a CSV file. Empty for that of the report's language."""

    @property
    def prose(self) -> bool:
        """Whether entries are whole sentences, which would be tiring in bold, and not headlines."""
        return self.narrative or self.players


class Looks(NamedTuple):
    """What faces are made from: a campaign's portraits, and the colours chosen for its sides."""

    portraits: Mapping[str, bytes] = {}
    side_colours: Mapping[str, str] = {}


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]
    faces: Sequence[Face] = ()
    """One for each row, where the rows are people."""
    note: str = ""
    """What a reader needs so as not to misread the figures."""
    phrases: Sequence[str] = ()
    """One for each row, where its cells read better without their headings."""

    def filled(self) -> "Table":
        """Without the columns that have nothing in them."""
        kept = [any(cells) for cells in zip(*self.rows, strict=True)]
        rows = [tuple(compress(row, kept)) for row in self.rows]
        return self._replace(headings=tuple(compress(self.headings, kept)), rows=rows)

    def sentences(self, lang: Language) -> list[tuple[str, str]]:
        """For the formats without tables: each row's first cell, and the others with their headings."""
        if self.phrases:
            return [(isolated(row[0]), text) for row, text in zip(self.rows, self.phrases, strict=True)]
        headings = self.headings[1:]
        return [
            (isolated(first), dotted(*(lang.labelled(*pair) for pair in zip(headings, rest, strict=True) if pair[1])))
            for first, *rest in self.rows
        ]


class Round(NamedTuple):
    number: int
    title: str
    note: str
    lines: list[Line]
    closing: str
    """What the round changed in anyone's health or state. Empty if nothing."""
    health: list[HealthFacts]
    """Everyone's."""
    labelled_note: str = ""


class Series(NamedTuple):
    name: str
    shares: list[float | None]
    """Health as a share of the maximum: at the start, then after each round. None while absent."""
    last: str
    id: int = 0


class Chart(NamedTuple):
    title: str
    labels: list[str]
    series: list[Series]


class Statistics(NamedTuple):
    outcome: str
    table: Table
    chart: Chart


class Report(NamedTuple):
    lang: Language
    options: Options
    title: str
    subtitle: str
    roster: Table
    rounds: list[Round]
    outcome: str
    statistics: Table
    combatants: list[CombatantFacts]
    credit: str
    ended: bool
    faces: Mapping[int, Face]
    """By the ids that this version gives its combatants."""
    portraits: Mapping[str, bytes]
    """JPEG, by key: those of `faces`, and no other."""
    heroes: Mapping[int, str]
    """The identity across encounters of each player character. It is never written."""
    events: list[BaseEvent] | None = None
    """All that is needed to open the encounter again; only in a whole report for the GM."""

    def chart(self) -> Chart:
        columns = {played.number: played.health for played in charted(self.rounds)}
        return health_chart(self.lang, self.combatants, columns)


class Chapter(NamedTuple):
    number: int
    report: Report
    day: date
    """Of the evening that it stands under."""
    when: str
    """The day, or days, on which it was played."""
    summary: str
    """How long it lasted, and its outcome."""

    @property
    def title(self) -> str:
        return f"{self.number}. {isolated(self.report.title)}"


class Part(NamedTuple):
    """An evening of a chronicle."""

    title: str
    """Its date and its hours."""
    chapters: list[Chapter]


class HeroRecord(NamedTuple):
    name: str
    face: Face
    encounters: int
    statistics: StatisticsFacts


class Chronicle(NamedTuple):
    """The reports of an evening or of a whole campaign, in the order of play."""

    lang: Language
    options: Options
    title: str
    subtitle: str
    contents_title: str
    parts: list[Part]
    heroes: list[HeroRecord]
    statistics: Table
    """`heroes`, in words."""
    credit: str
    portraits: Mapping[str, bytes]

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for part in self.parts for chapter in part.chapters]

    @property
    def reports(self) -> list[Report]:
        return [chapter.report for chapter in self.chapters]


Document = Report | Chronicle


def charted(rounds: Sequence[Item]) -> Sequence[Item]:
    """A long fight is sampled evenly, its last round included."""
    step = -(-len(rounds) // _CHART_COLUMNS)
    return rounds[::-step][::-1]


def health_chart(lang: Language, combatants: list[CombatantFacts], rounds: Mapping[int, list[HealthFacts]]) -> Chart:
    columns = [{each.id: each for each in health} for health in rounds.values()]
    series = []
    for combatant in combatants:
        if combatant.max_health is not None:
            points = [combatant.start, *(column.get(combatant.id) for column in columns)]
            shares = [(each.health or 0) / each.max_health if each and each.max_health else None for each in points]
            series.append(Series(combatant.name, shares, f"{combatant.health} / {combatant.max_health}", combatant.id))
    labels = [lang.tr("start"), *map(str, rounds)]
    every = -(-len(labels) // _CHART_LABELS)
    labels = [label if column % every == 0 else "" for column, label in enumerate(labels)]
    return Chart(lang.tr("Health by round"), labels, series)
