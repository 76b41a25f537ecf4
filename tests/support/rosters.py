"""One roster, written in each of the shapes that GMs keep. A roster is its headings, then a row for each character."""

import json
from pathlib import Path

KINDS = Path(__file__).parents[1] / "imports" / "kinds" / "samples"
"""A file for each way in which real rosters are untidy, and the least that each must give."""


def _pairs(rows):
    return [(row[0], [pair for pair in zip(rows[0][1:], row[1:], strict=True) if pair[1]]) for row in rows[1:]]


def separated(rows):
    return "\n".join(map("\t".join, rows))


def aligned(rows):
    widths = [max(map(len, cells)) + 2 for cells in zip(*rows, strict=True)]
    return "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def markdown_table(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def markdown_sections(rows):
    return "\n\n".join(f"## {name}" + "".join(f"\n- **{a} :** {b}" for a, b in pairs) for name, pairs in _pairs(rows))


def label_lines(rows):
    return "\n\n".join("\n".join(f"{a}: {b}" for a, b in zip(rows[0], row, strict=True) if b) for row in rows[1:])


def stat_blocks(rows):
    return "\n".join(f"{name} : {', '.join(map(' '.join, pairs))}." for name, pairs in _pairs(rows))


def titled_blocks(rows):
    return "\n\n".join(f"[b]{name}[/b]\n{'  '.join(map(' '.join, pairs))}" for name, pairs in _pairs(rows))


def wrapped_json(rows):
    return json.dumps({"title": "Marsh", "npcs": [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]})


def json_lines(rows):
    return "\n".join(json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:])


TEXTS = (separated, aligned, markdown_table, markdown_sections, label_lines, stat_blocks, titled_blocks)
SHAPES = (*TEXTS, wrapped_json, json_lines)
