import math
import random
import statistics
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import strategies
from tests.support.play import FERNAND, LUCILE, SCHMURF, exchange, give, play_on
from tests.support.yardsticks import play_out
from tracker.base.progress import Cancelled
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Gauge, Sheet
from tracker.encounter.actions.command import Situation
from tracker.encounter.actions.encounter import Named, Resumed
from tracker.encounter.actions.exchanges import DropTest, Resolve, rolled
from tracker.encounter.actions.order import Pair
from tracker.encounter.actions.roster import Add, Hide, Recruit, Remove
from tracker.encounter.actions.rounds import NextRound, RoundStarted
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.encounter.state import turns
from tracker.encounter.state.sides import last_side_standing
from tracker.forecasts.crowd import Crowd, Fighter, Outlook
from tracker.forecasts.duel import Duel, Duellist, forecast
from tracker.forecasts.lineup import kinds_of_foe, lineup, verdict, with_one_fewer
from tracker.forecasts.simulation import Fights, simulate
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules

BOTH_OPTIONS = HouseRules(outnumbered=True, players_roll=True)


@pytest.mark.parametrize(("both_roll", "penalties"), [(False, False), (True, False), (True, True)])
def test_one_against_one_agrees_with_the_exact_duel(both_roll, penalties):
    rules = HouseRules(penalties=penalties)
    fighters = (Fighter(0, 10, 9, 12, 1, 0), Fighter(1, 9, 20, 20, 2, 1))
    outlooks = [simulate(Crowd(fighters, rules, ((0, 1),) * both_roll), 5_000, seed) for seed in range(40)]
    exact = forecast(Duel(1, Duellist(9, 12, 1, 0), Duellist(20, 20, 2, 1), both_roll, rules))
    # The stated error is a 95 % interval: it should hold the exact answer about 38 times in 40.
    assert sum(abs(each.wins[0] - exact.active) <= each.error(each.wins[0]) for each in outlooks) >= 35
    assert sum(abs(each.all_fall - exact.both) <= each.error(each.all_fall) for each in outlooks) >= 35
    lengths = [sum(n * chance for n, chance in enumerate(each.rounds, 1)) for each in outlooks]
    assert statistics.fmean(lengths) == pytest.approx(exact.exchanges, rel=0.005)


@pytest.mark.parametrize("rules", [HouseRules(), HouseRules(penalties=True, reacting_is_acting=False), BOTH_OPTIONS])
def test_a_crowd_agrees_with_the_real_engine(campaign, rules):
    campaign.change_rules(rules)
    campaign.add_character(Sheet("Brute", "Foes", score=12, health=12), 2)
    campaign.do(Pair((5,), LUCILE))
    campaign.do(give((FERNAND,), "Blessed", 2, 3))
    campaign.do(give((LUCILE,), "Cover", 1, scope="reactive"))
    exchange(campaign, LUCILE, SCHMURF, 9, 12)
    present, dice = lineup(campaign.timeline.fight, rules), random.Random(4)
    outlook, ends = simulate(present.crowd), [play_out(campaign.timeline, rules, dice) for _ in range(1200)]
    played = Outlook(len(ends), [], 0, 0, [], [], [])
    won = statistics.fmean(any(end.get(who).standing for who in (LUCILE, FERNAND)) for end in ends)
    assert 0.05 < won < 0.95
    assert abs(outlook.wins[present.heroes] - won) <= math.hypot(outlook.error(won), played.error(won))
    for each, chance in zip(present.combatants, outlook.falls, strict=True):
        # Eight comparisons, so a wider interval for each.
        assert abs(statistics.fmean(not end.get(each.id).standing for end in ends) - chance) <= 1.5 * played.error(
            chance
        )
    mean_rounds = sum(n * chance for n, chance in enumerate(outlook.rounds, 1))
    assert statistics.fmean(end.round for end in ends) == pytest.approx(mean_rounds, rel=0.03)


def test_a_fight_that_cannot_end_is_seen_within_three_rounds():
    outlook = simulate(Crowd((Fighter(0, 9, 9, 9, armour=20), Fighter(1, 9, 9, 9, armour=20))))
    assert (outlook.unending, len(outlook.rounds), verdict(outlook, 0)) == (1, 3, "unending")


@pytest.mark.parametrize(("foe", "word"), [(6, "easy"), (9, "fair"), (11, "deadly")])
def test_verdicts(foe, word):
    assert verdict(simulate(Crowd((Fighter(0, 10, 10, 10), Fighter(1, foe, 10, 10)))), 0) == word


def test_it_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        simulate(Crowd((Fighter(0, 9, 9, 9), Fighter(1, 9, 9, 9))), progress=cancel)


class Recorded(Fights):
    """One simulated fight, which notes each exchange: who, against whom, and both healths after it."""

    def __init__(self, crowd, seed):
        super().__init__(crowd, 1, seed)
        self.exchanges = []

    def exchange(self, who, targets, fights):
        super().exchange(who, targets, fights)
        self.exchanges += [(who, target, *self.health[[who, target], 0].tolist()) for target in targets.tolist()]


