"""What each command refuses, whether it counts as play, and what kind of line it makes."""

import pytest
from msgspec.structs import replace

from tests.support.bounds import check_bounds, check_length, check_refusal
from tests.support.encounters import ANA, BEN, ORC, RAT, Encounter, foe, hero
from tests.support.play import exchange, give, refused
from tracker.characters.sheet import Gauge, Weapon
from tracker.encounter.actions.amend import Annotate, ChangeOutcome, Correct, Overrule, StrikeOut
from tracker.encounter.actions.conditions import EndCondition
from tracker.encounter.actions.encounter import Rename, Resume, unused_name
from tracker.encounter.actions.ending import End, Withdraw
from tracker.encounter.actions.exchanges import DropTest, Resolve
from tracker.encounter.actions.gauges import ChangeGauge, Reload
from tracker.encounter.actions.health import CarryOver, Heal, Rest, Wound
from tracker.encounter.actions.order import Pair, Reorder
from tracker.encounter.actions.roster import Add, Duplicate, Edit, Hide, Portray, Recruit, Remove
from tracker.encounter.actions.rounds import NextRound, Pass, Wait
from tracker.encounter.actions.showing import Show
from tracker.encounter.actions.sides import ChangeSide, SetAttitude
from tracker.encounter.actions.transfert import EnterHost, LeaveHost, ToggleSecrecy
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import (
    AreaAttack,
    Attack,
    Extension,
    FirstAid,
    Help,
    SkillTest,
    TransferTest,
    manoeuvre,
)
from tracker.encounter.state.revision import Aim, Revision
from tracker.encounter.state.setup import Setup
from tracker.rules.conditions import READY_MADE, ConditionKind
from tracker.rules.dice import Roll

ARCHER = {"gauges": (Gauge("Arrows", 2),), "weapons": (Weapon("Bow", spends="Arrows"),)}
NINE, EASY, SAME = Roll(9), Difficulty(7), Revision(None)
BLOW, ENTER, SHOOT = Resolve(ANA, ORC, NINE), EnterHost(ANA, ORC), ChangeGauge((ANA,), "Arrows", -1)
CHASE = Resolve(ANA, ORC, NINE, wounding=False, intent=SkillTest("Chase", Extension(0, 6)))
HEADING, FIRST = 2, 8
"""The ids of the first round's heading, and of the first event of play."""


def after(*commands):
    return Encounter(ana=ARCHER).do(*commands)


