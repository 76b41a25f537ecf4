"""Sides have an attitude, and changing side is a line of the story."""

import json

import pytest
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, last_words, proposed, refused
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.order import Pair
from tracker.encounter.actions.roster import Hide
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.actions.sides import ChangeSide, SetAttitude
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.state import turns
from tracker.encounter.state.sides import Sides, last_side_standing, likely_ending
from tracker.exports.data import report_json
from tracker.exports.formats import FORMATS
from tracker.exports.report import Options, build_report
from tracker.text.language import Language

NEWCOMER, FOES = 7, (SCHMURF, WHELP, 5, 6)


def attitude(campaign, who):
    return campaign.timeline.fight.attitude(campaign.timeline.fight.get(who).side)


@pytest.mark.parametrize(
    ("one", "other", "foes"),
    [
        ("ally", "ally", False), ("ally", "foe", True), ("ally", "wild", True), ("ally", "neutral", False),
        ("foe", "foe", False), ("foe", "wild", True), ("foe", "neutral", False),
        ("wild", "wild", True), ("wild", "neutral", False), ("neutral", "neutral", False),
    ],
)  # fmt: skip
def test_who_fights_whom(campaign, one, other, foes):
    for side, wanted in (("a", one), ("b", other)):
        campaign.do(SetAttitude(side, wanted))
    sides = Sides(campaign.timeline.fight)
    assert (sides.opposed("a", "b"), sides.opposed("b", "a"), sides.opposed("a", "a")) == (foes, foes, False)


def test_two_sides_of_foes_fight_only_where_there_is_no_ally(campaign):
    campaign.add_character(Sheet("Bandit", "NPCs", score=9))
    campaign.do(Wound((LUCILE, FERNAND), 99))
    assert (len(last_side_standing(campaign.timeline.fight)), likely_ending(campaign.timeline.fight)) == (5, "defeat")
    campaign.new_encounter("Brawl")
    for side in ("NPCs", "Foes"):
        campaign.add_character(Sheet(side, side, score=9))
    assert proposed(campaign) == (1, 2)


@pytest.mark.parametrize("side", ["Neutral", "Neutre", "neutres"])
def test_a_neutral_takes_no_turn_is_nobodys_target_and_does_not_delay_victory(campaign, side):
    campaign.add_character(Sheet("Merchant", side, score=9, characteristics={"reflex": 9}))
    assert (attitude(campaign, NEWCOMER), proposed(campaign)) == ("neutral", (LUCILE, SCHMURF))
    exchange(campaign, LUCILE, NEWCOMER, 4)
    campaign.do(NextRound())
    assert NEWCOMER not in proposed(campaign)
    campaign.do(Wound(FOES, 99))
    fight = campaign.timeline.fight
    assert ([each.id for each in last_side_standing(fight)], likely_ending(fight)) == ([LUCILE, FERNAND], "victory")


def test_changing_side_drops_pairings_both_ways_and_is_told(campaign):
    campaign.do(Pair((FERNAND,), SCHMURF))
    exchange(campaign, LUCILE, SCHMURF, 4)
    campaign.do(ChangeSide((SCHMURF,), " megas"))
    assert last_words(campaign) == ("Schmurf goes over to the side “Megas”",) * 2
    pairings = campaign.timeline.fight.pairings.opponents
    assert SCHMURF not in (*pairings, *pairings.values())
    with refused("same_side"):
        campaign.do(ChangeSide((SCHMURF,), "Megas"))


def test_a_new_attitude_drops_the_pairings_of_its_side(campaign):
    campaign.do(SetAttitude("foes", "ally"))
    assert proposed(campaign) is None


