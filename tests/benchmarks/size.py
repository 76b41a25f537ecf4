"""The window after years of play: how long it fails to answer, and how much memory it takes."""

import json
import tempfile

from tests.benchmarks.campaigns import long_log, opened, spare, years_of_play
from tests.benchmarks.measures import fighter, ms
from tests.benchmarks.window import probe_output

_STALL = 0.1
_YEARS = ((30, 1_000, 1_000), (300, 10_000, 10_000))
"""Encounters, sheets and exchanges."""


def scene(name, path):
    """With preferences and backups of its own, since the commands change them."""
    with tempfile.TemporaryDirectory(dir=path.parent) as home:
        return json.loads(probe_output(name, "tracker", spare(path), "--lang", "fr", OPPOSITION_TRACKER_HOME=home))


def commands(folder):
    small, large = (scene("commands", years_of_play(folder, *size)) for size in _YEARS)
    disabled = [name for name, stall in large.items() if stall is None]
    slowest = sorted(large.keys() - disabled, key=large.get, reverse=True)
    others = "".join(f"; {name} was disabled" for name in disabled)
    for name in [name for name in slowest if large[name] > _STALL] or slowest[:1]:
        what = f"longest stall of {len(slowest)} commands{others}" if name == slowest[0] else "also over the target"
        baseline = f"a tenth of the size: {ms(small[name])}"
        yield what, f"{ms(large[name])} (`{name}`)", baseline, "100 ms", large[name] <= _STALL


def chooser(folder):
    small, large = (scene("chooser", years_of_play(folder, *size)) for size in _YEARS)
    yield "the encounter chooser, 300 encounters", ms(large), f"30: {ms(small)}", "100 ms", large < _STALL


def log(folder):
    runs = {size: scene("long_log", long_log(folder, size, 500)) for size in (4_000, 10_000, 40_000, 100_000)}
    for what, key, size, limit in (
        ("peak memory", "memory", 40_000, 250),
        ("peak memory", "memory", 100_000, 500),
        ("the same with the statistics open", "with_statistics", 100_000, 500),
    ):
        peak, baseline = runs[size][key], f"{size // 10:,}: {runs[size // 10][key]:.0f} MB"
        yield f"{what}, 500 combatants, {size:,} entries", f"{peak:.0f} MB", baseline, f"{limit} MB", peak < limit
    for key in ("search", "statistics"):
        large, small = (f"{ms(runs[size][key][0])}, done in {ms(runs[size][key][1])}" for size in (100_000, 10_000))
        met = runs[100_000][key][0] <= _STALL
        yield f"longest stall of the {key}, 100,000 entries", large, f"10,000: {small}", "100 ms", met


def forecast(folder):
    with opened(folder / "forecast.opposition") as campaign:
        campaign.new_encounter("Four against eight")
        campaign.add_character(fighter("Hero", "Megas", 18, skill=5), 4)
        campaign.add_character(fighter("Bandit", "Foes", 15), 8)
    memory = scene("forecast_open", campaign.path)
    small, large = memory["100"], memory["1000"]
    what = "memory after 1,000 actions with the forecast open"
    yield what, f"{large:.0f} MB", f"100: {small:.0f} MB", "under 20 MB more", large - small < 20
