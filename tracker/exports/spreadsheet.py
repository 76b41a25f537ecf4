"""CSV that opens by double click: the report, a row for each entry."""

import csv
import io
from collections.abc import Iterable, Sequence

from tracker.exports.report import Facts, Line, Report
from tracker.text.cells import to_cell
from tracker.text.language import Language
from tracker.text.terms import LOOKS

Cell = str | int | None


def csv_text(lang: Language, rows: Iterable[Sequence[Cell]]) -> str:
    """With the byte order mark and the separator that a spreadsheet in this language expects."""
    out = io.StringIO(newline="")
    writer = csv.writer(out, delimiter=";" if lang.code == "fr" else ",")
    writer.writerows([to_cell(cell) if isinstance(cell, str) and cell else cell for cell in row] for row in rows)
    return "\ufeff" + out.getvalue()


def _side_columns(lang: Language, players: bool) -> dict[str, str]:
    public = {"name": lang.tr("name"), "roll": lang.tr("dice"), "taken": lang.tr("damage taken")}
    secret = {"score": lang.tr("score"), "threshold": lang.tr("threshold"), "margin": lang.tr("margin")}
    return (
        public
        | {"health": lang.tr("health left")}
        | ({} if players else secret | {"source": lang.tr("typed or rolled")})
    )


def _side(lang: Language, facts: Facts, side: int) -> Facts:
    """The margin is the signed one, dice less threshold."""
    who = facts["who"][side] if side < len(facts["who"]) and facts["kind"] != "rest" else {}
    taken = next((wound["damage"] for wound in facts["wounds"] if wound["target"] == who.get("id")), None)
    cells = {"name": who.get("name"), "health": who.get("health"), "taken": taken}
    party = facts.get(("active", "reactive")[side])
    if party is None:
        return cells | {"roll": (*facts.get("dice", ()), None, None)[side]}
    cells["score"] = party["score"]
    if party["roll"] is not None:
        cells |= {"roll": party["roll"], "threshold": party["threshold"], "margin": party["roll"] - party["threshold"]}
        cells["source"] = lang.tr("rolled") if party["rolled"] else lang.tr("typed")
    return cells


def write(report: Report) -> str:
    lang, players = report.lang, report.options.players
    columns = _side_columns(lang, players)
    headings = [lang.tr("Round"), lang.tr("Kind"), lang.tr("Entry"), lang.tr("Details")]
    headings += [
        lang.labelled(role, label) for role in (lang.tr("Active"), lang.tr("Reactive")) for label in columns.values()
    ]
    headings += [] if players else [lang.tr("Balance"), lang.tr("Arithmetic"), lang.tr("Correction"), lang.tr("Note")]

    def row(number: int, line: Line) -> list[Cell]:
        wording = line.wording
        kind = lang.tr("Struck out") if wording.struck else lang.tr(LOOKS[wording.look])
        cells: list[Cell] = [number, kind, wording.headline, "\n".join(wording.details)]
        for side in (_side(lang, line.facts, 0), _side(lang, line.facts, 1)):
            cells += [side.get(key) for key in columns]
        secrets = [line.facts.get("balance"), "\n".join(line.arithmetic), "\n".join(wording.marks), wording.note]
        return cells if players else cells + secrets

    rows: list[Sequence[Cell]] = [headings]
    for played in report.rounds:
        if played.note:
            rows.append([played.number, lang.tr("Note"), played.title, *[None] * (len(headings) - 4), played.note])
        rows += [row(played.number, line) for line in played.lines]
    return csv_text(lang, rows)
