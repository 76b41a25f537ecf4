"""The forecasts, against icepool and against the engine in a loop."""

import random
import time

from tests.benchmarks.measures import compared, fighter, ms, timed
from tests.support.yardsticks import icepool_duel, play_out
from tracker.campaign import Campaign
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.party import ResolveParty
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.party import balance
from tracker.encounter.state.setup import Setup
from tracker.forecasts import duel as duels
from tracker.forecasts.lineup import lineup
from tracker.forecasts.simulation import simulate
from tracker.rules.dice import Roll
from tracker.rules.odds import party_odds, resolutions
from tracker.storage.backups import Backups
from tracker.text.entries import describe
from tracker.text.language import Language


def from_cold(health):
    duels._blows.cache_clear()
    resolutions.cache_clear()
    return duels.forecast(duels.Duel(1, duels.Duellist(health, health), duels.Duellist(health, health)))


def forecasts(folder):
    yield from _duel()
    yield from _crowd(folder)


def _duel():
    ours, start = timed(lambda: from_cold(20), 51), time.perf_counter()
    wins = icepool_duel(1, (20, 20))[0]
    theirs, gap = time.perf_counter() - start, abs(wins - from_cold(20).active)
    measured = f"{ms(ours)}, {theirs / ours:,.0f} times faster, {gap:.0e} apart"
    yield (
        "duel forecast, health 20 and 20",
        measured,
        f"icepool: {ms(theirs)}",
        "1,000 times, 1e-9",
        theirs / ours >= 1000 and gap < 1e-9,
    )


def _crowd(folder):
    with Campaign.open(folder / "crowd.opposition", Backups(folder)) as campaign:
        campaign.new_encounter("Four against eight")
        campaign.add_character(fighter("Hero", "Megas", 18, skill=5), 4)
        campaign.add_character(fighter("Bandit", "Foes", 15), 8)
    fighters, dice = lineup(campaign.timeline.fight, campaign.rules).crowd, random.Random(1)
    ours = timed(lambda: simulate(fighters, 20_000))
    looped = 100 * timed(lambda: [play_out(campaign.timeline, campaign.rules, dice) for _ in range(200)], 1)
    measured, baseline = (
        f"{ms(ours)}, {looped / ours:.0f} times faster",
        f"the engine: {looped:.0f} s (200 fights × 100)",
    )
    yield "20,000 fights of 4 against 8", measured, baseline, "0.5 s, 20 times", ours < 0.5 and looped / ours >= 20


def party(folder):
    small, large = (_party_test(folder, size) for size in (50, 500))
    yield compared("party test of 500", large, "of 50", small, 10)


def _party_test(folder, size):
    """Its odds, then playing it, storing it and wording its line."""
    with Campaign.open(folder / f"party-{size}.opposition", Backups(folder)) as campaign:
        campaign.new_encounter("The crossing")
        for score in range(10):
            campaign.add_character(Sheet(f"Walker {'ABCDEFGHIJ'[score]}", "Party", score=5 + score), size // 10)
        fight, rules = campaign.timeline.fight, campaign.rules
        setup = Setup().as_party_test([*fight.combatants], "perception", "").against(Difficulty(10), None, fight)

        def play():
            party_odds([balance(setup, fight, rules, who) for who in setup.party])
            campaign.do(ResolveParty(setup, dict.fromkeys(setup.party, Roll(7))))
            describe(Language(), campaign.timeline.lines[-1])

        return timed(play)
