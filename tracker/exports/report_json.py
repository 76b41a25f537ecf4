"""The report as JSON. Its keys are public: add to them, and never rename or remove one."""

import msgspec

from tracker.exports.report import Facts, Line, Report

FORMAT = 1
_INDENTED_UP_TO = 1_000_000
"""Bytes. Indenting doubles the size, and a long fight must stay small enough to be opened again."""


def _entry(line: Line) -> Facts:
    wording = line.wording
    text = {"look": wording.look, "text": wording.headline, "details": wording.details}
    return line.facts | text | {"marks": wording.marks, "note": wording.note}


def write(report: Report) -> str:
    document: Facts = {
        "format": FORMAT,
        "encounter": report.title,
        "version": "players" if report.options.players else "gm",
        "language": report.lang.code,
        "combatants": report.combatants,
        "rounds": [
            {"number": each.number, "note": each.note, "entries": [*map(_entry, each.lines)], "health": each.health}
            for each in report.rounds
        ],
        "outcome": report.outcome,
    }
    if report.events is not None:
        document["events"] = report.events
    encoded = msgspec.json.encode(document)
    return (msgspec.json.format(encoded) if len(encoded) < _INDENTED_UP_TO else encoded).decode() + "\n"