@pytest.mark.parametrize(
    ("played", "command", "code", "values"),
    [
        ([], Pass(()), "nobody", {}),
        ([], Pass((9,)), "nobody", {}),
        ([Remove((ORC,))], BLOW, "removed", {"name": "Orc"}),
        ([Wound((ORC,), 20)], BLOW, "out_of_fight", {"name": "Orc"}),
        ([ENTER], Resolve(ANA, RAT, NINE), "in_host", {"name": "Ana"}),
        ([], Resolve(ANA, ANA, NINE), "against_itself", {"name": "Ana"}),
        ([], Resolve(ANA, EASY, None, intent=Help(beneficiary=ANA)), "against_itself", {"name": "Ana"}),
        ([], Resolve(ANA, ORC, None), "empty", {"field": "dice"}),
        ([], replace(BLOW, intent=AreaAttack(), others=(ORC,)), "target_twice", {}),
        ([], replace(BLOW, others=(RAT,)), "area_is_attack", {}),
        ([], replace(BLOW, intent=Help(beneficiary=BEN)), "no_beneficiary", {}),
        ([], Resolve(ANA, EASY, NINE, intent=Attack(turned=True)), "area_is_attack", {}),
        ([], Resolve(ANA, EASY, NINE, intent=AreaAttack()), "attack_needs_target", {}),
        ([], Resolve(ANA, EASY, NINE, intent=manoeuvre("trip", READY_MADE)), "attack_needs_target", {}),
        ([], Resolve(ANA, EASY, NINE, intent=TransferTest()), "no_host", {}),
        ([], Resolve(ANA, EASY, NINE, intent=FirstAid(beneficiary=BEN)), "nobody_hurt", {}),
        ([], Heal((ANA,), 1), "nobody_hurt", {}),
        ([Wound((ORC,), 1)], Rest(), "no_hero_hurt", {}),
        ([], ChangeGauge((BEN,), "Arrows", -1), "no_gauge", {}),
        ([], ChangeGauge((ANA,), "Arrows", 1), "gauge_full", {}),
        ([SHOOT, SHOOT], SHOOT, "gauge_empty", {}),
        ([], Reload((ANA, BEN)), "nothing_to_reload", {"name": "Ana"}),
        ([SHOOT, Wound((ANA,), 20)], Reload((ANA,)), "nothing_to_reload", {"name": "Ana"}),
        ([Pass((ANA,))], Wait(ANA), "no_turn", {"name": "Ana"}),
        ([Pass((BEN, ORC, RAT))], Wait(ANA), "nobody_to_wait_for", {"name": "Ana"}),
        ([], Withdraw((ORC, RAT), ""), "not_withdrawn", {"name": "Orc"}),
        ([Withdraw((ORC,), "fled")], Withdraw((ORC,), "fled"), "already_withdrawn", {"name": "Orc"}),
        ([Wound((ORC,), 20)], Withdraw((ORC,), "fled"), "out_of_fight", {"name": "Orc"}),
        ([End()], End(), "already_ended", {}),
        ([], Pair((ANA, ORC), ORC), "against_itself", {"name": "Orc"}),
        ([], ChangeSide((ORC, RAT), " FOES "), "same_side", {"name": "Orc"}),
        ([], EnterHost(ANA, ANA), "own_host", {"name": "Ana"}),
        ([ENTER], EnterHost(ANA, RAT), "already_in_host", {"name": "Ana"}),
        ([ENTER], EnterHost(ORC, RAT), "already_in_host", {"name": "Ana"}),
        ([ENTER], EnterHost(BEN, ORC), "host_taken", {"name": "Orc", "other": "Ana"}),
        ([ENTER], EnterHost(BEN, ANA), "empty_host", {"name": "Ana"}),
        ([Wound((ORC,), 20)], ENTER, "out_of_fight", {"name": "Orc"}),
        ([], LeaveHost((ANA, BEN)), "not_in_host", {"name": "Ana"}),
        ([EnterHost(RAT, ORC), Hide((RAT,))], ToggleSecrecy((ORC,)), "reveal_first", {"name": "Rat"}),
        ([], Add((Recruit(hero("Ana"), hero="Ana"),)), "hero_twice", {"name": "Ana"}),
        ([], Add((Recruit(hero("Cy"), 2, "Cy"),)), "hero_twice", {"name": "Cy"}),
        ([], Add((Recruit(hero("Cy"), 1, "Cy"),) * 2), "hero_twice", {"name": "Cy"}),
        ([], Add((Recruit(foe("Bat"), 497),)), "too_many_combatants", {"limit": 500}),
        ([], DropTest(1), "no_extended_test", {}),
        ([], StrikeOut(HEADING), "not_strikable", {}),
        ([], Annotate(99, "Note"), "no_entry", {}),
        ([], ChangeOutcome(HEADING, "victory"), "not_ended", {}),
        ([], Overrule(HEADING, 0, 1), "not_an_exchange", {}),
        ([BLOW], Overrule(FIRST, 1, 1), "no_blow", {}),
        ([Resolve(ANA, EASY, NINE)], Overrule(FIRST, 0, 1), "no_blow", {}),
        ([BLOW], Correct(FIRST, Revision(NINE), SAME, aim=Aim("help")), "no_beneficiary", {}),
        (
            [Resolve(ANA, EASY, NINE)],
            Correct(FIRST, Revision(NINE), SAME, aim=Aim("attack")),
            "attack_needs_target",
            {},
        ),
        ([BLOW], Correct(FIRST, Revision(NINE), SAME, (Revision(None, who=EASY),)), "area_is_attack", {}),
    ],
)
def test_a_refusal_says_why_and_about_whom(played, command, code, values):
    check_refusal(after(*played).do, command, code, **values)


def test_an_exchange_needs_both_sides():
    check_refusal(Setup(None, ORC).check, after().fight, "no_active")
    check_refusal(Setup(ANA).check, after().fight, "no_reactive")


@pytest.mark.parametrize(
    ("command", "field", "low", "high"),
    [
        (lambda n: Wound((ORC,), n), "damage", 1, 9999),
        (lambda n: Heal((ORC,), n), "healing", 1, 9999),
        (lambda n: ChangeGauge((ANA,), "Arrows", -n), "points", 1, 9999),
        (lambda n: Overrule(FIRST, 0, n), "damage", 0, 9999),
        (lambda n: Correct(FIRST, Revision(NINE, 0, n), SAME), "damage", 0, 9999),
        (lambda n: Correct(FIRST, Revision(NINE, n), SAME), "modifier", -99, 99),
        (lambda n: give((ANA,), "Wet", n), "modifier", -99, 99),
        (lambda n: Resolve(ANA, Difficulty(n), NINE), "difficulty", -99, 99),
        (lambda n: Resolve(ANA, Difficulty(7, bonus=n), NINE), "weapon_bonus", -99, 99),
        (lambda n: replace(CHASE, intent=SkillTest("", Extension(0, n))), "goal", 1, 99),
        (lambda n: replace(CHASE, intent=SkillTest(stake=ConditionKind("Wet", n))), "modifier", -99, 99),
    ],
)
def test_each_figure_has_bounds(command, field, low, high):
    game = after(BLOW)
    check_bounds(lambda n: game.decide(command(n)), field, low, high)


