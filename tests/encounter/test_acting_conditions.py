"""Conditions that act, last until a turn, are secret, or follow a hero."""

import json

import pytest
from msgspec.structs import replace

from tests.support.play import (
    FERNAND,
    LUCILE,
    SCHMURF,
    SPEAKERS,
    WHELP,
    exchange,
    give,
    health,
    last_words,
    proposed,
    ready_made,
    refused,
)
from tracker.characters.kinds import condition_named
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.encounter.actions.amend import Annotate, Correct, StrikeOut
from tracker.encounter.actions.conditions import EndCondition, GiveCondition
from tracker.encounter.actions.gauges import ChangeGauge
from tracker.encounter.actions.health import Rest, Wound, in_need_of_rest
from tracker.encounter.actions.rounds import NextRound, Pass
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.log.public_view import public_view
from tracker.encounter.state import turns
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import Extension, FirstAid, SkillTest, manoeuvre
from tracker.encounter.state.revision import Revision
from tracker.encounter.state.setup import Setup
from tracker.exports.data import report_json
from tracker.exports.report import Options, build_report
from tracker.rules.conditions import READY_MADE, ConditionKind
from tracker.rules.dice import Roll
from tracker.text.conditions import condition_name
from tracker.text.language import Language

SNAKE = Sheet("Snake", "Foes", score=12, weapons=(Weapon("Fangs", 1, inflicts="Poison"),))


def borne(campaign, who):
    return [each.name.removeprefix("house:") for each in campaign.timeline.fight.get(who).conditions]


def rounds(campaign, count):
    for _ in range(count):
        campaign.do(NextRound())


def exported(campaign, players=False):
    document = json.loads(report_json.write(build_report(campaign.timeline, Language(), Options(players))))
    return [entry for each in document["rounds"] for entry in each["entries"]]


def test_poison_works_at_each_rounds_end_past_a_shield_in_one_step(campaign):
    campaign.add_character(Sheet("Robot", "Foes", armour=5, gauges=(Gauge("Field", 9, shield=True),)))
    campaign.do(GiveCondition((LUCILE, 7), ready_made("poisoned")))
    assert [each.kind for each in campaign.round_end()] == ["effect"]
    rounds(campaign, 5)
    effects = [each for each in exported(campaign) if each["kind"] == "effect"]
    assert [(each["condition"], [n["damage"] for n in each["wounds"]]) for each in effects] == [
        ("Poisoned", [1, 1])
    ] * 3
    assert (health(campaign, LUCILE, 7), borne(campaign, LUCILE), campaign.round_end()) == ([12, 12], [], [])
    for _ in range(3):
        campaign.undo()
    assert (health(campaign, LUCILE), borne(campaign, LUCILE)) == ([13], ["poisoned"])


def test_a_condition_can_fell_and_every_reader_is_told(campaign):
    campaign.do(EnterHost(LUCILE, WHELP))
    campaign.do(give((WHELP,), "Acid", change=-9))
    rounds(campaign, 2)
    for players in (False, True):
        (effect,) = (each for each in exported(campaign, players) if each["kind"] == "effect")
        assert (effect["look"], "goes down" in effect["text"], "Acid" in effect["text"]) == ("knockout", True, True)
        assert "Lucile is put out of the body" in effect["details"][-1]
    assert public_view(campaign.timeline, campaign.rules).last.category == "knockout"


def test_regeneration_stops_at_the_maximum_and_raises_nobody(campaign):
    campaign.do(Wound((SCHMURF, WHELP), 9))
    campaign.do(give((SCHMURF, WHELP), "Regeneration", change=5))
    rounds(campaign, 3)
    assert health(campaign, SCHMURF, WHELP) == [21, 0]
    assert [each["details"] for each in exported(campaign) if each["kind"] == "effect"][1:] == [
        ["Schmurf regains 4 health, and has 21 out of 21"]
    ]


def test_a_condition_can_drain_or_fill_a_gauge(campaign):
    campaign.add_character(Sheet("Diver", "Megas", True, gauges=(Gauge("Air", 3),)))
    campaign.do(give((7,), "Under water", change=-2, gauge="Air"))
    rounds(campaign, 3)
    assert [each["details"] for each in exported(campaign, True) if each["kind"] == "effect"] == [
        ["Diver loses 2 points (Air)."],
        ["Diver loses 1 point (Air)."],
    ]
    campaign.do(give((7,), "Under water", change=2, gauge="Air"))
    rounds(campaign, 1)
    assert campaign.timeline.fight.get(7).spent == {"Air": 1}


