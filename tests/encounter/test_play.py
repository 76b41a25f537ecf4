import pytest
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, give, health, names, refused, state
from tracker.base import limits
from tracker.campaign import Campaign
from tracker.characters.sheet import Sheet, Specialisation, Weapon
from tracker.characters.stance import Stance
from tracker.encounter.actions.amend import StrikeOut
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.health import Heal, Wound
from tracker.encounter.actions.order import Pair, Reorder
from tracker.encounter.actions.roster import Duplicate, Hide, Remove
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.state import turns
from tracker.encounter.state.exchange import Difficulty, first_score
from tracker.encounter.state.sides import last_side_standing
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules


def proposed(campaign):
    turn = turns.next_turn(campaign.timeline.fight, campaign.rules)
    return turn and (turn.active, turn.reactive)


@pytest.mark.parametrize(
    ("dice", "category", "left"),
    [
        ((4,), "tie", [15, 21]),
        ((9,), "wound", [15, 14]),
        ((2,), "wound", [12, 21]),
        ((9, 12), "double_wound", [12, 14]),
        ((4, 5), "scratch", [15, 21]),
        ((3, 5), "miss", [15, 21]),
    ],
)
def test_what_the_dice_do(campaign, dice, category, left):
    assert (exchange(campaign, LUCILE, SCHMURF, *dice).category, health(campaign, LUCILE, SCHMURF)) == (category, left)


def test_both_can_fall_in_one_exchange(campaign):
    campaign.do(Wound((LUCILE, SCHMURF), 14))
    assert len(exchange(campaign, LUCILE, SCHMURF, 9, 12).fallen) == 2


def test_winning_without_wounding(campaign):
    dodging = Stance("strength", "unarmed", defending=True)
    assert exchange(campaign, LUCILE, SCHMURF, 2, reactive_stance=dodging).category == "win"
    assert exchange(campaign, LUCILE, SCHMURF, 12, wounding=False).category == "win"
    assert exchange(campaign, LUCILE, Difficulty(16), 2).category == "failure"
    campaign.add_character(Sheet("Golem", score=12, armour=9))
    assert exchange(campaign, LUCILE, 7, 8).category == "held"
    assert health(campaign, LUCILE, SCHMURF, 7) == [15, 21, 15]


def test_a_hazard_wounds(campaign):
    exchange(campaign, LUCILE, Difficulty(13, hazard=True, bonus=2), 5)
    assert health(campaign, LUCILE) == [15 - (3 + 2 - 1)]


def test_health_stays_within_its_bounds(campaign):
    campaign.do(Wound((LUCILE,), 400))
    campaign.do(Heal((LUCILE,), 5))
    assert health(campaign, LUCILE) == [5]
    campaign.do(Heal((LUCILE,), 50))
    assert health(campaign, LUCILE) == [15]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Resolve(LUCILE, LUCILE, Roll(7)), "against_itself"),
        (Resolve(LUCILE, WHELP, Roll(7)), "removed"),
        (Resolve(LUCILE, 5, Roll(7)), "out_of_fight"),
        (Resolve(LUCILE, SCHMURF, Roll(13)), "bad_total"),
        (Resolve(LUCILE, Difficulty(100), Roll(7)), "out_of_range"),
        (Resolve(LUCILE, SCHMURF, Roll(7), active_stance=Stance(modifier=100)), "out_of_range"),
        (Wound((LUCILE,), -3), "out_of_range"),
        (give((LUCILE,), " "), "empty"),
    ],
)
def test_a_refusal_changes_nothing(campaign, command, code):
    campaign.do(Remove((WHELP,)))
    campaign.do(Wound((5,), 9))
    before, stored = state(campaign), campaign.path.read_bytes()
    with refused(code):
        campaign.do(command)
    assert (state(campaign), campaign.path.read_bytes()) == (before, stored)


@pytest.mark.parametrize(
    ("sheet", "count", "code"),
    [
        (Sheet(""), 1, "empty"),
        (Sheet("x" * 201), 1, "too_long"),
        (Sheet("x", notes="x" * 20_001), 1, "too_long"),
        (Sheet("x", health=10_000), 1, "out_of_range"),
        (Sheet("x"), 495, "too_many_combatants"),
    ],
)
def test_limits(campaign, sheet, count, code):
    with refused(code):
        campaign.add_character(sheet, count)


