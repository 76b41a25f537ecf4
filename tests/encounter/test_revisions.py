"""What a correction keeps of an exchange, and finding one's way in a long timeline."""

import pytest

from tests.support.encounters import ANA, BEN, ORC, RAT, Encounter
from tests.support.play import exchange, give, health
from tracker.characters.sheet import Weapon
from tracker.characters.stance import Stance
from tracker.encounter.actions.amend import Annotate, ChangeOutcome, Correct, Overrule, StrikeOut
from tracker.encounter.actions.ending import End
from tracker.encounter.actions.exchanges import Doubt, DropTest
from tracker.encounter.actions.health import CarryOver, Heal, Wound, Wounded
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.actions.transfert import EnterHost, LeaveHost, ToggleSecrecy
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import AreaAttack, Extension, FirstAid, Help, SkillTest, manoeuvre
from tracker.encounter.state.revision import Aim, Revision
from tracker.rules.conditions import READY_MADE
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules

NINE, SAME = Revision(Roll(9)), Revision(None)
ARMED = {"weapons": (Weapon("Axe"), Weapon("Maul", 3), Weapon("Bow"))}


@pytest.mark.parametrize(
    ("active", "reactive", "aim", "healths"),
    [
        (Revision(Roll(9), 2), SAME, None, [20, 15, 16, 20]),
        (NINE, Revision(None, 3), None, [19, 15, 20, 20]),
        (NINE, Revision(Roll(10)), None, [17, 15, 18, 20]),
        (Revision(Roll(9), 0, 7), Revision(None, 0, 5), None, [20, 15, 13, 20]),
        (Revision(Roll(5), 0, 7), Revision(None, 0, 5), None, [15, 15, 20, 20]),
        (Revision(Roll(9), stance=Stance("score", weapon="Maul")), SAME, None, [20, 15, 15, 20]),
        (Revision(Roll(5), stance=Stance("score", weapon="Bow")), SAME, None, [20, 15, 20, 20]),
        (NINE, Revision(None, who=RAT), None, [20, 15, 20, 18]),
        (NINE, Revision(None, 1, None, Stance("score"), RAT), None, [20, 15, 20, 19]),
        (NINE, Revision(None, stance=Stance("will")), None, [20, 15, 11, 20]),
        (NINE, Revision(None, who=Difficulty(12, hazard=True)), None, [17, 15, 20, 20]),
        (NINE, SAME, Aim("test", wounding=False), [20, 15, 20, 20]),
        (NINE, SAME, Aim("test"), [20, 15, 18, 20]),
        (NINE, SAME, Aim("attack", "Leap", wounding=False), [20, 15, 18, 20]),
        (NINE, Revision(Roll(12), who=Difficulty(6)), Aim("healing", beneficiary=BEN), [20, 18, 20, 20]),
        (Revision(Roll(9), 0, 1), Revision(None, who=Difficulty(6)), Aim("healing", "", BEN), [20, 16, 20, 20]),
    ],
)
def test_a_blow_of_2_is_corrected(active, reactive, aim, healths):
    game = Encounter(ana=ARMED).do(Wound((BEN,), 5))
    entry = exchange(game, ANA, ORC, 9)
    game.rules = HouseRules(margin_factor=5, healing_factor=5)
    game.do(Correct(entry.id, active, reactive, aim=aim))
    assert (health(game, ANA, BEN, ORC, RAT), game.last.original) == (healths, entry.event)
    assert game.last.exchange.intent.label == (aim.label if aim else "")


def test_each_target_of_an_area_attack_keeps_its_own_overrule():
    game = Encounter()
    entry = exchange(game, ANA, ORC, 9, intent=AreaAttack(), others=(RAT,)).id
    assert health(game.do(Overrule(entry, 0, 7, target=1)), ORC, RAT) == [18, 13]
    assert health(game.do(Correct(entry, Revision(Roll(10)), Revision(None, 0, 1))), ORC, RAT) == [19, 13]
    game.do(Correct(entry, NINE, SAME, (Revision(None, 1, who=BEN),)))
    assert health(game, BEN, ORC, RAT) == [19, 18, 20]


def test_an_overrule_sets_a_reply_healing_or_help():
    game = Encounter()
    assert game.do(Overrule(exchange(game, ANA, ORC, 5).id, 1, 9))[ANA].health == 11
    aid = exchange(game, BEN, Difficulty(7), 9, intent=FirstAid(beneficiary=ANA)).id
    assert [game.do(Overrule(aid, 0, n))[ANA].health for n in (5, 0, 2)] == [16, 11, 13]
    assert game.last.original is None
    game.do(Overrule(exchange(game, BEN, Difficulty(7), 9, intent=Help(beneficiary=ANA)).id, 0, 500))
    assert game[ANA].conditions[0].modifier == 99


def test_another_patient_and_another_ending():
    game = Encounter().do(Wound((ANA, BEN), 5))
    aid = exchange(game, RAT, Difficulty(7), 9, intent=FirstAid(beneficiary=ANA)).id
    assert health(game.do(Correct(aid, NINE, SAME, aim=Aim("healing", beneficiary=BEN))), ANA, BEN) == [15, 17]
    end = game.do(End()).last.id
    assert (game.do(ChangeOutcome(end, "agreement")).fight.outcome, game.last.id) == ("agreement", end)