def test_an_encounter_holds_500():
    game = after(Remove((ANA, BEN, ORC, RAT)))
    check_bounds(lambda n: game.decide(Add((Recruit(foe("Bat"), n),))), "count", 1, 500)


@pytest.mark.parametrize(
    ("command", "field", "limit", "required"),
    [
        (Rename, "name", 200, True),
        (lambda text: Annotate(HEADING, text), "notes", 20_000, False),
        (lambda text: ChangeSide((ORC,), text), "side", 200, True),
        (lambda text: replace(BLOW, intent=Attack(text)), "label", 200, False),
    ],
)
def test_each_text_has_a_length(command, field, limit, required):
    check_length(lambda text: after().decide(command(text)), field, limit, required)


@pytest.mark.parametrize(
    "command",
    [
        Rename(" Ambush "),
        Reorder((RAT, ANA)),
        SetAttitude("foes", "foe"),
        Edit(ORC, foe("Orc")),
        Portray((ORC,), ""),
        Hide((ORC,), False),
        EndCondition((ANA,), "Dry"),
        Correct(FIRST, Revision(NINE), SAME),
        Overrule(FIRST, 0, 2),
        StrikeOut(FIRST, False),
        Annotate(FIRST, " ", public=True),
        ChangeOutcome(FIRST + 1, "undecided"),
        Resume(),
    ],
)
def test_what_changes_nothing_makes_no_event(command):
    assert after(BLOW, End(), Reorder((RAT, ANA)), give((ANA,), "Wet")).decide(command) == []


def test_a_spent_turn_is_not_skipped_again_and_a_scene_has_none():
    assert after(BLOW).decide(Pass((ANA,))) == []
    for command in (Pass((ANA,)), Wait(ANA)):
        with refused("no_turns_in_scene"):
            after(End()).decide(command)