def test_a_secret_condition_reads_like_a_plain_wound(campaign):
    campaign.do(Pass((LUCILE,)))
    campaign.do(give((LUCILE,), "Slow venom", -1, 1, change=-2, secret=True))
    assert public_view(campaign.timeline, campaign.rules).combatants[0].conditions == ()
    rounds(campaign, 1)
    for entry in campaign.timeline.entries[2:]:
        campaign.do(Annotate(entry.id, "" if entry.is_heading else "venom", public=True))
    seen = exported(campaign, players=True)
    assert ([each["kind"] for each in seen], "venom" in json.dumps(seen)) == (["pass", "wound"], False)


def test_a_weapon_inflicts_with_each_wound_and_later_rounds_follow_a_correction(campaign):
    campaign.add_character(SNAKE)
    bite = exchange(campaign, 7, LUCILE, 7)
    rounds(campaign, 4)
    campaign.do(Correct(bite.id, Revision(Roll(9)), Revision(None)))
    assert (health(campaign, LUCILE), borne(campaign, LUCILE)) == ([10], [])
    assert exported(campaign, True)[0]["details"][-1] == "Lucile is poisoned."
    campaign.do(StrikeOut(bite.id))
    assert (health(campaign, LUCILE), [each["kind"] for each in exported(campaign)]) == ([15], ["struck"])


def test_one_rounds_effect_can_be_struck_out(campaign):
    campaign.do(GiveCondition((LUCILE,), ready_made("bleeding")))
    rounds(campaign, 2)
    campaign.do(StrikeOut(next(each.id for each in campaign.timeline.entries if each.kind == "effect")))
    assert health(campaign, LUCILE) == [14]


@pytest.mark.parametrize("lang", SPEAKERS)
def test_a_weapon_may_name_a_ready_made_condition_in_either_language(lang):
    assert [condition_named(condition_name(lang, each.name), READY_MADE) for each in READY_MADE] == list(READY_MADE)
    assert condition_named(" On fire", READY_MADE) == ConditionKind("On fire", lasts="encounter")


def test_first_aid_stops_bleeding_only_if_it_succeeds(campaign):
    campaign.do(GiveCondition((LUCILE,), ready_made("bleeding")))
    for roll, left in ((2, ["bleeding"]), (12, [])):
        exchange(campaign, FERNAND, Difficulty(7), roll, intent=FirstAid(beneficiary=LUCILE))
        assert borne(campaign, LUCILE) == left


def test_stunned_after_the_blow_touches_the_next_turn_and_then_ends(campaign):
    exchange(campaign, LUCILE, SCHMURF, 5)
    campaign.do(GiveCondition((SCHMURF,), ready_made("stunned")))
    assert exchange(campaign, LUCILE, SCHMURF, 3).exchange.reactive.score == 8
    rounds(campaign, 1)
    assert exchange(campaign, LUCILE, SCHMURF, 3).exchange.reactive.score == 8
    assert (borne(campaign, SCHMURF), exported(campaign)[-1]["details"][-1]) == ([], "Schmurf is no longer stunned")


def test_a_turn_ends_a_condition_when_skipped_left_unspent_or_someone_elses(campaign):
    campaign.do(GiveCondition((LUCILE, FERNAND), ready_made("prone")))
    campaign.do(GiveCondition((SCHMURF,), ready_made("prone"), turn_of=LUCILE))
    campaign.do(Pass((SCHMURF,)))
    assert borne(campaign, SCHMURF) == ["prone"]
    campaign.do(Pass((LUCILE,)))
    assert [borne(campaign, who) for who in (LUCILE, FERNAND, SCHMURF)] == [[], ["prone"], []]
    rounds(campaign, 1)
    assert (borne(campaign, FERNAND), campaign.timeline.entries[-1].kind) == ([], "condition_end")


@pytest.mark.parametrize(("move", "condition"), [("disarm", "disarmed"), ("grapple", "held"), ("trip", "prone")])
def test_a_manoeuvre_gives_its_condition_on_a_win_and_leaves_nothing_else(campaign, move, condition):
    intent = manoeuvre(move, campaign.rules.conditions)
    exchange(campaign, LUCILE, SCHMURF, 2, wounding=False, intent=intent)
    assert (borne(campaign, LUCILE), borne(campaign, SCHMURF)) == ([], [])
    entry = exchange(campaign, LUCILE, SCHMURF, 9, 2, wounding=False, intent=intent)
    assert (entry.exchange.balance, borne(campaign, SCHMURF), health(campaign, LUCILE, SCHMURF)) == (
        3,
        [condition],
        [15, 21],
    )
    rounds(campaign, 1)
    setup = turns.next_turn(campaign.timeline.fight, campaign.rules)
    assert setup == Setup(LUCILE, SCHMURF)


