"""The simulation against the engine: side by side with the same dice, and over many played fights."""

import math
import random
import statistics
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import strategies
from tests.support.play import play_on
from tests.support.yardsticks import after, play_out
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.characters.stance import Stance
from tracker.encounter.actions.conditions import GiveCondition
from tracker.encounter.actions.encounter import Named, Resumed
from tracker.encounter.actions.exchanges import DropTest, Resolve
from tracker.encounter.actions.order import Pair
from tracker.encounter.actions.roster import Add, Hide, Recruit
from tracker.encounter.actions.rounds import NextRound, RoundStarted, Wait
from tracker.encounter.actions.sides import SetAttitude
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.encounter.state import turns
from tracker.encounter.state.sides import last_side_standing
from tracker.forecasts.crowd import NOBODY, Outlook
from tracker.forecasts.fights.blows import ROLLS
from tracker.forecasts.fights.play import Fights
from tracker.forecasts.lineup import lineup
from tracker.forecasts.simulation import simulate
from tracker.rules.conditions import READY_MADE, ConditionKind
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules

KINDS = (
    *READY_MADE,
    ConditionKind("Regeneration", change=2, lasts=4),
    ConditionKind("Burning", -1, change=-3, lasts=2),
    ConditionKind("Recharge", change=1, gauge="Field"),
    ConditionKind("Quiver", change=1, gauge="Ammo", lasts=3),
    ConditionKind("Leak", change=-1, gauge="Ammo"),
    ConditionKind("Fever", change=-1, gauge="general", lasts=3),
    ConditionKind("Dazed", lasts="exchange", scope="reactive", no_turn=True),
    ConditionKind("Tangled", -1, lasts="turn", no_turn=True),
    ConditionKind("Fumbling", lasts="turn", no_weapon=True),
    ConditionKind("Numb", lasts=2, no_weapon=True),
)
ATTITUDES = {"Militia": "ally", "Bandits": "foe", "Wolves": "wild", "Town": "neutral"}
MIXES = [
    *({name} for name in ("sides", "turns", "conditions", "weapons", "hosts")),
    {"turns", "conditions", "weapons"},
    {"sides", "turns", "conditions", "weapons", "hosts"},
]


def new_timeline():
    return Timeline(numbered([Named("Fight"), RoundStarted(1), Resumed(1)]))


def random_sheet(dice, mix, name, side):
    sheet = Sheet(name, side, side == "Megas", score=dice.randint(9, 11), health=dice.randint(5, 14))
    gauges = (Gauge("Ammo", dice.randint(1, 4)), Gauge("Field", 3, shield=dice.random() < 0.4))
    sheet = replace(sheet, gauges=gauges[: dice.randint(1, 2)], armour=dice.randint(0, 1))
    if "turns" in mix:
        sheet = replace(sheet, turns=dice.choice([1, 1, 2, 3]))
    if "weapons" in mix:
        spent, inflicted = ["", *(each.name for each in sheet.gauges)], ["", *(each.name for each in KINDS)]
        weapons = (
            Weapon(each, dice.randint(0, 3), spends=dice.choice(spent), inflicts=dice.choice(inflicted))
            for each in dice.sample(["Pistol", "Bow", "Knife", "Club"], dice.randint(0, 3))
        )
        sheet = replace(sheet, weapons=tuple(weapons))
    return sheet