def test_reports_start_with_the_sides_as_they_were(campaign):
    exchange(campaign, LUCILE, SCHMURF, 4)
    campaign.do(NextRound())
    campaign.do(ChangeSide((FERNAND,), "Foes"))
    for players in (False, True):
        first, whole = (build_report(campaign.timeline, Language(), Options(players, rounds=n)) for n in ((1, 1), None))
        traitors = [json.loads(report_json.write(each))["combatants"][1] for each in (first, whole)]
        assert [(each["side"], each["attitude"]) for each in traitors] == [("Megas", "ally"), ("Foes", "foe")]
        assert "Fernand — Megas" in FORMATS["txt"].write(whole)


def test_a_heros_change_of_side_stays_in_its_encounter_through_edits(campaign):
    campaign.do(ChangeSide((FERNAND,), "Foes"))
    hero = campaign.timeline.fight.get(FERNAND)
    campaign.edit_character(FERNAND, replace(hero.sheet, armour=2))
    campaign.save_sheets({hero.hero: replace(campaign.library.sheets[hero.hero], armour=3)})
    campaign.do(NextRound())
    sheet = campaign.timeline.fight.get(FERNAND).sheet
    assert (sheet.side, sheet.armour, attitude(campaign, SCHMURF)) == ("Foes", 3, "foe")
    campaign.duplicate_encounter(1)
    assert campaign.timeline.fight.get(FERNAND).sheet.side == campaign.library.sheets[hero.hero].side == "Megas"


def test_another_side_on_a_sheet_is_a_change_of_side_in_play(campaign):
    exchange(campaign, LUCILE, SCHMURF, 4)
    campaign.edit_character(SCHMURF, replace(campaign.timeline.fight.get(SCHMURF).sheet, side="Megas"))
    assert [each.kind for each in campaign.timeline.entries[2:]] == ["side_change"]
    campaign.edit_character(LUCILE, replace(campaign.timeline.fight.get(LUCILE).sheet, side="Rebels"))
    assert attitude(campaign, LUCILE) == "ally"


def test_a_host_changes_side_with_its_mega_and_a_hidden_one_in_silence(campaign):
    campaign.do(EnterHost(LUCILE, SCHMURF))
    campaign.do(ChangeSide((SCHMURF,), "Neutral"))
    assert (attitude(campaign, SCHMURF), campaign.timeline.fight.get(SCHMURF).sheet.side) == ("neutral", "Foes")
    campaign.do(Hide((WHELP,)))
    campaign.do(ChangeSide((WHELP,), "Megas"))
    assert last_words(campaign)[1] is None


@pytest.mark.parametrize("way", ["no side", "a foe's side", "ticked here", "ticked in the library"])
def test_a_player_character_joins_the_heroes_however_the_sheet_came_in(campaign, way):
    tess = Sheet("Tess", {"no side": "", "a foe's side": "Foes"}.get(way, "NPCs"), score=9)
    if way == "ticked here":
        campaign.add_character(tess)
        campaign.edit_character(NEWCOMER, replace(tess, player=True))
    elif way == "ticked in the library":
        for player in (False, True):
            campaign.save_sheets({"tess": replace(tess, player=player)})
        campaign.add_from_library({"tess": 1})
    else:
        campaign.import_sheets({"tess": replace(tess, player=True)}, join=True)
    campaign.do(NextRound())
    assert (campaign.timeline.fight.get(NEWCOMER).sheet.side, attitude(campaign, SCHMURF)) == ("Megas", "foe")


def test_the_next_encounter_starts_from_this_ones_attitudes(campaign):
    campaign.add_character(Sheet("Guard", "Militia", score=9))
    campaign.do(SetAttitude("militia", "ally"))
    campaign.duplicate_encounter(1)
    assert attitude(campaign, NEWCOMER) == "ally"
    campaign.new_encounter("Later")
    campaign.add_character(Sheet("Guard", "Militia", score=9))
    assert attitude(campaign, 1) == "ally"
    campaign.do(SetAttitude("militia", "wild"))
    assert campaign.timeline_of(1).fight.attitude("militia") == "ally"
    assert turns.next_turn(campaign.timeline.fight, campaign.rules) is None
