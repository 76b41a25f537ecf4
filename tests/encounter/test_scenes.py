"""What an exchange is for: tests, healing, help, area attacks; and what surrounds them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import strategies
from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, give, health, play_on, refused
from tests.support.yardsticks import icepool_extended_test
from tracker.base.refusal import Refusal
from tracker.campaign import Campaign
from tracker.characters.sheet import Sheet, Weapon
from tracker.characters.stance import Stance, wielding
from tracker.encounter.actions.amend import Correct, Overrule, StrikeOut
from tracker.encounter.actions.encounter import Named, Resume, Resumed
from tracker.encounter.actions.ending import End, Withdraw
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.roster import Add, Recruit
from tracker.encounter.actions.rounds import NextRound, Pass, RoundStarted
from tracker.encounter.log.statistics import tallies
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.encounter.state import turns
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import (
    AreaAttack,
    Extension,
    SkillTest,
    intent_for,
)
from tracker.encounter.state.revision import Aim, Revision
from tracker.encounter.state.setup import Setup
from tracker.encounter.state.sides import last_side_standing
from tracker.forecasts.extended import forecast_test
from tracker.forecasts.lineup import lineup
from tracker.rules.conditions import HELPED, ConditionKind
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules
from tracker.text.entries import describe
from tracker.text.language import Language

MEDIC = Stance("intellect", "Médecine")
AREA = AreaAttack()


def fight(campaign):
    return campaign.timeline.fight


def aid(campaign, purpose, who, beneficiary, roll, difficulty=7):
    intent = intent_for(purpose, beneficiary)
    campaign.do(Resolve(who, Difficulty(difficulty), roll and Roll(roll), intent=intent))
    return campaign.timeline.entries[-1]


def attack_scores(timeline, rules):
    """Of everyone as attacker and as target, without wound penalties or help."""
    scores = {}
    for who in timeline.fight.combatants:
        for setup in (Setup(who, 0), Setup(0, who)):
            each = setup.participant(who, timeline.fight, rules)
            helped = sum(condition.modifier for condition in each.conditions if condition.name == HELPED)
            scores[who, setup.active] = (each.stance, each.score - helped)
    return scores


@settings(max_examples=60)
@given(st.data(), st.booleans())
def test_no_test_healing_or_help_changes_anyones_next_attack_score(data, outnumbered):
    rules, sheet = HouseRules(outnumbered=outnumbered), Sheet("Guard", skills={"Médecine": 9, "melee": 2}, health=99)
    timeline = Timeline(numbered([Named("Fight"), RoundStarted(1), Resumed(1)]))
    play_on(timeline, Add((Recruit(sheet, 4),)), rules)
    ids = st.integers(1, 4)
    stances = st.builds(Stance, st.just("reflex"), modifier=st.integers(0, 3), defending=st.booleans())
    for _ in range(6):
        with suppress(Refusal):
            play_on(
                timeline, data.draw(st.builds(Resolve, ids, ids, strategies.rolls, st.none(), stances, stances)), rules
            )
        before = attack_scores(timeline, rules)
        with suppress(Refusal):
            play_on(timeline, data.draw(strategies.scene_commands(ids)), rules)
        assert attack_scores(timeline, rules) == before


def test_defend_only_ends_with_the_next_attack(campaign):
    exchange(campaign, SCHMURF, LUCILE, 7, reactive_stance=Stance("reflex", defending=True))
    assert exchange(campaign, WHELP, LUCILE, 7).exchange.reactive.stance.defending
    assert exchange(campaign, LUCILE, SCHMURF, 9).wounds[0][1] == 7
    assert exchange(campaign, WHELP, LUCILE, 7).exchange.reactive.stance.weapon == "Sabre"


def test_first_aid_gives_the_margin_and_a_failure_does_nothing(campaign):
    campaign.do(Wound((LUCILE,), 15))
    assert (aid(campaign, "healing", FERNAND, LUCILE, 5).category, health(campaign, LUCILE)) == ("failure", [0])
    entry = aid(campaign, "healing", FERNAND, LUCILE, 11)
    assert (describe(Language(), entry).headline, health(campaign, LUCILE)) == ("Fernand treats Lucile", [4])
    campaign.do(Overrule(entry.id, 0, 6))
    assert (health(campaign, LUCILE), tallies(campaign.timeline.entries)[FERNAND].healing_given) == ([6], 6)
    with refused("nobody_hurt"):
        aid(campaign, "healing", LUCILE, FERNAND, 11)


@pytest.mark.parametrize(("roll", "bonus"), [(None, 1), (4, 0), (5, 0), (8, 1), (9, 2)])
def test_help_counts_for_the_allys_next_exchange_only(campaign, roll, bonus):
    aid(campaign, "help", FERNAND, LUCILE, roll)
    assert [exchange(campaign, LUCILE, SCHMURF, 2).exchange.active.score for _ in range(2)] == [12 + bonus, 12]


def test_an_area_attack_has_one_roll_and_a_result_for_each_target(campaign):
    campaign.add_character(Sheet("Golem", "Foes", score=16))
    campaign.add_character(Sheet("Knight", "Foes", score=8, armour=2))
    entry = exchange(campaign, LUCILE, SCHMURF, 7, intent=AREA, others=(WHELP, 7, 8))
    assert health(campaign, LUCILE, SCHMURF, WHELP, 7, 8) == [15, 21 - 5, 9 - 6, 15, 15 - 4]
    counted = tallies([entry])
    assert (counted[LUCILE].rolls, counted[LUCILE].won, counted[LUCILE].damage_dealt, counted[7].won) == (1, 1, 15, 1)
    kept = (Revision(None, overrule=1, who=WHELP), Revision(None, who=5))
    campaign.do(Correct(entry.id, Revision(Roll(5)), Revision(None), kept))
    assert health(campaign, SCHMURF, WHELP, 5, 8) == [21 - 3, 9 - 1, 9 - 4, 15]


def test_an_extended_test_adds_margins_until_one_side_leads_by_the_goal(campaign):
    def chase(active, reactive, roll):
        setup = Setup(active, reactive, wounding=False, intent=SkillTest("Chase")).extended(fight(campaign), 6)
        campaign.do(Resolve.of(setup, fight(campaign), campaign.rules, Roll(roll), None))
        return describe(Language(), campaign.timeline.entries[-1]).details[-1]

    assert chase(FERNAND, WHELP, 10) == "Extended test: Fernand leads, 4 of 6"
    first = campaign.timeline.entries[-1]
    assert chase(WHELP, FERNAND, 12) == "Extended test: nobody leads"
    campaign.do(NextRound())
    campaign.do(Pass((LUCILE,)))
    assert turns.next_turn(fight(campaign), campaign.rules).intent.extension == Extension(1, 6, 1)
    assert chase(FERNAND, WHELP, 2) == "Extended test: Schmurf whelp 1 leads, 4 of 6"
    campaign.do(StrikeOut(first.id))
    assert [(each.total, each.decided) for each in fight(campaign).shown_tests()] == [(-8, True)]


@pytest.mark.parametrize(
    ("balance", "simultaneous", "goal", "lead"),
    [(0, False, 6, 0), (1, False, 6, -4), (-2, True, 5, 3), (9, False, 3, 0)],
)
def test_the_forecast_of_an_extended_test_agrees_with_icepool(balance, simultaneous, goal, lead):
    wins, length = icepool_extended_test(balance, simultaneous, goal, lead)
    ours = forecast_test(balance, simultaneous, goal, lead)
    assert (ours.wins, ours.exchanges) == (pytest.approx(wins, abs=1e-12), pytest.approx(length, abs=1e-5))


def test_conditions_apply_in_their_scope_and_one_for_an_exchange_is_spent_by_it(campaign):
    campaign.do(give((LUCILE,), "house:cover", 2, scope="reactive"))
    campaign.do(give((LUCILE,), "house:aiming", 1, scope="active", lasts="exchange"))
    assert exchange(campaign, SCHMURF, LUCILE, 12).exchange.reactive.score == 14
    aimed = exchange(campaign, LUCILE, SCHMURF, 2)
    assert (aimed.exchange.active.score, Setup(LUCILE).participant(LUCILE, fight(campaign), campaign.rules).score) == (
        13,
        12,
    )
    campaign.do(StrikeOut(aimed.id))
    assert len(fight(campaign).get(LUCILE).conditions) == 2


def test_the_campaign_remembers_the_gms_own_conditions_and_characteristics(campaign):
    campaign.do(give((LUCILE,), "Blinded", -3, 2, "active"))
    exchange(campaign, LUCILE, Difficulty(9), 7, active_stance=Stance("will", "Médecine"), intent=SkillTest())
    campaign.new_encounter("Later")
    again = Campaign.view(campaign.path)
    assert again.condition_kinds()[-1] == ConditionKind("Blinded", -3, "active", 2)
    assert again.characteristic_for(Sheet("x"), "Médecine") == "will"


def test_outnumbered(campaign):
    campaign.change_rules(HouseRules(outnumbered=True))
    scores = [exchange(campaign, foe, LUCILE, 12).exchange.reactive.score for foe in (4, 4, 5, 6)]
    campaign.do(NextRound())
    assert [*scores, exchange(campaign, 4, LUCILE, 12).exchange.reactive.score] == [12, 12, 11, 10, 12]


def test_where_players_roll_the_hero_is_active_and_the_odds_are_the_same(campaign):
    campaign.change_rules(HouseRules(outnumbered=True, reacting_is_acting=False))
    campaign.do(give((LUCILE,), "house:cover", 2, scope="reactive"))
    campaign.do(Pass((LUCILE, FERNAND, 4, 5, 6)))
    exchange(campaign, 5, LUCILE, 11)
    balances = []
    for players_roll in (False, True):
        rules = replace(campaign.rules, players_roll=players_roll)
        turn = turns.next_turn(fight(campaign), rules)
        balances.append((turn.active, turn.exchanges(fight(campaign), rules, None, None)[0].balance))
    assert balances == [(SCHMURF, -4), (LUCILE, 4)]
    campaign.do(Resolve.of(turn, fight(campaign), rules, Roll(7), None))
    assert turns.round_complete(fight(campaign))


def test_one_who_surrenders_has_no_turn_and_the_fight_is_won(campaign):
    campaign.do(Withdraw((SCHMURF, 4), "surrendered"))
    assert turns.next_turn(fight(campaign), campaign.rules).reactive == 5
    campaign.do(Withdraw((5, 6), "fled"))
    assert (len(last_side_standing(fight(campaign))), lineup(fight(campaign), campaign.rules)) == (2, None)
    campaign.do(End())
    campaign.do(Wound((LUCILE,), 3))
    aid(campaign, "healing", FERNAND, LUCILE, 12)
    assert (fight(campaign).outcome, campaign.status(1)) == ("victory", "ended")
    campaign.do(Withdraw((5,), ""))
    assert (campaign.status(1), last_side_standing(fight(campaign))) == ("ended", None)


def test_a_correction_changes_purpose_weapon_and_target_with_the_sheets_of_its_time(campaign):
    entry, dice = exchange(campaign, LUCILE, SCHMURF, 9), Revision(Roll(9))
    campaign.edit_character(WHELP, Sheet("Ogre", score=30, health=9))
    pistol = Stance("perception", "ranged", weapon="Pistol")
    campaign.do(Correct(entry.id, replace(dice, stance=pistol), Revision(None, who=WHELP)))
    assert health(campaign, SCHMURF, WHELP) == [21, 9 - (3 + 3)]
    campaign.do(
        Correct(entry.id, replace(dice, stance=MEDIC), Revision(None), aim=Aim("test", "Bluff", wounding=False))
    )
    assert (health(campaign, WHELP), fight(campaign).stance(LUCILE, campaign.rules).weapon) == ([9], "Sabre")
    assert "purpose Attack → Test" in describe(Language(), campaign.timeline.entry(entry.id)).marks[0]
    with refused("against_itself"):
        campaign.do(Correct(entry.id, dice, Revision(None, who=LUCILE)))


def test_nobody_is_proposed_a_foe_whom_they_cannot_see(campaign):
    campaign.add_character(Sheet("Sniper", "Foes", score=12), hidden=True)
    exchange(campaign, FERNAND, 5, 7)
    exchange(campaign, 7, FERNAND, 4)
    campaign.do(NextRound())
    campaign.do(Pass((LUCILE,)))
    assert turns.next_turn(fight(campaign), campaign.rules).reactive == 5
    campaign.do(Withdraw((3, 4, 5, 6), "fled"))
    assert turns.next_turn(fight(campaign), campaign.rules).reactive is None


@pytest.mark.parametrize("where", ["fight", "library", "another encounter"])
@pytest.mark.parametrize(("wounds", "expected"), [(10, [1, 5]), (15, [0, 0]), (3, [5, 12])])
def test_changing_the_maximum_and_back_gives_the_earlier_health(campaign, where, wounds, expected):
    campaign.do(Wound((LUCILE,), wounds))
    lucile, healths = fight(campaign).get(LUCILE), []
    for most in (8, 15):
        sheet = replace(lucile.sheet, health=most)
        if where == "another encounter":
            campaign.duplicate_encounter(1)
        campaign.edit_character(LUCILE, sheet) if where == "fight" else campaign.save_sheets({lucile.hero: sheet})
        campaign.do(Resume())
        healths += health(campaign, LUCILE)
    assert healths == expected


@pytest.mark.parametrize(
    ("name", "characteristic", "skill"),
    [
        ("Pistolet", "perception", "ranged"),
        ("Fusil d’assaut", "perception", "ranged"),
        ("ARBALÈTE lourde", "perception", "ranged"),
        ("Lance-grenades", "perception", "ranged"),
        ("Longbow", "perception", "ranged"),
        ("Grenades", "reflex", "thrown"),
        ("Couteau de lancer", "reflex", "thrown"),
        ("Lance", "strength", "melee"),
        ("Sabre laser", "strength", "melee"),
        ("Épée à deux mains", "strength", "melee"),
        ("Crocs", "strength", "unarmed"),
        ("Claws", "strength", "unarmed"),
        ("Zorglub", "strength", "melee"),
    ],
)
def test_a_weapon_knows_its_kind(name, characteristic, skill):
    sheet = Sheet("x", characteristics={"perception": 5, "reflex": 4, "strength": 8}, skills={"melee": 6, "ranged": 2})
    assert wielding(sheet, Weapon(name), HouseRules()) == Stance(characteristic, skill, weapon=name)
