"""Hosts, extended tests and gauges stay themselves, whatever is imported, struck out or renamed."""

import pytest
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, exchange, health
from tracker.characters.sheet import Gauge
from tracker.encounter.actions.amend import Correct, StrikeOut
from tracker.encounter.actions.gauges import ChangeGauge
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.actions.transfert import EnterHost, LeaveHost
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import (
    Extension,
    SkillTest,
    TransferTest,
)
from tracker.encounter.state.revision import Revision
from tracker.exports.data import report_json
from tracker.exports.report import Options, build_report
from tracker.imports.reading import read_pasted
from tracker.rules.dice import Roll
from tracker.text.language import Language


@pytest.mark.parametrize("way", ["at once", "by a test", "by a correction"])
def test_hosts_of_imported_encounters_are_different_bodies(campaign, way):
    if way == "at once":
        campaign.do(EnterHost(LUCILE, SCHMURF))
    else:
        trying = TransferTest()
        entry = exchange(campaign, LUCILE, SCHMURF, 12 if way == "by a test" else 2, wounding=False, intent=trying)
        campaign.do(Correct(entry.id, Revision(Roll(12), 9), Revision(None)))
    campaign.do(LeaveHost((LUCILE,)))
    text = report_json.write(build_report(campaign.timeline, Language(), Options()))
    for _ in range(2):
        sent = read_pasted(text)
        campaign.new_encounter(sent.name, sent.events)
    campaign.do(NextRound())
    campaign.do(Wound((SCHMURF,), 21))
    for other in (1, 2):
        campaign.open_encounter(other)
        campaign.do(NextRound())
        assert health(campaign, SCHMURF) == [21]


def test_a_test_that_is_reinstated_is_not_merged_with_a_later_one(campaign):
    def start(label):
        return exchange(campaign, LUCILE, Difficulty(12), 9, intent=SkillTest(label, extension=Extension(0, 6)))

    door = start("Door")
    campaign.do(StrikeOut(door.id))
    start("Safe")
    campaign.do(StrikeOut(door.id, False))
    tests = campaign.timeline.fight.extended_tests.values()
    assert [(each.last.intent.label, each.total) for each in tests] == [("Door", 2), ("Safe", 2)]


@pytest.mark.parametrize("where", ["encounter", "library"])
def test_a_gauge_renamed_while_preparing_stays_as_empty(campaign, where):
    hero = campaign.timeline.fight.get(FERNAND)

    def give(gauge):
        sheet = replace(hero.sheet, gauges=(gauge,))
        if where == "library":
            campaign.save_sheets({hero.hero: sheet})
        else:
            campaign.edit_character(FERNAND, sheet)

    give(Gauge("Ammo", 6))
    campaign.do(ChangeGauge((FERNAND,), "Ammo", -4))
    campaign.duplicate_encounter(1)
    for gauge in (Gauge("Bullets", 6), Gauge("Bullets", 8), Gauge("Rounds", 8)):
        give(gauge)
    campaign.do(NextRound())
    assert campaign.timeline.fight.get(FERNAND).spent == {"Rounds": 4}
