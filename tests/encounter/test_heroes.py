import pytest
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, exchange, health, refused
from tracker.encounter.actions.encounter import Resume
from tracker.encounter.actions.health import Rest, Wound
from tracker.encounter.actions.roster import Remove
from tracker.encounter.actions.rounds import NextRound
from tracker.rules.house import HouseRules


@pytest.fixture
def two(campaign):
    """Lucile is left on 12 in the first encounter. The second, a copy, is open and not started."""
    exchange(campaign, LUCILE, SCHMURF, 9, 12)
    campaign.duplicate_encounter(1)
    return campaign


def test_wounds_come_in_as_a_logged_event_when_play_starts(two):
    assert (health(two, LUCILE), two.status(2)) == ([15], "prepared")
    exchange(two, LUCILE, SCHMURF, 4)
    assert health(two, LUCILE, SCHMURF) == [12, 21]
    assert [entry.kind for entry in two.timeline.entries] == ["round", "carried", "exchange"]
    assert (two.status(1), two.status(2)) == ("paused", "in_play")


def test_undoing_in_an_old_encounter_leaves_the_new_one_alone(two):
    two.do(Wound((LUCILE,), 2))
    two.open_encounter(1)
    assert health(two, LUCILE) == [12]
    two.undo()
    two.open_encounter(2)
    assert (health(two, LUCILE), two.catching_up()) == ([10], [])


def test_resuming_brings_wounds_back_the_other_way(two):
    two.do(Wound((LUCILE,), 2))
    two.open_encounter(1)
    two.do(Resume())
    assert health(two, LUCILE, SCHMURF) == [10, 14]


def test_a_hero_who_leaves_keeps_their_wounds_until_a_rest(two):
    hero = two.timeline.fight.get(LUCILE).hero
    two.do(Wound((LUCILE, FERNAND), 2))
    two.do(Remove((LUCILE,)))
    assert two.hero_statuses()[hero].wounds == 5
    two.do(Rest())
    assert {each.wounds for each in two.hero_statuses().values()} == {0}


def test_a_hero_added_from_the_library_arrives_wounded_and_only_once(two):
    hero = two.timeline.fight.get(LUCILE).hero
    two.new_encounter("Later")
    two.add_from_library({hero: 1})
    assert health(two, 1) == [12]
    with refused("hero_twice"):
        two.add_from_library({hero: 1})


def test_a_heros_sheet_is_one_sheet(two):
    lucile = two.timeline.fight.get(LUCILE)
    two.edit_character(LUCILE, replace(lucile.sheet, armour=4))
    assert two.library.sheets[lucile.hero].armour == 4
    two.undo()
    assert two.library.sheets[lucile.hero].armour == 1
    two.redo()
    two.open_encounter(1)
    two.do(Resume())
    assert two.timeline.fight.get(LUCILE).sheet.armour == 4


def test_a_deleted_encounter_comes_back_whole(two):
    two.delete_encounter(1)
    assert two.find_encounter("ambush at the transit point") is None
    two.restore_encounter(1)
    two.open_encounter(two.find_encounter("ambush at the transit point"))
    assert health(two, SCHMURF) == [14]


def test_an_undone_edit_stays_undone_after_the_library_has_moved_on(campaign):
    campaign.edit_character(LUCILE, replace(campaign.timeline.fight.get(LUCILE).sheet, armour=4))
    campaign.change_rules(HouseRules(penalties=True))
    campaign.undo()
    campaign.do(NextRound())
    assert (campaign.timeline.fight.get(LUCILE).sheet.armour, campaign.rules.penalties) == (1, True)
    campaign.undo(library=True)
    campaign.do(NextRound())
    assert (campaign.timeline.fight.get(LUCILE).sheet.armour, campaign.rules.penalties) == (1, False)


def test_a_deleted_rehearsal_counts_for_nothing_until_it_is_restored(two):
    hero = two.timeline.fight.get(LUCILE).hero
    two.new_encounter("The real one")
    two.add_from_library({hero: 1})
    two.delete_encounter(1)
    assert [event.wounds for event in two.catching_up()] == [0]
    two.restore_encounter(1)
    assert (two.catching_up(), health(two, 1)) == ([], [12])