def test_a_weapon_finds_what_it_is_used_with():
    sheet = Sheet(
        "x",
        characteristics={"reflex": 3, "strength": 5},
        skills={"melee": 4, "ranged": 2},
        specialisations=(Specialisation("melee", "axe", 2),),
        weapons=(Weapon("Axe"),),
    )
    assert first_score(sheet, HouseRules()) == 5 + 4 + 2


def test_proposals_go_round_the_order(campaign):
    played = []
    while pair := proposed(campaign):
        played.append(pair)
        exchange(campaign, *pair, 7, wounding=False)
    assert played == [(LUCILE, SCHMURF), (FERNAND, WHELP), (5, LUCILE), (6, FERNAND)]
    assert turns.round_complete(campaign.timeline.fight)
    campaign.do(NextRound())
    assert proposed(campaign) == (LUCILE, SCHMURF)


def test_an_order_set_by_hand(campaign):
    campaign.do(Reorder((5, SCHMURF, LUCILE)))
    campaign.do(Pair((5,), FERNAND))
    assert proposed(campaign) == (5, FERNAND)


def test_one_side_left_standing(campaign):
    assert last_side_standing(campaign.timeline.fight) is None
    campaign.do(Wound((3, 4, 5, 6), 30))
    assert [each.id for each in last_side_standing(campaign.timeline.fight)] == [LUCILE, FERNAND]


def test_a_condition_counts_runs_out_and_comes_back_on_undo(campaign):
    campaign.do(give((LUCILE,), "Stunned", -2, 2))
    campaign.do(NextRound())
    assert exchange(campaign, LUCILE, SCHMURF, 6).exchange.balance == 1
    campaign.do(NextRound())
    assert (campaign.timeline.entries[-1].kind, campaign.timeline.fight.get(LUCILE).conditions) == ("condition_end", ())
    campaign.undo()
    assert campaign.timeline.fight.get(LUCILE).conditions[0].name == "Stunned"


def test_later_edits_and_rules_leave_the_past_alone(campaign):
    entry = exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.change_rules(HouseRules(margin_factor=2))
    campaign.edit_character(SCHMURF, Sheet("Ogre", score=9, health=30, armour=1))
    assert campaign.timeline.entry(entry.id) == entry
    assert health(campaign, SCHMURF) == [23]
    assert exchange(campaign, LUCILE, SCHMURF, 9).wounds[0][1] == 11


def test_copies_are_numbered_and_hiding_leaves_no_gap(campaign):
    campaign.new_encounter("Gate")
    campaign.add_character(Sheet("Guard"))
    campaign.add_character(Sheet("Guard"), hidden=True)
    assert names(campaign) == ["Guard", "Guard A"]
    campaign.do(Duplicate((1,)))
    campaign.add_character(Sheet("Guard"))
    assert names(campaign) == ["Guard 1", "Guard A", "Guard 2", "Guard 3"]
    campaign.do(Hide((3,)))
    assert names(campaign) == ["Guard 1", "Guard A", "Guard B", "Guard 2"]
    campaign.do(Hide((2,), hidden=False))
    assert names(campaign) == ["Guard 1", "Guard 3", "Guard B", "Guard 2"]


def test_a_full_log_is_exact_and_can_still_be_corrected(campaign, monkeypatch):
    monkeypatch.setattr(limits, "LOG_ENTRIES", 3)
    entry = exchange(campaign, LUCILE, SCHMURF, 9)
    with refused("log_full"):
        campaign.do(Wound((LUCILE, FERNAND), 1))
    campaign.do(Wound((LUCILE,), 1))
    before, timeline, lucile = state(campaign), campaign.timeline, campaign.timeline.fight.get(LUCILE)
    with refused("log_full"):
        campaign.save_sheets({lucile.hero: replace(lucile.sheet, armour=3)})
    assert (state(campaign), campaign.timeline is timeline) == (before, True)
    campaign.do(StrikeOut(entry.id))
    assert state(Campaign.view(campaign.path)) == state(campaign)
