"""The rolls of a party test as one line, and as one telling."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby

from msgspec.structs import replace

from tracker.encounter.actions.kinds import Category
from tracker.encounter.log import told
from tracker.encounter.log.entry import Entry
from tracker.encounter.log.told import Telling


def as_lines(entries: Iterable[Entry]) -> list[Entry]:
    """The line of a party test is its first roll, whose id and note it keeps, and holds all its `rolls`."""
    lines: list[Entry] = []
    for party, run in groupby(entries, lambda each: each.party):
        if party is None:
            lines += run
        else:
            rolls = tuple(run)
            lines.append(replace(rolls[0], rolls=rolls, struck_out=all(each.struck_out for each in rolls)))
    return lines


def told_together(tellings: Sequence[Telling], note: str) -> Telling:
    """From what a reader is told of each roll. Of a secret test, that is only its wounds or its conditions."""
    first, wounds = tellings[0], tuple(chain(*(each.wounds for each in tellings)))
    conditions = tuple(chain(*(each.conditions for each in tellings)))
    tests = [(each.what, each.dice) for each in tellings if isinstance(each.what, told.SkillTest)]
    what, category = first.what, first.category
    if tests:
        rolls = tuple(told.PartyRoll(test.active, test.outcome, *dice) for test, dice in tests)
        what = told.PartyTest(rolls, tests[0][0].reactive, tests[0][0].label, max((each.skill for each, _ in tests)))
        category = _category(what)
    elif isinstance(what, told.ConditionChange):
        conditions = tuple(each.what for each in tellings[1:] if isinstance(each.what, told.ConditionChange))
    return replace(
        first,
        what=what,
        category="knockout" if any(each.fells for each in wounds) else "wound" if wounds else category,
        who=tuple(dict.fromkeys(chain((each.who[0] for each in tellings), first.who[1:]))),
        wounds=wounds,
        losses=tuple(chain(*(each.losses for each in tellings))),
        expelled=tuple(chain(*(each.expelled for each in tellings))),
        standing=next((each.standing for each in reversed(tellings) if each.standing), None),
        dice=(),
        conditions=conditions,
        note=note,
    )


def _category(test: told.PartyTest) -> Category:
    return "win" if test.passed else "failure"
