"""The report as one HTML file that needs nothing else."""

from tracker.exports.report import Report
from tracker.locations import resource
from tracker.text.terms import CATEGORIES


def write(report: Report) -> str:
    import jinja2

    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    template = environment.from_string(resource("templates", "report.html").read_text(encoding="utf-8"))
    used = sorted({line.wording.category for played in report.rounds for line in played.lines})
    return template.render(
        report=report,
        chart=report.chart(),
        outcome_title=report.lang.tr("Outcome"),
        categories={category: report.lang.tr(CATEGORIES[category]) for category in used},
        icons={category: resource("icons", f"{category}.svg").read_text(encoding="utf-8") for category in used},
    )
