import re

import pytest

from tests.support.play import give
from tracker.characters.sheet import Sheet, Specialisation, Weapon
from tracker.encounter.actions.amend import Annotate
from tracker.encounter.actions.exchanges import Resolve
from tracker.exports.report import Options, build_report
from tracker.exports.writers import bbcode, markdown, plain
from tracker.rules.dice import Roll
from tracker.text.language import Language, isolated
from tracker.text.notation import write_specialisations

HEBREW, ARABIC = "דוד המלך", "صلاح الدين"
FSI, PDI = "\u2068", "\u2069"


def exposed(line):
    """The right-to-left letters that are outside every isolate."""
    while (shorter := re.sub(f"{FSI}[^{FSI}{PDI}]*{PDI}", "", line)) != line:
        line = shorter
    return re.findall(f"[\u0590-\u06ff{FSI}{PDI}]", line)


@pytest.fixture
def duel(gm):
    session = gm.window.context.session
    for name, side, weapon in ((HEBREW, "יהודה", "חרב"), (ARABIC, "مصر", "سيف")):
        sheet = Sheet(name, side, score=9, health=20, weapons=(Weapon(weapon, 2),))
        session.perform(lambda campaign, sheet=sheet: campaign.add_character(sheet))
    ids = tuple(session.fight.combatants)[-2:]
    session.do(give(ids[:1], "המום", -1, 3))
    session.do(Resolve(*ids, Roll(11)))
    session.do(Annotate(session.timeline.entries[-1].id, "שלום\nسلام"))
    return gm


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Éloïse · 李 🎲", "Éloïse · 李 🎲"),
        (HEBREW, FSI + HEBREW + PDI),
        ("a\u202eb", f"{FSI}a\u202eb{PDI}"),
        (f"{PDI}{ARABIC}\u2067", f"{FSI}{ARABIC}\u2067{PDI}{PDI}"),
        (f"{HEBREW}\nplain\n{ARABIC}", f"{FSI}{HEBREW}{PDI}\nplain\n{FSI}{ARABIC}{PDI}"),
    ],
)
def test_isolating(text, expected):
    assert isolated(text) == isolated(expected) == expected


def test_the_window(duel):
    roster = duel.workspace.roster.view.roster
    lines = [*duel.log, duel.workspace.exchange.result.headline.text(), duel.workspace.exchange.odds.targets[0].text()]
    lines += [roster.summary(each, roster.participant(each)) for each in roster.rows]
    assert HEBREW in "".join(lines)
    assert not [line for line in lines if exposed(line.partition("\nשלום")[0])]


@pytest.mark.parametrize("players", [False, True])
def test_the_reports(duel, players):
    report = build_report(duel.campaign.timeline, Language("fr"), Options(players))
    for writer in (plain, bbcode, markdown):
        text = writer.write(report)
        assert f"{FSI}{ARABIC}{PDI}" in text
        assert not [line for line in text.splitlines() if exposed(line)]
    assert {HEBREW, ARABIC} <= {each.name for each in report.combatants}


def test_sheets_stay_raw():
    assert FSI not in write_specialisations(Language(), [Specialisation(skill=HEBREW, name=ARABIC, bonus=1)])
