"""Transfert and gauges."""

import json

import pytest
from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, check_megas, exchange, give, health, refused
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.characters.stance import Stance
from tracker.encounter.actions.amend import Correct, Overrule, StrikeOut
from tracker.encounter.actions.encounter import Resume
from tracker.encounter.actions.gauges import ChangeGauge, levels_in_hand
from tracker.encounter.actions.health import Rest, Wound
from tracker.encounter.actions.roster import Duplicate, Edit, Hide, Remove
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.actions.transfert import EnterHost, LeaveHost, ToggleSecrecy
from tracker.encounter.log.public_view import public_view
from tracker.encounter.log.statistics import tallies
from tracker.encounter.state import turns
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import (
    SkillTest,
    TransferTest,
)
from tracker.encounter.state.revision import Revision
from tracker.encounter.state.setup import Setup
from tracker.exports.data import report_json
from tracker.exports.report import Options, build_report
from tracker.forecasts.duel import Duel, Duellist, forecast
from tracker.forecasts.lineup import lineup
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules
from tracker.text.entries import describe, describe_public
from tracker.text.exchanges import score_parts
from tracker.text.language import Language

GUARD = 7
GUARD_SHEET = Sheet(
    "Guard", "Foes", health=12, armour=2, weapons=(Weapon("Sword", 3),), skills={"melee": 1},
    characteristics={"strength": 9, "reflex": 3, "will": 4, "mental": 3},
)  # fmt: skip
TRYING = TransferTest()


@pytest.fixture
def megas(campaign):
    campaign.change_rules(HouseRules(indicators="full"))
    campaign.add_character(GUARD_SHEET)
    yield campaign
    check_megas(campaign.timeline.fight, campaign.rules)


def get(campaign, who):
    return campaign.timeline.fight.get(who)


def gauges(campaign, who):
    return {each.key: each.value for each in levels_in_hand(campaign.timeline.fight, who, campaign.rules)}


def exported(campaign, players=False):
    return report_json.write(build_report(campaign.timeline, Language(), Options(players), rules=campaign.rules))


def last_line(campaign):
    wording = describe(Language(), campaign.timeline.entries[-1])
    return "\n".join((wording.headline, *wording.details))


def bring_lucile(campaign, name):
    hero = next(key for key, sheet in campaign.library.sheets.items() if sheet.name == "Lucile")
    campaign.new_encounter(name)
    campaign.add_from_library({hero: 1})
    return campaign.encounter


def test_in_a_host_the_body_is_physical_and_the_mind_is_the_megas(megas):
    megas.do(EnterHost(LUCILE, GUARD))
    own = exchange(megas, GUARD, SCHMURF, 7).exchange.active
    assert score_parts(Language(), own) == "Strength (host) 9 + Melee (Mega) 4"
    assert (own.weapon, own.armour, get(megas, GUARD).side) == (3, 2, "megas")
    assert gauges(megas, GUARD) == {"will": 5, "mental": 5, "strength": 9, "general": 0}
    assert (tallies(megas.timeline.entries)[LUCILE].won, tallies(megas.timeline.entries)[GUARD].won) == (1, 0)


def test_a_host_with_only_a_total_lends_health_armour_and_weapons(megas):
    megas.do(EnterHost(LUCILE, WHELP))
    own = exchange(megas, WHELP, SCHMURF, 7).exchange.active
    assert (own.base, own.stance.weapon, own.lent) == (7, "Claws", False)


def test_the_pair_has_one_turn_and_the_megas_own_body_is_no_target(megas):
    megas.do(EnterHost(LUCILE, GUARD))
    starters = []
    megas.change_rules(replace(megas.rules, reacting_is_acting=False))
    while turn := turns.next_turn(megas.timeline.fight, megas.rules):
        assert LUCILE not in (turn.active, turn.reactive)
        starters.append(turn.active)
        exchange(megas, turn.active, Difficulty(9), 7)
    assert sorted(starters) == [2, 3, 4, 5, 6, GUARD]
    with refused("in_host"):
        exchange(megas, SCHMURF, LUCILE, 7)
    megas.do(LeaveHost((GUARD,)))
    assert turns.round_complete(megas.timeline.fight)


