"""Ammunition, reach, and being disarmed."""

import pytest
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, health, last_words, ready_made, refused
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.characters.stance import Stance
from tracker.encounter.actions.amend import StrikeOut
from tracker.encounter.actions.conditions import EndCondition, GiveCondition
from tracker.encounter.actions.gauges import Reload
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import AreaAttack, SkillTest
from tracker.text.entries import describe
from tracker.text.language import Language

GUNNER = 7
SHEET = Sheet(
    "Gunner",
    "Megas",
    score=9,
    weapons=(Weapon("Pistol", 3, spends="Ammo"), Weapon("Knife", 1)),
    gauges=(Gauge("Ammo", 2),),
)


@pytest.fixture
def armed(campaign):
    campaign.add_character(SHEET)
    return campaign


def shots(campaign):
    return campaign.timeline.fight.get(GUNNER).spent.get("Ammo", 0)


def in_hand(campaign, who=GUNNER):
    return campaign.timeline.fight.stance(who, campaign.rules).weapon


def unspent(campaign, who):
    return campaign.timeline.fight.unspent_turns(campaign.timeline.fight.get(who))


@pytest.mark.parametrize(
    ("pair", "options", "spent"),
    [
        ((GUNNER, SCHMURF), {}, 1),
        ((SCHMURF, GUNNER), {}, 1),
        ((GUNNER, SCHMURF), {"intent": AreaAttack(), "others": (WHELP, 5)}, 1),
        ((SCHMURF, GUNNER), {"intent": AreaAttack()}, 0),
        ((GUNNER, SCHMURF), {"wounding": False}, 0),
        ((GUNNER, SCHMURF), {"intent": SkillTest(gauge="will")}, 0),
        ((GUNNER, Difficulty(9)), {}, 0),
        ((SCHMURF, GUNNER), {"reactive_stance": Stance("score", weapon="Pistol", defending=True)}, 0),
    ],
)
def test_a_weapon_spends_a_point_in_each_exchange_in_which_it_could_wound(armed, pair, options, spent):
    exchange(armed, *pair, 7, **options)
    assert shots(armed) == spent


def test_an_empty_weapon_gives_way_to_another_until_it_is_reloaded(armed):
    for _ in range(2):
        entry = exchange(armed, GUNNER, SCHMURF, 7)
    assert (describe(Language(), entry).details[-1], in_hand(armed)) == ("Gunner: Ammo 0/2", "Knife")
    assert (
        exchange(armed, GUNNER, SCHMURF, 7, active_stance=Stance("score", weapon="Pistol")).exchange.active.weapon == 3
    )
    assert exchange(armed, GUNNER, SCHMURF, 7).exchange.active.weapon == 1
    armed.do(NextRound())
    armed.do(Reload((GUNNER, LUCILE)))
    assert (shots(armed), in_hand(armed), unspent(armed, GUNNER), unspent(armed, LUCILE)) == (0, "Pistol", 0, 1)
    assert last_words(armed) == ("Gunner reloads",) * 2
    with refused("nothing_to_reload"):
        armed.do(Reload((GUNNER,)))


def test_striking_out_a_reload_marks_the_shots_that_it_allowed(armed):
    for _ in range(2):
        exchange(armed, GUNNER, SCHMURF, 7)
    armed.do(Reload((GUNNER,)))
    reload, shot = armed.timeline.entries[-1], exchange(armed, GUNNER, SCHMURF, 7)
    armed.do(StrikeOut(reload.id))
    marks = describe(Language(), armed.timeline.entry(shot.id)).marks
    assert marks == ("Since a correction, Gunner could not have used that weapon",)


def test_a_mega_spends_the_ammunition_of_her_host(armed):
    armed.do(EnterHost(LUCILE, GUNNER))
    exchange(armed, GUNNER, SCHMURF, 7)
    assert (shots(armed), armed.timeline.fight.get(LUCILE).spent) == (1, {})


def test_one_who_is_disarmed_fights_bare_handed_then_takes_the_same_weapon_again(campaign):
    campaign.do(GiveCondition((LUCILE,), ready_made("disarmed")))
    assert exchange(campaign, LUCILE, SCHMURF, 7).exchange.active.stance == Stance("reflex", "unarmed")
    campaign.do(EndCondition((LUCILE,), "house:disarmed"))
    assert in_hand(campaign, LUCILE) == "Sabre"


def test_one_who_is_shot_at_only_defends_and_keeps_the_turn_until_they_meet_hand_to_hand(campaign):
    missed = exchange(campaign, FERNAND, WHELP, 2)
    assert (health(campaign, FERNAND), unspent(campaign, WHELP)) == ([18], 1)
    assert describe(Language(), missed).details[0].endswith("out of reach")
    exchange(campaign, WHELP, FERNAND, 8)
    campaign.do(NextRound())
    exchange(campaign, FERNAND, WHELP, 2)
    assert (health(campaign, FERNAND), unspent(campaign, WHELP)) == ([13], 0)


@pytest.mark.parametrize("why", ["the house rule is off", "the GM says so", "they can shoot back"])
def test_a_missed_shot_is_answered(campaign, why):
    campaign.change_rules(replace(campaign.rules, out_of_reach=why != "the house rule is off"))
    campaign.add_character(replace(SHEET, side="Foes"))
    target = GUNNER if why == "they can shoot back" else WHELP
    assert exchange(campaign, FERNAND, target, 2, within_reach=why == "the GM says so").exchange.reactive.dealt > 0


def test_a_weapon_spends_only_a_gauge_of_its_sheet(campaign):
    with refused("unknown_gauge"):
        campaign.add_character(replace(SHEET, gauges=()))
