"""A correction gives what playing it so would have, or marks each later line that now differs."""

import csv
import io

import pytest
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, health
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.encounter.actions.amend import Annotate, Correct, Overrule, StrikeOut
from tracker.encounter.actions.gauges import ChangeGauge
from tracker.encounter.actions.health import CarryOver, Wound
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.log.timeline import Timeline
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import (
    AreaAttack,
    Help,
)
from tracker.encounter.state.revision import Revision
from tracker.exports.data import spreadsheet
from tracker.exports.report import Options, build_report
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules
from tracker.text.entries import describe
from tracker.text.language import Language

RULES = HouseRules(penalties=True, outnumbered=True, indicators="simple")
SHIELDED = Sheet("Robot", "Foes", score=9, health=40, gauges=(Gauge("Field", 10, shield=True),))


def last_after(campaign, command):
    campaign.do(command)
    return campaign.timeline.entries[-1]


CAUSES = {
    "help": (lambda it: exchange(it, FERNAND, Difficulty(7), 12, intent=Help(beneficiary=LUCILE)), LUCILE),
    "general state": (lambda it: last_after(it, ChangeGauge((LUCILE,), "general", -2)), LUCILE),
    "wound penalty": (lambda it: last_after(it, Wound((LUCILE,), 8)), LUCILE),
    "outnumbered": (lambda it: exchange(it, FERNAND, SCHMURF, 7), SCHMURF),
}


@pytest.mark.parametrize("cause", CAUSES)
def test_a_score_that_a_struck_line_made_is_marked_until_it_is_corrected(campaign, cause):
    play, who = CAUSES[cause]
    campaign.change_rules(RULES)
    earlier, later = play(campaign), exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.change_rules(HouseRules())
    campaign.do(StrikeOut(earlier.id))
    name, score = {LUCILE: ("Lucile", 12), SCHMURF: ("Schmurf", 9)}[who]
    marks = describe(Language(), campaign.timeline.entry(later.id)).marks
    assert marks == (f"Since a correction, {name} would have had a score of {score}",)
    assert Timeline(campaign.timeline.events).entries == campaign.timeline.entries
    campaign.do(Correct(later.id, Revision(Roll(9)), Revision(None)))
    corrected = campaign.timeline.entry(later.id)
    assert (corrected.doubts, corrected.exchange.balance, health(campaign, SCHMURF)) == ((), 3, [14])
    for _ in range(2):
        campaign.undo()
    assert campaign.timeline.entry(later.id) == later


def test_help_that_a_correction_grants_marks_one_exchange_only(campaign):
    helping = exchange(campaign, FERNAND, Difficulty(12), 2, intent=Help(beneficiary=LUCILE))
    for _ in range(2):
        exchange(campaign, LUCILE, SCHMURF, 4)
    campaign.do(Annotate(helping.id, "A note changes nothing"))
    campaign.do(Correct(helping.id, Revision(Roll(12)), Revision(None)))
    assert [each.doubts for each in campaign.timeline.entries[-2:]] == [((LUCILE, 13),), ()]


def test_a_wound_is_named_by_what_gets_past_the_shield_now(campaign):
    campaign.add_character(SHIELDED)
    blow, wound = exchange(campaign, LUCILE, 7, 5), last_after(campaign, Wound((7,), 12))
    assert [each[1:] for each in wound.wounds] == [(5, "serious")]
    campaign.do(Overrule(blow.id, 0, 10))
    assert [each[1:] for each in campaign.timeline.entry(wound.id).wounds] == [(12, "critical")]


def test_a_difference_is_carried_to_the_heros_own_body_past_any_shield(campaign):
    campaign.edit_character(FERNAND, replace(campaign.timeline.fight.get(FERNAND).sheet, gauges=SHIELDED.gauges))
    campaign.do(EnterHost(LUCILE, SCHMURF))
    campaign.do(CarryOver(((LUCILE, -4), (FERNAND, -3))))
    assert (health(campaign, LUCILE, FERNAND, SCHMURF), campaign.timeline.fight.get(FERNAND).shield) == (
        [11, 15, 21],
        10,
    )


def test_a_reports_roster_is_scored_by_the_campaigns_rules(campaign):
    rules = replace(campaign.rules, weapon_characteristics=(("constitution", "constitution"),) * 4)
    campaign.add_character(Sheet("Ogre", characteristics={"reflex": 2, "constitution": 10}, weapons=(Weapon("Claws"),)))
    assert build_report(campaign.timeline, Language(), Options(), rules=rules).roster.rows[-1][2] == "10"


@pytest.mark.parametrize(
    ("players", "kinds"),
    [(False, ["Knock-out", "Wound", "Shield held", "Failure"]), (True, ["Knock-out", "Wound", "No wound", "Failure"])],
)
def test_each_target_of_an_area_attack_has_its_own_kind_in_a_spreadsheet(campaign, players, kinds):
    campaign.add_character(SHIELDED)
    campaign.add_character(Sheet("Ghost", "Foes", score=30))
    exchange(campaign, LUCILE, WHELP, 10, intent=AreaAttack(), others=(SCHMURF, 7, 8))
    text = spreadsheet.write(build_report(campaign.timeline, Language(), Options(players)))
    assert [row[1] for row in csv.reader(io.StringIO(text))][1:] == kinds