def random_fight(mix, seed):
    """Some way into a round, with only those features."""
    dice, timeline = random.Random(seed), new_timeline()
    options = ("penalties", "outnumbered", "players_roll", "defender_wounds")
    usual = ("reacting_is_acting", "out_of_reach", "stance_lasts", "modifier_lasts")
    flags = {name: dice.random() < (0.75 if name in usual else 0.4) for name in (*options, *usual)}
    rules = HouseRules(conditions=KINDS, indicators=dice.choice(["health", "simple"]), **flags)
    sides = ["Megas", "Megas", "Megas", "Foes", "Foes", "Foes"]
    if "sides" in mix:
        sides = [*sides[dice.choice([0, 1, 1, 3]) : 5], *dice.sample([*ATTITUDES], 3)]
    for place, side in enumerate(dice.sample(sides, len(sides))):
        play_on(timeline, Add((Recruit(random_sheet(dice, mix, f"F{place}", side)),)), rules)
    for side, attitude in ATTITUDES.items():
        play_on(timeline, SetAttitude(side.casefold(), attitude), rules)
    for _ in range(10):
        one, other = dice.sample([*timeline.fight.combatants], 2)
        rolls = [Roll(dice.randint(5, 9)) for _ in range(dice.choice([1, 1, 2]))]
        weapon = timeline.fight.stance(other, rules).weapon
        dodge = Stance("score", weapon=weapon, modifier=1, defending=True) if dice.random() < 0.3 else None
        commands = [Resolve(one, other, *rolls, reactive_stance=dodge), dice.choice([Pair((one,), other), NextRound()])]
        commands += [Wait(one)] if "turns" in mix else []
        commands += [EnterHost(one, other)] if "hosts" in mix and dice.random() < 0.5 else []
        if "conditions" in mix:
            kinds = dice.choice(KINDS), dice.choice([each for each in KINDS if each.lasts == "turn"])
            commands += [GiveCondition((one,), each, dice.choice([None, other])) for each in (*kinds, kinds[0])]
        with suppress(Refusal):
            play_on(timeline, dice.choice(commands), rules)
    return timeline, rules


class Recorded(Fights):
    """Notes the exchanges of each fight: who, against whom, the dice, and everyone's health after it."""

    def __init__(self, crowd, count, seed):
        super().__init__(crowd, count, seed)
        self.exchanges = [[] for _ in range(count)]

    def exchange(self, who, targets, fights, rolls):
        super().exchange(who, targets, fights, rolls)
        for target, fight, roll in zip(targets, fights, rolls, strict=True):
            self.exchanges[fight].append((who, target, ROLLS[roll], self.health.rows[:, fight].tolist()))


def play_side_by_side(timeline, rules, seed, count=3, rounds=6):
    """Several fights at once, since they part ways. Returns the number of exchanges that were compared."""
    present, compared = lineup(timeline.fight, rules), 0
    simulated, ids = Recorded(present.crowd, count, seed), [each.id for each in present.combatants]
    going = {column: timeline.fight.copy() for column in range(count)}

    def healths(fight):
        return [each.health if each.host is None else 0 for each in map(fight.get, ids)]

    for _ in range(rounds):
        list(simulated.play_round())
        simulated.end_round(True)
        for column, fight in [*going.items()]:
            for who, target, (own, other), expected in simulated.exchanges[column]:
                turn = turns.next_played_turn(fight, rules)
                assert turn and (turn.starter, {turn.active, turn.reactive}) == (ids[who], {ids[who], ids[target]})
                roll, reply = Roll(14 - own if turn.intent.turned else own), Roll(other) if turn.simultaneous else None
                after(Resolve.of(turn, fight, rules, roll, reply), fight, timeline, rules)
                assert healths(fight) == expected
                compared += 1
            simulated.exchanges[column].clear()
            assert turns.next_played_turn(fight, rules) is None
            assert healths(after(NextRound(), fight, timeline, rules)) == simulated.health.rows[:, column].tolist()
            camps = {f.camp for f, health in zip(present.crowd.fighters, healths(fight), strict=True) if health}
            assert (len(camps - {NOBODY}) < 2) == (last_side_standing(fight) is not None)
            if last_side_standing(fight) is not None:
                del going[column]
    return compared


@pytest.mark.parametrize("mix", MIXES, ids=lambda mix: "+".join(sorted(mix)))
def test_with_the_same_dice_the_simulation_plays_the_engines_fight(mix):
    compared = 0
    for seed in range(12 + 8 * len(mix)):
        timeline, rules = random_fight(mix, seed)
        compared += play_side_by_side(timeline, rules, seed) if lineup(timeline.fight, rules) else 0
    assert compared > 500


@pytest.mark.parametrize("seed", [176, 410])
def test_one_who_had_no_foe_left_turns_on_a_friend_who_attacks_them(seed):
    assert play_side_by_side(*random_fight({"hosts", "conditions"}, seed), seed)


