"""The `export` command."""

import re
import sys
from argparse import Namespace
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.campaign import Campaign
from tracker.exports.building import build_report
from tracker.exports.formats import FORMATS, save
from tracker.exports.report import Options, Report
from tracker.prerequisites import require_qt
from tracker.storage.failures import refusing
from tracker.text.language import Language


def _encounter(campaign: Campaign, name: str | None) -> int:
    if not campaign.encounter:
        raise Refusal("no_encounter")
    found = campaign.encounter if name is None else campaign.find_encounter(name)
    if found is None:
        names = (each.summary.name for each in campaign.encounters.values() if not each.deleted)
        raise Refusal("unknown_encounter", name=name, names=", ".join(names))
    return found


def _rounds(text: str | None, last: int) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})(-([0-9]{1,9})?)?", text)
    if match is None:
        raise Refusal("bad_rounds", value=text, last=last)
    return int(match[1]), int(match[3] or last) if match[2] else int(match[1])


def _pdf(report: Report) -> bytes:
    require_qt(display=False)
    from tracker.widgets.reports.pdf import pdf_without_window  # It loads Qt.

    return pdf_without_window(report)


def run(arguments: Namespace, lang: Language) -> None:
    campaign = Campaign.view(arguments.campaign)
    timeline = campaign.timeline_of(_encounter(campaign, arguments.encounter))
    options = Options(arguments.players, arguments.narrative, _rounds(arguments.rounds, timeline.fight.round))
    report = build_report(timeline, lang, options, rules=campaign.rules)
    write = FORMATS[arguments.format].write
    content = _pdf(report) if write is None else write(report).encode()
    if arguments.output not in (None, Path("-")):
        save(arguments.output, content, campaign.path)
    elif sys.stdout is not None:  # The packaged application on Windows has no console.
        with refusing(Path("stdout")):
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
