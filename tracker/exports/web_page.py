"""A report or a chronicle as one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from math import ceil

from tracker.characters.faces import SIDE_COLOURS, Face
from tracker.exports.report import Chronicle, Document
from tracker.exports.retelling import retold
from tracker.locations import resource
from tracker.text.terms import CATEGORIES


def _bars(shares: Sequence[float | None]) -> str:
    bars = []
    for column, share in enumerate(shares):
        if share is not None:
            height, level = ceil(share * 100), "high" if share > 0.5 else "half" if share > 0.25 else "low"
            place = f'x="{column * 10}" width="9.5"'
            bars.append(f'<rect class="track" {place} height="100"/>')
            bars.append(f'<rect class="{level}" {place} y="{100 - height}" height="{height}"/>')
    return "".join(bars)


def write(document: Document) -> str:
    import jinja2

    chronicle = document if isinstance(document, Chronicle) else None
    reports = document.reports if isinstance(document, Chronicle) else [document]
    used = sorted({line.telling.category for report in reports for played in report.rounds for line in played.lines})
    # Each portrait is one rule of the style sheet, however often it shows.
    classes = {key: f"p{number}" for number, key in enumerate(document.portraits)}

    def face(shown: Face) -> str:
        if shown.portrait:
            return f'<span class="face {shown.colour} {classes[shown.portrait]}"></span>'
        return f'<span class="face {shown.colour}" aria-hidden="true" data-initials="{escape(shown.initials)}"></span>'

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource("templates")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("report.html").render(
        document=document,
        chronicle=chronicle,
        face=face,
        bars=_bars,
        retold=retold,
        faces_of=lambda report: {who: face(each) for who, each in report.faces.items()},
        colours=SIDE_COLOURS,
        portraits={classes[key]: b64encode(picture).decode() for key, picture in document.portraits.items()},
        outcome_title=document.lang.tr("Outcome"),
        categories={category: document.lang.tr(CATEGORIES[category]) for category in used},
        icons={category: resource("icons", f"{category}.svg").read_text(encoding="utf-8") for category in used},
    )
