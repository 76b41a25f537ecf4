"""Health outside an exchange: healing, maximums and the kinds of wound."""

import pytest
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, health, refused
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.health import Heal, Wound
from tracker.rules.house import HouseRules

NEWCOMER = 7


def edit(campaign, who, **changes):
    campaign.edit_character(who, replace(campaign.timeline.fight.get(who).sheet, **changes))


def test_only_the_hurt_are_healed(campaign):
    with refused("nobody_hurt"):
        campaign.do(Heal((LUCILE, FERNAND), 2))
    campaign.do(Wound((LUCILE,), 5))
    change = campaign.do(Heal((LUCILE, FERNAND), 2))
    assert ([event.who for event in change.added], health(campaign, LUCILE, FERNAND)) == ([LUCILE], [12, 18])


@pytest.mark.parametrize(("damage", "left"), [(20, 10), (21, 0)])
def test_a_higher_maximum_keeps_wounds_and_does_not_raise_the_fallen(campaign, damage, left):
    campaign.do(Wound((SCHMURF,), damage))
    edit(campaign, SCHMURF, health=30)
    assert health(campaign, SCHMURF) == [left]


def test_a_house_rule_leaves_the_maximum_of_those_present_until_their_constitution_changes(campaign):
    campaign.add_character(Sheet("Guard", characteristics={"constitution": 4}))
    campaign.change_rules(HouseRules(health_factor=5))
    edit(campaign, NEWCOMER, armour=2)
    assert campaign.timeline.fight.get(NEWCOMER).max_health == 12
    edit(campaign, NEWCOMER, characteristics={"constitution": 6})
    assert campaign.timeline.fight.get(NEWCOMER).max_health == 30


@pytest.mark.parametrize("steps", [(1, 9, 14), (9, 9, 14), (4, 9, 9)])
def test_each_kind_of_wound_needs_a_range_of_its_own(campaign, steps):
    with refused("wound_steps"):
        campaign.change_rules(HouseRules(wound_steps=steps))
