"""The report as JSON. Its keys are public: add to them, and never rename or remove one."""

from datetime import date
from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from tracker.base.progress import Progress, unwatched
from tracker.base.record import Record
from tracker.encounter.actions.kinds import BaseEvent
from tracker.exports.chronicle import Chronicle, Document, LineCounter
from tracker.exports.facts import CombatantFacts, EntryFacts, HealthFacts, StatisticsFacts
from tracker.exports.report import Report, Round
from tracker.storage import schema

FORMAT = 1
_INDENTED_UP_TO = 1_000_000
"""Bytes. Indenting doubles the size, and a long fight must stay small enough to be opened again."""


class _Round(Record, frozen=True):
    number: int
    note: str
    entries: list[EntryFacts]
    health: list[HealthFacts]


class _EventsHeading(Record, frozen=True):
    format: int = schema.FORMAT
    """The campaign format of the events that follow."""
    portraits: dict[str, bytes] = {}


class _Encounter(Record, frozen=True):
    format: int
    encounter: str
    version: Literal["gm", "players"]
    language: str
    combatants: list[CombatantFacts]
    rounds: list[_Round]
    outcome: str
    ended: bool
    events: list[_EventsHeading | BaseEvent] | UnsetType


class _Evening(Record, frozen=True):
    date: date
    encounters: list[int]
    """Places in the chronicle's `encounters`, from 0."""


class _Hero(Record, frozen=True):
    name: str
    encounters: int
    statistics: StatisticsFacts


class _Chronicle(Record, frozen=True):
    format: int
    encounters: list[_Encounter]
    evenings: list[_Evening]
    heroes: list[_Hero]


def _chronicle(chronicle: Chronicle, counter: LineCounter) -> _Chronicle:
    return _Chronicle(
        FORMAT,
        [_encounter(report, counter) for report in chronicle.reports],
        [_Evening(evening.day, [each.number - 1 for each in chapters]) for evening, chapters in chronicle.evenings],
        [_Hero(each.name, each.encounters, each.statistics) for each in chronicle.heroes],
    )


def _encounter(report: Report, counter: LineCounter) -> _Encounter:
    def entries(played: Round) -> list[EntryFacts]:
        return [line.facts for line in counter.through(played.lines)]

    return _Encounter(
        FORMAT,
        report.title,
        "players" if report.options.players else "gm",
        report.lang.code,
        report.combatants,
        [_Round(each.number, each.note, entries(each), each.health) for each in report.rounds],
        report.outcome,
        report.ended,
        UNSET if report.events is None else [_EventsHeading(portraits=dict(report.portraits)), *report.events],
    )


def write(document: Document, progress: Progress = unwatched) -> str:
    counter = LineCounter(document, progress)
    whole = _encounter(document, counter) if isinstance(document, Report) else _chronicle(document, counter)
    encoded = msgspec.json.encode(whole)
    return (msgspec.json.format(encoded) if len(encoded) < _INDENTED_UP_TO else encoded).decode() + "\n"
