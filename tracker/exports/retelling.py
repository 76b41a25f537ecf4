"""A round's entries for someone who reads them through: nothing is said twice. Formats of data keep them all."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, takewhile

from msgspec.structs import replace

from tracker.exports.report import Line, Report, Round
from tracker.text import repeats
from tracker.text.story import sentence

_BLOWS = ("exchange", "wound")


def retold(report: Report, played: Round) -> list[Line]:
    """The GM's full arithmetic is the window's log, line for line, up to its ending."""
    if not report.options.prose:
        return _without_ending(report, played, played.lines)
    lines = _without_ending(report, played, _without_opening(report, played))
    lines = [each for key, run in groupby(lines, _shared) for each in _together(report, list(run), key is not None)]
    return list(_without_echoes(report, lines))


def _reworded(line: Line, headline: str, details: tuple[str, ...]) -> Line:
    return replace(line, wording=line.wording._replace(headline=headline, details=details))


def _is_plain(line: Line) -> bool:
    return not (line.note or line.wording.marks)


def _without_opening(report: Report, played: Round) -> list[Line]:
    """The roster already gives the wounds that people come in with."""
    if played.number != 1:
        return played.lines
    listed = {each.id: each.start.health for each in report.combatants if each.start}
    opening = list(takewhile(lambda line: line.facts.kind in ("carried", "arrival", "transfer"), played.lines))

    def is_listed(line: Line) -> bool:
        return line.facts.kind == "carried" and all(listed.get(who.id, -1) == who.health for who in line.facts.who)

    return [line for line in opening if not (is_listed(line) and _is_plain(line))] + played.lines[len(opening) :]


def _without_ending(report: Report, played: Round, lines: list[Line]) -> list[Line]:
    """The outcome comes next, and tells it. Only its note stays."""
    if not (report.ended and played is report.rounds[-1] and lines and lines[-1].facts.kind == "end"):
        return lines
    *others, last = lines
    return [*others, replace(_reworded(last, last.note, ()), note="")] if last.note else others


def _shared(line: Line) -> object:
    facts = line.facts
    if facts.kind in repeats.SHARED_KINDS and len(facts.who) == 1 and _is_plain(line):
        return facts.kind, facts.condition, line.wording.details
    return None


def _together(report: Report, run: list[Line], shared: bool) -> list[Line]:
    if not shared or len(run) == 1 or len({line.facts.who[0].id for line in run}) < len(run):
        return run
    first, who = run[0], [line.facts.who[0] for line in run]
    text = repeats.together(report.lang, first.facts.kind, [each.name for each in who], first.facts.condition or "")
    line = _reworded(first, sentence(text), first.wording.details)
    return [replace(line, facts=replace(first.facts, who=who))]


def _without_echoes(report: Report, lines: list[Line]) -> Iterator[Line]:
    """Blows in a row are told as one, unless the lines under them would then repeat themselves."""
    told: Counter[str] = Counter()
    for (headline, blow), group in groupby(lines, lambda line: (line.wording.headline, line.facts.kind in _BLOWS)):
        run = list(group)
        if not blow:
            yield from run
            continue
        details = tuple(chain(*(line.wording.details for line in run)))
        if len(run) > 1 and not told[headline] and all(map(_is_plain, run)) and len(set(details)) == len(details):
            yield _reworded(run[0], repeats.in_a_row(report.lang, headline, len(run)), details)
            told[headline] = 1
            continue
        for line in run:
            times, told[headline] = told[headline], told[headline] + 1
            yield _reworded(line, repeats.again(report.lang, headline, times), line.wording.details) if times else line