def _reserve(combatant):
    return combatant.health and combatant.health + combatant.shield


def mid_fight(data, rules):
    """After random play, with nobody left hidden and no test running: the forecast has them all fight."""
    timeline = Timeline(numbered([Named("Fight"), RoundStarted(1), Resumed(1)]))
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
    for test in (each for each in timeline.fight.extended_tests.values() if not each.decided):
        play_on(timeline, DropTest(test.key), rules)
    return timeline


@settings(max_examples=150)
@given(st.data(), strategies.house_rules, st.integers(0, 99))
def test_the_simulation_plays_the_very_exchanges_that_the_engine_would(data, rules, seed):
    """Same pairs in the same order, and each result is one that the engine gives for some dice."""
    timeline = mid_fight(data, rules)
    present, fight = lineup(timeline.fight, rules), timeline.fight.copy()
    assume(present)
    simulated, ids = Recorded(present.crowd, seed), [each.id for each in present.combatants]

    def after(command):
        changed = fight.copy()
        for event in command.decide(Situation(fight, timeline, rules, {})):
            event.as_played(changed).apply(changed)
        return changed

    for number in range(4):
        simulated.exchanges.clear()
        list(simulated.play_round(number))
        for who, target, *healths in simulated.exchanges:
            turn, pair = turns.next_played_turn(fight, rules), [ids[who], ids[target]]
            assert turn and (turn.starter, {turn.active, turn.reactive}) == (pair[0], set(pair))
            command = rolled(turn, fight, rules, random.randint)
            replies = [*map(Roll, range(2, 13))] if command.reactive_roll else [None]
            ends = (
                after(replace(command, active_roll=Roll(n), reactive_roll=r)) for n in range(2, 13) for r in replies
            )
            fight = next((end for end in ends if [_reserve(end.get(each)) for each in pair] == healths), None)
            assert fight is not None
        assert turns.next_played_turn(fight, rules) is None
        if last_side_standing(fight) is not None:
            break
        fight = after(NextRound())


def test_a_pair_that_causes_no_wounds_does_not_fight_to_the_death(campaign):
    campaign.do(Remove((FERNAND, 4, 5, 6)))
    exchange(campaign, LUCILE, SCHMURF, 9, wounding=False)
    outlook = simulate(lineup(campaign.timeline.fight, campaign.rules).crowd)
    assert (outlook.unending, outlook.falls) == (1, [0, 0])


def chances_with_one_fewer(fight, rules):
    present = lineup(fight, rules)
    fewer = [lineup(with_one_fewer(fight, foe), rules) for foe in kinds_of_foe(present).values()]
    return [simulate(each.crowd, 1000).wins[each.heroes] for each in (present, *fewer) if each]


@settings(max_examples=60, derandomize=True)
@given(st.data())
def test_one_foe_fewer_is_never_much_harder_in_mid_fight(data):
    timeline, rules = Timeline(numbered([Named("Fight"), RoundStarted(1)])), HouseRules()
    sides = ["Heroes", "Foes", *data.draw(st.lists(st.sampled_from(["Heroes", "Foes"]), min_size=1, max_size=4))]
    for place, side in enumerate(sides):
        score, most = data.draw(st.integers(8, 12)), data.draw(st.integers(8, 25))
        play_on(timeline, Add((Recruit(Sheet(f"{side} {place}", side, side == "Heroes", score=score, health=most)),)))
    timeline.splice(0, numbered([Resumed(1)], after=timeline.events[-1].id))
    ids = st.sampled_from([*timeline.fight.combatants])
    for active, reactive, roll in data.draw(st.lists(st.tuples(ids, ids, st.integers(2, 12)), max_size=6)):
        if sides[active - 1] != sides[reactive - 1]:
            with suppress(Refusal):
                play_on(timeline, Resolve(active, reactive, Roll(roll)))
    assume(present := lineup(timeline.fight, rules))
    assert not present.foes_fight_each_other
    as_it_stands, *fewer = chances_with_one_fewer(timeline.fight, rules)
    assert all(chance > as_it_stands - 0.15 for chance in fewer)


def test_one_foe_fewer_is_harder_when_he_was_fighting_another_and_the_forecast_knows(campaign):
    campaign.do(Remove(tuple(campaign.timeline.fight.combatants)))
    for name, side, score, most in (
        ("Hero", "Heroes", 11, 22),
        ("Imp", "Demons", 9, 9),
        ("Ogre", "Ogres", 11, 23),
        ("Fiend", "Demons", 11, 25),
    ):
        campaign.add_character(Sheet(name, side, name == "Hero", score=score, health=most))
    exchange(campaign, 7, 9, 7)
    campaign.do(NextRound())
    as_it_stands, *fewer = chances_with_one_fewer(campaign.timeline.fight, campaign.rules)
    assert min(fewer) < as_it_stands - 0.2, (fewer, as_it_stands)
    assert lineup(campaign.timeline.fight, campaign.rules).foes_fight_each_other
