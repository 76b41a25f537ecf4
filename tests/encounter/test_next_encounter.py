"""Going on to the next encounter with the same heroes, and what the players see of them."""

import pytest
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, give, health, names, refused
from tracker.campaign import Campaign
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.gauges import ChangeGauge
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.roster import Add, Recruit
from tracker.encounter.actions.sides import ChangeSide
from tracker.encounter.actions.transfert import EnterHost, ToggleSecrecy
from tracker.encounter.log.public_view import public_view
from tracker.rules.house import HouseRules

FOES = (3, 4, 5, 6)
ZOE = Sheet("Zoé", "Megas", player=True, health=12)


def hero(campaign, name):
    (found,) = (each for each in campaign.timeline.fight.combatants.values() if each.sheet.name == name)
    return found


def everything(campaign):
    fights = {key: campaign.timeline_of(key).fight for key, each in campaign.encounters.items() if not each.deleted}
    return fights, campaign.encounter, campaign.players_encounter, campaign.library.sheets


def prepare(campaign, *recruits):
    campaign.new_encounter("The tower")
    campaign.do(Add((Recruit(Sheet("Guard", "Foes", score=9)), *recruits)))
    campaign.open_encounter(1)
    return 2


def test_they_are_the_same_people_as_they_were_left(campaign):
    campaign.change_rules(HouseRules(indicators="full"))
    campaign.set_portrait((LUCILE,), b"a picture")
    for command in (
        Wound((LUCILE,), 9),
        ChangeGauge((LUCILE,), "will", -2),
        give((LUCILE,), "Cursed"),
        give((LUCILE,), "Dazed", lasts="encounter"),
        EnterHost(FERNAND, SCHMURF),
        ChangeSide((LUCILE,), "Foes"),
    ):
        campaign.do(command)
    was = hero(campaign, "Lucile")
    campaign.next_encounter("The tower")
    now = hero(campaign, "Lucile")
    assert names(campaign) == ["Lucile", "Fernand", "Fernand (Schmurf)"]
    assert (now.hero, now.sheet.portrait, now.sheet.side) == (was.hero, was.sheet.portrait, "Megas")
    assert (now.health, now.spent, [each.name for each in now.conditions]) == (6, {"will": 2}, ["Cursed"])
    assert (campaign.status(2), campaign.status(1)) == ("prepared", "in_play")


def test_one_who_is_there_already_is_only_brought_up_to_date(campaign):
    lucile = hero(campaign, "Lucile")
    tower = prepare(campaign, Recruit(lucile.sheet, hero=lucile.hero))
    campaign.do(Wound((LUCILE,), 9))
    campaign.next_encounter(tower)
    assert (names(campaign), health(campaign, 2)) == (["Guard", "Lucile", "Fernand"], [6])


def test_a_hero_with_no_library_sheet_comes_too(campaign):
    campaign.remove_sheets([hero(campaign, "Lucile").hero])
    campaign.do(Wound((LUCILE,), 9))
    campaign.do(ChangeSide((LUCILE,), "Foes"))
    campaign.next_encounter("The tower")
    assert (hero(campaign, "Lucile").health, hero(campaign, "Lucile").sheet.side) == (6, "Megas")


@pytest.mark.parametrize("waiting", [(), (Recruit(ZOE),)])
def test_so_does_a_player_character_of_an_imported_encounter(campaign, waiting):
    tower = prepare(campaign, *waiting)
    campaign.do(Add((Recruit(ZOE),)))
    campaign.do(Wound((hero(campaign, "Zoé").id,), 5))
    campaign.next_encounter(tower)
    assert (hero(campaign, "Zoé").health, campaign.catching_up()) == (7, [])


def test_a_hero_takes_the_place_of_their_imported_namesake(campaign):
    lucile = hero(campaign, "Lucile")
    tower = prepare(campaign, Recruit(replace(lucile.sheet, armour=5)))
    campaign.do(Wound((LUCILE,), 9))
    campaign.next_encounter(tower)
    now = hero(campaign, "Lucile")
    assert (now.hero, now.sheet, now.health) == (lucile.hero, lucile.sheet, 6)


@pytest.mark.parametrize(("fallen", "outcome"), [(FOES, "victory"), ((LUCILE, FERNAND), "defeat"), ((LUCILE,), None)])
def test_a_fight_that_is_won_or_lost_is_ended_on_the_way(campaign, fallen, outcome):
    campaign.do(Wound(fallen, 99))
    campaign.next_encounter("The tower")
    assert campaign.timeline_of(1).fight.outcome == outcome


@pytest.mark.parametrize("prepared", [True, False])
def test_one_undo_takes_it_back_even_after_a_restart(campaign, backups, prepared):
    target = prepare(campaign) if prepared else "The tower"
    campaign.do(Wound((LUCILE, *FOES), 99))
    before = everything(campaign)
    campaign.next_encounter(target)
    after = everything(campaign)
    campaign.close()
    with Campaign.open(campaign.path, backups) as again:
        again.undo()
        assert everything(again) == before
    with Campaign.open(campaign.path, backups) as again:
        again.redo()
        assert everything(again) == after


def test_undoing_in_the_old_encounter_leaves_alone_what_was_played_in_the_next(campaign):
    campaign.do(Wound(FOES, 99))
    campaign.next_encounter("The tower")
    campaign.do(Wound((LUCILE,), 3))
    tower = campaign.timeline.fight
    campaign.open_encounter(1)
    campaign.undo()
    assert (campaign.timeline.fight.outcome, everything(campaign)[0][2]) == (None, tower)


def test_a_refused_name_ends_nothing(campaign):
    campaign.do(Wound(FOES, 99))
    before = everything(campaign)
    with refused("too_long"):
        campaign.next_encounter("x" * 999)
    assert everything(campaign) == before


def test_a_secret_transfert_stays_secret_in_the_next_encounter(campaign):
    campaign.duplicate_encounter(1)
    campaign.open_encounter(1)
    campaign.do(EnterHost(LUCILE, SCHMURF))
    campaign.do(ToggleSecrecy((LUCILE,)))
    campaign.next_encounter("The tower")
    for timeline in (campaign.timeline, campaign.up_to_date(2)):
        assert timeline.fight.get(LUCILE).host
        assert not any(each.in_host or "(" in each.name for each in public_view(timeline, campaign.rules).combatants)
