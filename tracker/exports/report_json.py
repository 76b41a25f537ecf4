"""The report as JSON. Its keys are public: add to them, and never rename or remove one."""

from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from tracker.base.record import Record
from tracker.encounter.actions.events import Event
from tracker.exports.facts import CombatantFacts, EntryFacts, HealthFacts
from tracker.exports.report import Report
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


class _Document(Record, frozen=True):
    format: int
    encounter: str
    version: Literal["gm", "players"]
    language: str
    combatants: list[CombatantFacts]
    rounds: list[_Round]
    outcome: str
    ended: bool
    events: list[_EventsHeading | Event] | UnsetType


def write(report: Report) -> str:
    document = _Document(
        FORMAT,
        report.title,
        "players" if report.options.players else "gm",
        report.lang.code,
        report.combatants,
        [_Round(each.number, each.note, [line.facts for line in each.lines], each.health) for each in report.rounds],
        report.outcome,
        report.ended,
        UNSET if report.events is None else [_EventsHeading(), *report.events],
    )
    encoded = msgspec.json.encode(document)
    return (msgspec.json.format(encoded) if len(encoded) < _INDENTED_UP_TO else encoded).decode() + "\n"