def test_one_who_is_held_can_break_free_at_the_cost_of_the_turn(campaign):
    campaign.do(GiveCondition((LUCILE,), ready_made("held")))
    exchange(campaign, LUCILE, SCHMURF, 12, wounding=False, intent=manoeuvre("break_free", READY_MADE))
    assert last_words(campaign) == ("Lucile breaks free from Schmurf",) * 2
    assert (borne(campaign, LUCILE), proposed(campaign)[0]) == ([], FERNAND)


def test_a_tests_loser_gets_its_stake_and_an_extended_ones_waits_for_the_end(campaign):
    stake = ready_made("poisoned")
    for roll, left in ((12, []), (2, ["poisoned"])):
        exchange(campaign, FERNAND, Difficulty(9), roll, intent=SkillTest(stake=stake))
        assert borne(campaign, FERNAND) == left
    for key, left in ((0, []), (1, ["poisoned"])):
        exchange(campaign, LUCILE, SCHMURF, 7, wounding=False, intent=SkillTest("", Extension(key, 6), stake=stake))
        assert borne(campaign, SCHMURF) == left


def test_what_follows_a_hero_does_with_its_remaining_rounds_and_ends_everywhere(campaign):
    for kind in (
        ConditionKind("Broken leg", -2),
        ready_made("poisoned"),
        ready_made("cover"),
        ConditionKind("Dizzy", -1, lasts=5),
    ):
        campaign.do(GiveCondition((LUCILE,), kind))
    rounds(campaign, 1)
    campaign.duplicate_encounter(1)
    campaign.do(give((LUCILE,), "Soaked"))
    rounds(campaign, 3)
    assert (borne(campaign, LUCILE), health(campaign, LUCILE)) == (["Soaked", "Broken leg"], [12])
    campaign.do(EndCondition((LUCILE,), "Broken leg"))
    campaign.open_encounter(1)
    campaign.do(Pass((LUCILE,)))
    assert borne(campaign, LUCILE) == ["cover", "Dizzy", "Soaked"]


def test_a_rest_can_leave_heroes_out_names_the_absent_and_fills_no_ammunition(campaign):
    hero = campaign.timeline.fight.get(FERNAND)
    gear = {"gauges": (Gauge("Ammo", 6), Gauge("Luck", 2)), "weapons": (Weapon("Pistol", spends="Ammo"),)}
    campaign.edit_character(FERNAND, replace(hero.sheet, **gear))
    for command in (
        Wound((LUCILE, FERNAND), 4),
        give((FERNAND,), "Limp"),
        GiveCondition((FERNAND,), ready_made("bleeding")),
    ):
        campaign.do(command)
    for gauge in ("Ammo", "Luck"):
        campaign.do(ChangeGauge((FERNAND,), gauge, -2))
    campaign.new_encounter("Inn")
    fernand, lucile = in_need_of_rest(campaign.timeline.fight, campaign.hero_statuses(), campaign.library.sheets)
    campaign.do(Rest((lucile,)))
    assert exported(campaign)[-1]["details"] == ["Resting elsewhere: Fernand"]
    campaign.open_encounter(1)
    campaign.do(Pass((LUCILE,)))
    assert (fernand.name, health(campaign, LUCILE, FERNAND)) == ("Fernand", [11, 18])
    assert (campaign.timeline.fight.get(FERNAND).spent, borne(campaign, FERNAND)) == ({"Ammo": 2}, ["Limp"])
    campaign.do(Rest())
    with refused("no_hero_hurt"):
        campaign.do(Rest())


def test_a_weapon_lost_until_the_next_turn_is_back_in_hand_after_it(campaign):
    campaign.do(give((LUCILE,), "Fumble", lasts="turn", no_weapon=True))
    exchange(campaign, LUCILE, SCHMURF, 7)
    assert campaign.timeline.entries[-1].exchange.active.stance.weapon == ""
    assert campaign.timeline.fight.stance(LUCILE, campaign.rules).weapon == "Sabre"