def test_wounds_and_conditions_stay_with_the_body(megas):
    megas.do(EnterHost(LUCILE, GUARD))
    megas.do(Wound((LUCILE, GUARD), 5))
    megas.do(give((LUCILE,), "Limping", -1))
    megas.do(LeaveHost((LUCILE,)))
    assert (health(megas, LUCILE, GUARD), get(megas, GUARD).side) == ([15, 7], "foes")
    assert [len(get(megas, who).conditions) for who in (LUCILE, GUARD)] == [0, 1]


@pytest.mark.parametrize(("roll", "host", "will"), [(5, None, 6), (6, GUARD, 5)])
def test_the_test_is_will_and_transfert_against_will_and_mental(megas, roll, host, will):
    played = exchange(megas, LUCILE, GUARD, roll, wounding=False, intent=TRYING).exchange
    assert ([each.score for each in played.participants], get(megas, LUCILE).host) == ([6 + 3, 4 + 3], host)
    assert gauges(megas, LUCILE)["will"] == will
    megas.undo()
    assert (get(megas, LUCILE).host, gauges(megas, LUCILE)["will"]) == (None, 6)


def test_refusals(megas):
    megas.do(Wound((WHELP,), 99))
    megas.do(EnterHost(LUCILE, GUARD))
    for command, code in (
        (EnterHost(FERNAND, WHELP), "out_of_fight"),
        (EnterHost(FERNAND, GUARD), "host_taken"),
        (EnterHost(FERNAND, FERNAND), "own_host"),
        (EnterHost(FERNAND, LUCILE), "empty_host"),
        (EnterHost(GUARD, SCHMURF), "already_in_host"),
        (LeaveHost((FERNAND,)), "not_in_host"),
        (ChangeGauge((FERNAND,), "will", 1), "gauge_full"),
        (ChangeGauge((FERNAND,), "will", 0), "out_of_range"),
        (ChangeGauge((WHELP,), "will", -1), "no_gauge"),
    ):
        with refused(code):
            megas.do(command)
    megas.do(ChangeGauge((FERNAND,), "will", -99))
    with refused("no_will"):
        megas.do(EnterHost(FERNAND, SCHMURF))


def test_a_correction_that_fells_the_body_puts_the_mega_out_and_undoing_it_puts_her_back(megas):
    megas.do(EnterHost(LUCILE, GUARD))
    blow = exchange(megas, SCHMURF, GUARD, 12)
    later = exchange(megas, SCHMURF, GUARD, 12)
    megas.do(Overrule(blow.id, 0, 12))
    assert (get(megas, LUCILE).standing, health(megas, LUCILE, GUARD)) == (True, [15, 0])
    assert "Lucile is put out of the body" in describe(Language(), megas.timeline.entry(blow.id)).details
    assert [each.id for each in megas.timeline.entry(later.id).already_out] == [GUARD]
    megas.undo()
    assert get(megas, LUCILE).host == GUARD


def test_correcting_the_dice_of_the_test_decides_it_again(megas):
    failed = exchange(megas, LUCILE, GUARD, 2, wounding=False, intent=TRYING)
    megas.do(Correct(failed.id, Revision(Roll(9)), Revision(None)))
    assert (get(megas, LUCILE).host, last_line(megas).splitlines()[0]) == (GUARD, "Lucile enters the body of Guard")
    megas.do(StrikeOut(failed.id))
    assert get(megas, LUCILE).host is None


@pytest.mark.parametrize("who", [LUCILE, GUARD])
def test_changing_either_of_the_two_leaves_a_sound_fight(megas, who):
    megas.do(EnterHost(LUCILE, GUARD))
    sheet = replace(get(megas, who).sheet, name="Other", characteristics={"strength": 1})
    for command in (Duplicate((who,)), Edit(who, sheet, get(megas, who).hero), Hide((who,)), Remove((who,))):
        megas.do(command)
        check_megas(megas.timeline.fight, megas.rules)
    assert all(each.standing and each == each.alone() for each in megas.timeline.fight.combatants.values())


