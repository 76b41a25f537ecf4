"""Entries for someone who reads them through: nothing is said twice. Formats of data keep them all."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, takewhile
from typing import NamedTuple

from tracker.encounter.log import told
from tracker.encounter.log.told import Telling
from tracker.exports.lines import Line
from tracker.exports.report import Report
from tracker.text import narrative
from tracker.text.entries import Wording


class Passage(NamedTuple):
    """One or more entries, in words."""

    telling: Telling
    """Of the first."""
    who: tuple[int, ...]
    """Those whose faces go with it. No few stand for a party."""
    wording: Wording
    arithmetic: tuple[str, ...]
    note: str

    @property
    def body(self) -> tuple[str, ...]:
        return (*self.wording.details, *self.arithmetic)

    @property
    def remarks(self) -> tuple[str, ...]:
        return (*self.wording.marks, self.note) if self.note else self.wording.marks

    @property
    def is_plain(self) -> bool:
        return not self.remarks

    def reworded(self, headline: str, details: tuple[str, ...]) -> "Passage":
        return self._replace(wording=self.wording._replace(headline=headline, details=details))


def retold(report: Report, lines: Iterable[Line], opens: bool) -> list[Passage]:
    """The GM's full arithmetic is the window's log, line for line, but for its ending.

    `opens` is that these are the first lines of the encounter.
    """
    passages = []
    for line in lines:
        who = () if line.rolls else tuple(each.id for each in line.telling.who)
        passage = Passage(line.telling, who, line.wording, line.arithmetic, line.note)
        if line is not report.ending:
            passages.append(passage)
        elif line.note:  # The outcome comes next, and tells the rest.
            passages.append(passage.reworded(line.note, ())._replace(note=""))
    if not report.options.prose:
        return passages
    if opens:
        passages = _without_opening(report, passages)
    runs = (list(run) for _, run in groupby(_with_new_tries(report, passages), _likeness))
    return list(_without_echoes(report, [each for run in runs for each in _together(report, run)]))


def _without_opening(report: Report, passages: list[Passage]) -> list[Passage]:
    """The roster already gives the wounds that people come in with."""
    listed = {each.id: each.start.health for each in report.combatants if each.start}
    opening = list(takewhile(lambda each: each.telling.kind in ("carried", "arrival", "transfer"), passages))

    def is_listed(telling: Telling) -> bool:
        return telling.kind == "carried" and all(listed.get(who.id, -1) == who.health for who in telling.who)

    return [each for each in opening if not (is_listed(each.telling) and each.is_plain)] + passages[len(opening) :]


def _with_new_tries(report: Report, passages: list[Passage]) -> Iterator[Passage]:
    """A party test that is rolled several times in a row is named once."""
    last = None
    for each in passages:
        what = each.telling.what
        if not isinstance(what, told.PartyTest) or each.wording.struck_out:
            last = None
            yield each
        elif (subject := (what.label, what.skill, what.opponent and what.opponent.id)) == last:
            yield each.reworded(narrative.party_again(report.lang, each.telling, what), each.wording.details)
        else:
            last = subject
            yield each


def _likeness(passage: Passage) -> object:
    """The same for those that can share a sentence."""
    what = passage.telling.what
    if passage.is_plain and isinstance(what, told.Deed):
        return what.deed, passage.wording.details
    if passage.is_plain and isinstance(what, told.ConditionChange):
        return what.condition, what.given, passage.wording.details
    return object()


def _together(report: Report, run: list[Passage]) -> list[Passage]:
    first, who = run[0], [person for each in run for person in each.telling.who]
    what, ids = first.telling.what, tuple(dict.fromkeys(each.id for each in who))
    if len(run) == 1 or len(ids) < len(run) or not isinstance(what, told.Deed | told.ConditionChange):
        return run
    text = narrative.together(report.lang, what, [each.name for each in who])
    return [first.reworded(text, first.wording.details)._replace(who=ids)]


def _is_blow(passage: Passage) -> bool:
    return isinstance(passage.telling.what, told.Opposition | told.Wounding) and not passage.wording.struck_out


def _without_echoes(report: Report, passages: list[Passage]) -> Iterator[Passage]:
    """Blows in a row are told as one, unless the lines under them would then repeat themselves."""
    said: Counter[str] = Counter()
    for (headline, blow), group in groupby(passages, lambda each: (each.wording.headline, _is_blow(each))):
        run = list(group)
        details = tuple(chain(*(each.wording.details for each in run)))
        distinct = len(set(details)) == len(details)
        if not blow:
            yield from run
        elif len(run) > 1 and distinct and not said[headline] and all(each.is_plain for each in run):
            yield run[0].reworded(narrative.in_a_row(report.lang, headline, len(run)), details)
            said[headline] = 1
        else:
            for each in run:
                again = narrative.again(report.lang, headline, said[headline]) if said[headline] else headline
                yield each.reworded(again, each.wording.details)
                said[headline] += 1