@pytest.mark.parametrize(
    ("played", "command", "action", "part", "turn", "line"),
    [
        ([], BLOW, "exchange", "at the table", "ends", "exchange wound"),
        (
            [BLOW],
            Resolve(RAT, EASY, NINE, intent=FirstAid(beneficiary=ORC)),
            "exchange",
            "play",
            "ends",
            "exchange healing",
        ),
        ([], Pass((ANA,)), "pass", "at the table", "ends", "pass other"),
        ([], Wait(ANA), "wait", "at the table", "ends", "wait other"),
        ([], NextRound(), "next_round", "at the table", "ends", "round round"),
        ([], Withdraw((ORC,), "fled"), "withdraw", "at the table", "may_change", "flight departure"),
        ([], Withdraw((ORC,), "surrendered"), "withdraw", "at the table", "may_change", "surrender departure"),
        ([Withdraw((ORC,), "fled")], Withdraw((ORC,), ""), "withdraw", "at the table", "may_change", "return arrival"),
        ([], End(), "end", "play", "ends", "end end"),
        ([], Wound((ORC,), 1), "wound", "", "may_change_if_undone", "wound wound"),
        ([], Wound((ORC, ANA), 20), "wound", "play", "may_change_if_undone", "wound knockout"),
        ([ENTER, Wound((ORC,), 1)], Heal((ORC,), 1), "heal", "play", "stays", "healing healing"),
        ([], CarryOver(((ANA, 1),)), "carry_over", "", "stays", "healing healing"),
        ([Wound((ANA,), 1)], Rest(), "rest", "play", "stays", "rest healing"),
        ([], SHOOT, "gauge", "play", "stays", "gauge gauge"),
        ([Duplicate((ANA,))], ChangeGauge((5,), "Arrows", -1), "gauge", "", "stays", "gauge gauge"),
        ([SHOOT], Reload((ANA,)), "reload", "play", "ends", "reload gauge"),
        ([], give((ANA,), "Cursed"), "condition", "play", "stays", "condition condition"),
        ([], give((ORC,), "Cursed"), "condition", "", "stays", "condition condition"),
        ([], give((ANA,), "Tied", lasts=1, no_turn=True), "condition", "", "may_change", "condition condition"),
        (
            [give((ANA,), "Wet")],
            EndCondition((ANA,), "Wet"),
            "end_condition",
            "play",
            "stays",
            "condition_end condition",
        ),
        ([give((ORC,), "Wet")], EndCondition((ORC,), "Wet"), "end_condition", "", "stays", "condition_end condition"),
        ([], ENTER, "transfer", "play", "ends", "transfer transfer"),
        ([ENTER], LeaveHost((ORC,)), "leave_host", "play", "ends", "transfer_end transfer"),
        ([ENTER], ToggleSecrecy((ANA,)), "secrecy", "", "stays", "transfer_secrecy transfer"),
        ([CHASE], DropTest(1), "drop_test", "", "may_change", "test_dropped other"),
        ([], Add((Recruit(foe("Bat")),)), "add", "", "stays", "arrival arrival"),
        ([], Duplicate((ORC,)), "duplicate", "", "stays", "renumbering other"),
        ([], Edit(ORC, foe("Orc", armour=1)), "edit", "", "stays", "edit other"),
        ([], Remove((ORC,)), "remove", "", "may_change_if_undone", "departure departure"),
        ([], Hide((ORC,)), "hide", "", "stays", "visibility other"),
        ([], ChangeSide((ORC,), "Megas"), "side", "", "may_change", "side_change side"),
        ([], Portray((ORC,), "key"), "portrait", "", "stays", ""),
        ([], SetAttitude("foes", "wild"), "attitude", "", "may_change", ""),
        ([], Reorder((RAT,)), "reorder", "", "may_change", ""),
        ([], Pair((ANA,), RAT), "pair", "", "may_change", ""),
        ([], Rename("Duel"), "rename", "", "stays", ""),
        ([], Show(), "show", "", "stays", ""),
        ([BLOW], Correct(FIRST, Revision(Roll(8)), SAME), "correct", "", "stays", ""),
        ([BLOW], Overrule(FIRST, 0, 5), "overrule", "", "stays", ""),
        ([BLOW], StrikeOut(FIRST), "strike", "", "may_change", ""),
        ([BLOW], Annotate(FIRST, "Note"), "note", "", "stays", ""),
        ([End()], ChangeOutcome(FIRST, "agreement"), "correct", "", "stays", ""),
    ],
)
def test_a_commands_stored_name_its_part_in_play_and_its_first_line(played, command, action, part, turn, line):
    game = after(*played)
    assert (command.action, command.is_play(game.fight), command.is_at_the_table()) == (
        action,
        bool(part),
        part == "at the table",
    )
    first, known = game.decide(command)[0], len(game.timeline.entries)
    lines = game.do(command).timeline.entries[known : known + 1]
    assert (first.turn, " ".join(f"{each.kind} {each.category}" for each in lines)) == (turn, line)


@pytest.mark.parametrize(
    ("orc", "dice", "options", "category"),
    [
        ({}, (9, 9), {}, "double_wound"),
        ({}, (7,), {}, "tie"),
        ({}, (7, 6), {}, "scratch"),
        ({}, (6, 6), {}, "miss"),
        ({}, (7, 7), {"wounding": False}, "tie"),
        ({}, (9,), {"wounding": False}, "win"),
        ({}, (6,), {"wounding": False}, "win"),
        ({}, (8,), {}, "wound"),
        ({}, (6,), {"intent": AreaAttack()}, "failure"),
        ({"score": 12}, (9,), {"intent": AreaAttack(), "others": (RAT,)}, "wound"),
        ({"score": 12}, (7,), {"intent": AreaAttack(), "others": (RAT,)}, "tie"),
        ({"armour": 2}, (9,), {}, "held"),
        ({"gauges": (Gauge("Ward", 2, True),)}, (9,), {}, "shielded"),
        ({"gauges": (Gauge("Ward", 2),)}, (9,), {"intent": SkillTest(gauge="Ward")}, "win"),
        ({}, (9,), {"wounding": False, "intent": TransferTest()}, "transfer"),
        ({}, (2,), {"wounding": False, "intent": TransferTest()}, "win"),
    ],
)
def test_an_exchange_at_a_glance(orc, dice, options, category):
    assert exchange(Encounter(orc=orc), ANA, ORC, *dice, **options).category == category


def test_a_name_that_is_taken_gets_the_next_number_and_still_fits():
    assert [unused_name("Duel", taken) for taken in ([], ["Duel"], ["Duel", "Duel (2)"])] == [
        "Duel",
        "Duel (2)",
        "Duel (3)",
    ]
    assert unused_name("x" * 200, ["x" * 200]) == "x" * 192 + " (2)"