def test_the_body_comes_along_to_an_encounter_prepared_earlier_and_leaves_if_she_has(megas):
    first, early = megas.encounter, bring_lucile(megas, "Prepared early")
    megas.open_encounter(first)
    megas.do(EnterHost(LUCILE, GUARD))
    megas.do(Wound((GUARD,), 5))
    late = bring_lucile(megas, "Prepared late")
    assert [(each.name, each.health) for each in megas.timeline.fight.combatants.values()] == [
        ("Lucile", 15), ("Lucile (Guard)", 7),
    ]  # fmt: skip
    megas.open_encounter(early)
    with refused("resume_first"):
        exchange(megas, 1, Difficulty(9), 7)
    megas.do(Resume())
    assert (get(megas, 1).host, health(megas, 1, 2), megas.catching_up()) == (2, [15, 7], [])
    megas.do(LeaveHost((1,)))
    megas.open_encounter(late)
    megas.do(Resume())
    assert ([*megas.timeline.fight.combatants], gauges(megas, 1)["will"]) == ([1], 5)


def test_a_rest_fills_the_gauges_of_the_absent_and_leaves_them_in_their_host(megas):
    megas.do(EnterHost(LUCILE, GUARD))
    megas.new_encounter("Camp")
    megas.do(Rest())
    bring_lucile(megas, "Morning")
    assert (get(megas, 1).host, gauges(megas, 1)["will"]) == (2, 6)


def test_players_see_a_heros_transfert_without_the_hosts_figures_or_a_hidden_hosts_name(megas):
    megas.do(EnterHost(LUCILE, GUARD))
    lucile, *_, guard = json.loads(exported(megas, players=True))["combatants"]
    assert (lucile["host"], lucile["gauges"]["will"]) == (GUARD, {"value": 5, "max": 6})
    assert (guard["health"], guard["gauges"], guard["side"]) == (None, {}, "Megas")
    megas.do(Hide((GUARD,)))
    assert "Guard" not in exported(megas, players=True)
    assert "Lucile enters another body" in exported(megas, players=True)


@pytest.mark.parametrize("tested", [False, True])
def test_a_secret_transfert_changes_nothing_for_the_players_until_it_is_shown(megas, tested):
    def seen():
        return public_view(megas.timeline, megas.rules, Setup(FERNAND, WHELP)), exported(megas, players=True)

    megas.do(NextRound())
    before = seen()
    if tested:
        exchange(
            megas, SCHMURF, LUCILE, 12, active_stance=Stance("strength", modifier=6), wounding=False, intent=TRYING
        )
    else:
        megas.do(EnterHost(SCHMURF, LUCILE))
    assert (get(megas, SCHMURF).host, seen()) == (LUCILE, before)
    megas.do(ToggleSecrecy((LUCILE,)))
    assert "Schmurf (Lucile)" in [each.name for each in seen()[0].combatants]


def test_a_shield_takes_damage_after_armour_and_follows_corrections(megas):
    megas.edit_character(GUARD, replace(GUARD_SHEET, gauges=(Gauge("Field", 5, shield=True),)))
    first = exchange(megas, LUCILE, GUARD, 8)
    assert (
        last_line(megas)
        == "Lucile hits Guard, but the shield holds\nrolled 8, had to beat 5 · margin 3 · Field takes 3, 2\u00a0left"
    )
    second = exchange(megas, LUCILE, GUARD, 11)
    assert (health(megas, GUARD), gauges(megas, GUARD)["Field"], second.wounds[0][1:]) == ([8], 0, (4, "serious"))
    megas.do(StrikeOut(first.id))
    assert (health(megas, GUARD), megas.timeline.entry(second.id).wounds[0][1:]) == ([11], (1, "light"))
    assert json.loads(exported(megas))["combatants"][-1]["gauges"]["Field"] == {"value": 0, "max": 5, "shield": True}


