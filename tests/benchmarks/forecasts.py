"""The forecasts, against icepool and against the engine in a loop."""

import random
import time

from tests.benchmarks.measures import fighter, ms, timed
from tests.support.yardsticks import icepool_duel, play_out
from tracker.campaign import Campaign
from tracker.forecasts import duel as duels
from tracker.forecasts.lineup import lineup
from tracker.forecasts.simulation import simulate
from tracker.rules.odds import resolutions
from tracker.storage.backups import Backups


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