def test_only_lines_played_before_an_amendment_are_doubted():
    game = Encounter(penalties=True, outnumbered=True).do(Wound((ORC,), 10))
    wound, first, second = game.last.id, exchange(game, ANA, ORC, 6).id, exchange(game, BEN, ORC, 5).id
    haggle = exchange(game, RAT, ORC, 7, wounding=False, intent=SkillTest()).id
    assert [game.timeline.entry(each).exchange.reactive.score for each in (first, second, haggle)] == [6, 5, 6]
    assert not any(each.doubts for each in game.do(Annotate(wound, "Ouch")).timeline.entries)
    game.do(StrikeOut(wound), StrikeOut(haggle))
    exchange(game, ANA, ORC, 6)
    assert [each.doubts for each in game.timeline.entries[2:]] == [(Doubt(ORC, 7),), (Doubt(ORC, 6),), (), ()]


def test_a_lasting_score_leaves_out_what_counts_once():
    game = Encounter(outnumbered=True).do(give((ORC,), "Blessed", 2))
    exchange(game, BEN, ORC, 12)
    orc = exchange(game.do(give((ORC,), "Braced", 4, "exchange")), ANA, ORC, 12).exchange.reactive
    assert (orc.score, orc.lasting_score) == (12, 9)


def long_game():
    """40 rounds, in each of which the Orc loses 1 health."""
    game = Encounter(orc={"health": 100})
    for _ in range(40):
        game.do(Wound((ORC,), 2), Heal((ORC,), 1), NextRound())
    return game


def test_any_moment_of_a_long_fight_can_be_found():
    timeline = long_game().timeline
    rounds = [(head.round, len(lines), end.get(ORC).health) for head, lines, end in timeline.rounds(1, 41)]
    assert rounds == [*((n, 2, 100 - n) for n in range(1, 41)), (41, 0, 60)]
    assert (timeline.at_start().get(ORC).health, timeline.heading(20).round, timeline.heading(42)) == (100, 20, None)
    assert (timeline.after([Wounded(ORC, 5, (4, 9, 14))]).get(ORC).health, timeline.fight.get(ORC).health) == (55, 60)


@pytest.mark.parametrize("round_number", [1, 9, 10, 20, 40])
def test_an_amendment_anywhere_replays_from_there_and_leaves_a_frozen_copy_alone(round_number):
    game = long_game()
    frozen, wound = game.timeline.frozen(), game.timeline.heading(round_number + 1).id - 2
    timeline = game.do(StrikeOut(wound)).timeline
    assert timeline.entries == Timeline(timeline.events).entries
    assert [each.at_end_of(round_number).get(ORC).health for each in (frozen, timeline)] == [
        100 - round_number,
        min(102 - round_number, 100),
    ]
    assert timeline.entries_of([timeline.events[0], timeline.events[-1]]) == [timeline.entry(wound)]
    assert Timeline(numbered(timeline.events, after=500)).fight.combatants == timeline.fight.combatants
    timeline.splice(1, [])
    assert (timeline.fight, timeline.entries) == (frozen.fight, frozen.entries)


def test_a_test_becomes_an_attack_and_a_manoeuvre_a_test_against_an_obstacle():
    game = Encounter()
    test = exchange(game, ANA, ORC, 9, wounding=False, intent=SkillTest()).id
    assert game.do(Correct(test, NINE, SAME, aim=Aim("attack")))[ORC].health == 18
    trip = exchange(game, ANA, ORC, 9, wounding=False, intent=manoeuvre("trip", READY_MADE)).id
    assert (game.do(Correct(trip, NINE, SAME, aim=Aim("test")))[ORC].health, game.conditions(ORC)) == (18, ["prone"])
    game.do(Correct(trip, NINE, Revision(None, who=Difficulty(7))))
    assert (game.last.exchange.intent, game.conditions(ORC)) == (SkillTest(), [])


def test_only_those_who_fought_are_marked_as_already_out():
    game = Encounter().do(Wound((ANA, BEN), 20), Heal((ANA, BEN), 1))
    healings = [each.id for each in game.timeline.entries[-2:]]
    exchange(game, ORC, BEN, 7)
    exchange(game, ANA, Difficulty(7), 7, intent=FirstAid(beneficiary=BEN))
    game.do(*map(StrikeOut, healings))
    assert [[one.id for one in each.already_out] for each in game.timeline.entries[-3:]] == [[], [BEN], [ANA]]
    assert game.do(StrikeOut(game.last.id)).last.already_out == []


def test_a_difference_is_carried_over_either_way():
    game = Encounter().do(Wound((ANA, BEN), 5), CarryOver(((ANA, 1), (BEN, -1))))
    assert game.last.wounds == [(game[BEN], 1, "light")]
    assert (health(game, ANA, BEN), [each.kind for each in game.timeline.entries[-2:]]) == (
        [16, 14],
        ["healing", "wound"],
    )


def test_a_line_that_an_amendment_leaves_without_object_goes():
    game = Encounter()
    chase = exchange(game, BEN, RAT, 9, wounding=False, intent=SkillTest("Chase", Extension(0, 6))).id
    entered = game.do(EnterHost(ANA, ORC)).last.id
    game.do(ToggleSecrecy((ANA,)), LeaveHost((ANA,)), DropTest(1), StrikeOut(chase), StrikeOut(entered))
    assert [(each.kind, [one.id for one in each.after]) for each in game.timeline.entries[1:]] == [
        ("exchange", [BEN, RAT]),
        ("transfer", [ANA, ORC]),
    ]


def test_a_mega_who_fought_after_her_hosts_fall_leaves_it_even_if_that_fall_is_struck_out():
    game = Encounter().do(EnterHost(ANA, ORC), Wound((ORC,), 20))
    fall, _ = game.last.id, exchange(game, ANA, RAT, 9)
    game.do(StrikeOut(fall))
    assert (game[ANA].host, game[ORC].guest, [each.id for each in game.last.in_another_body]) == (None, None, [ANA])