def test_a_test_can_cost_its_loser_a_gauge(megas):
    exchange(megas, LUCILE, Difficulty(14), 5, intent=SkillTest(gauge="mental"))
    assert (health(megas, LUCILE), gauges(megas, LUCILE)["mental"]) == ([15], 1)
    assert last_line(megas).endswith("Lucile: Mental points −4")


def test_the_general_state_is_in_every_score_and_forecast_while_it_is_tracked(megas):
    megas.do(ChangeGauge((LUCILE, FERNAND), "general", -2))
    own = exchange(megas, LUCILE, SCHMURF, 7).exchange.active
    assert (own.score, score_parts(Language(), own).endswith("− General state 2")) == (10, True)
    assert lineup(megas.timeline.fight, megas.rules).crowd.fighters[0].attack[0].score == 10
    megas.change_rules(HouseRules())
    assert (exchange(megas, LUCILE, SCHMURF, 7).exchange.active.score, gauges(megas, LUCILE)) == (12, {})


def test_in_a_duel_a_shield_is_health_that_brings_no_wound_penalty():
    def wins(first, rules):
        return forecast(Duel(0, first, Duellist(12, 12), rules=rules)).active

    assert wins(Duellist(8, 12, shield=4), HouseRules()) == pytest.approx(0.5)
    harsh = HouseRules(penalties=True)
    assert wins(Duellist(8, 12, shield=4), harsh) == pytest.approx(0.5)
    assert wins(Duellist(5, 12, shield=7), harsh) < 0.2


def test_the_blow_that_fells_the_body_is_the_pairs_on_both_screens(megas):
    megas.do(EnterHost(LUCILE, GUARD))
    megas.do(Wound((GUARD,), 11))
    exchange(megas, GUARD, SCHMURF, 2)
    assert last_line(megas).startswith("Schmurf takes out Lucile (Guard)\nLucile (Guard) rolled 2")
    seen = describe_public(Language(), public_view(megas.timeline, megas.rules).last)
    assert (seen.headline, seen.details[-1]) == ("Schmurf takes out Lucile (Guard)", "Lucile is put out of the body")


def test_exchanges_that_a_correction_leaves_in_the_wrong_body_are_marked(megas):
    megas.do(EnterHost(LUCILE, GUARD))
    entered, together = megas.timeline.entries[-1], exchange(megas, GUARD, SCHMURF, 7)
    megas.do(Wound((GUARD,), 12))
    fall, apart = megas.timeline.entries[-1], exchange(megas, SCHMURF, LUCILE, 12)
    megas.do(StrikeOut(fall.id))
    assert [each.id for each in megas.timeline.entry(apart.id).in_another_body] == [LUCILE]
    megas.do(StrikeOut(entered.id))
    assert [len(describe(Language(), megas.timeline.entry(each.id)).marks) for each in (together, apart)] == [1, 0]


def test_back_in_the_first_encounter_the_body_has_the_wounds_that_it_took_elsewhere(megas):
    first = megas.encounter
    megas.do(EnterHost(LUCILE, WHELP))
    bring_lucile(megas, "Next")
    megas.do(Wound((1,), 4))
    megas.do(LeaveHost((1,)))
    assert get(megas, 2).name == "Schmurf whelp 1"
    megas.do(Rest())
    megas.open_encounter(first)
    megas.do(Resume())
    assert (get(megas, LUCILE).host, health(megas, WHELP)) == (None, [5])


def test_a_cost_is_told_as_what_was_really_lost_and_a_renamed_gauge_keeps_its_level(megas):
    exchange(megas, LUCILE, Difficulty(20), 2, intent=SkillTest(gauge="mental"))
    assert last_line(megas).endswith("Mental points −5") and "Lucile loses 5 points (Mental points)" in exported(
        megas, players=True
    )
    megas.edit_character(GUARD, replace(GUARD_SHEET, gauges=(Gauge("Ammo", 12),)))
    megas.do(ChangeGauge((GUARD,), "Ammo", -10))
    megas.edit_character(GUARD, replace(GUARD_SHEET, gauges=(Gauge("Bullets", 12),)))
    assert gauges(megas, GUARD)["Bullets"] == 2