@settings(max_examples=100, derandomize=True)
@given(st.data(), strategies.house_rules, st.integers(0, 99))
def test_so_it_does_after_any_commands(data, rules, seed):
    """With nobody left hidden and no test running: the forecast has them all fight."""
    timeline = new_timeline()
    for side in ("Megas", "Foes"):
        sheet = Sheet(side, side, side == "Megas", score=data.draw(st.integers(8, 11)), health=9)
        gauges = data.draw(st.sampled_from([(), (Gauge("Field", 3, shield=True),)]))
        play_on(timeline, Add((Recruit(replace(sheet, gauges=gauges), 3),)), rules)
    if data.draw(st.booleans()):
        play_on(timeline, EnterHost(*data.draw(st.permutations(range(1, 7)))[:2]), rules)
    for _ in range(data.draw(st.integers(0, 14))):
        with suppress(Refusal):
            play_on(timeline, data.draw(strategies.commands(timeline)), rules)
    play_on(timeline, Hide(tuple(timeline.fight.combatants), False), rules)
    for test in [each for each in timeline.fight.extended_tests.values() if not each.decided]:
        play_on(timeline, DropTest(test.key), rules)
    assume(lineup(timeline.fight, rules))
    play_side_by_side(timeline, rules, seed, count=2, rounds=4)


def fight_with_everything():
    timeline, rules = new_timeline(), HouseRules(conditions=KINDS, outnumbered=True)
    gun = Weapon("Pistol", 3, spends="Ammo"), Weapon("Knife", 1, inflicts="Bleeding")
    for sheet, count in (
        (Sheet("Hero", "Megas", True, score=11, health=12, weapons=gun, gauges=(Gauge("Ammo", 2),)), 2),
        (Sheet("Guard", "Militia", score=10, health=6, gauges=(Gauge("Field", 3, shield=True),)), 1),
        (Sheet("Troll", "Foes", score=11, health=14, turns=2, weapons=(Weapon("Club", 2, inflicts="Stunned"),)), 1),
        (Sheet("Bandit", "Bandits", score=10, health=8), 1),
        (Sheet("Snake", "Wolves", score=10, health=6, weapons=(Weapon("Fangs", inflicts="Poisoned"),)), 1),
        (Sheet("Merchant", "Town", score=20), 1),
    ):
        play_on(timeline, Add((Recruit(sheet, count),)), rules)
    named = {each.name: each for each in KINDS}
    for command in (
        *(SetAttitude(side.casefold(), attitude) for side, attitude in ATTITUDES.items()),
        GiveCondition((4,), named["Regeneration"]),
        GiveCondition((5,), named["Numb"]),
        GiveCondition((3,), named["house:surprised"]),
        Wait(1),
    ):
        play_on(timeline, command, rules)
    return timeline, rules


def test_a_fight_with_everything_ends_as_played_fights_do():
    (timeline, rules), dice = fight_with_everything(), random.Random(1)
    present, ends = lineup(timeline.fight, rules), [play_out(timeline, rules, dice) for _ in range(600)]
    outlook, played = simulate(present.crowd), Outlook(len(ends), [], 0, 0, [], [], [])
    won = statistics.fmean(any(end.get(who).standing for who in (1, 2, 3)) for end in ends)
    assert 0.1 < won < 0.9
    assert abs(outlook.wins[present.heroes] - won) <= math.hypot(outlook.error(won), played.error(won))
    for each, chance in zip(present.combatants, outlook.falls, strict=True):
        # Six comparisons, so a wider interval for each.
        fell = statistics.fmean(not end.get(each.id).standing for end in ends)
        assert abs(fell - chance) <= 1.5 * played.error(chance)
    # Where a condition ends the fight, the next round has started with it.
    rounds = statistics.fmean(end.round if end.turns.spent else end.round - 1 for end in ends)
    assert rounds == pytest.approx(sum(n * chance for n, chance in enumerate(outlook.rounds, 1)), rel=0.04)
