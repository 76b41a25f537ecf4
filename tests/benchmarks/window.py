"""The window: its launch, a key press, and the stalls of its commands. Memory is read from Linux's /proc."""

import json
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen

from tests.benchmarks.campaigns import portrayed, spare, years_of_play
from tests.benchmarks.measures import BASELINE, baseline, compared, ms, played, played_by_baseline, python
from tests.support.processes import ROOT, environment, virtual_display

_PROBE = Path(__file__).with_name("probe.py")


def probe(*arguments, **variables):
    return json.loads(python(ROOT, _PROBE, *arguments, **variables))


def scripted(name, path):
    """On a copy, with preferences and backups of its own."""
    with tempfile.TemporaryDirectory(dir=path.parent) as home:
        return probe(name, "tracker", spare(path), "--lang", "fr", OPPOSITION_TRACKER_HOME=home)


@contextmanager
def _keyboard(path, tree):
    """A window on a display of its own. Gives a function that plays one exchange there, and returns its times."""
    with virtual_display() as display, tempfile.TemporaryDirectory(dir=path.parent) as home:
        command = [sys.executable, _PROBE, "keys", "tracker", spare(path), "--lang", "fr"]
        variables = environment(PYTHONPATH=str(tree), DISPLAY=display, OPPOSITION_TRACKER_HOME=home)
        with Popen(command, env=variables, stdin=PIPE, stdout=PIPE, text=True) as window:

            def press():
                print(file=window.stdin, flush=True)
                return json.loads(window.stdout.readline())

            yield press


def launch(folder):
    """The first turn only fills the caches."""
    portraits, runs = portrayed(folder, 100, 100), []
    for turn in range(12):
        demo = ("tracker", folder / f"demo-{turn}.opposition", "--demo", "--lang", "fr")
        for arguments in (("bare",), demo, ("tracker", portraits, "--lang", "fr")):
            start = time.time()
            shown, memory = probe("launch", *arguments)
            runs.append((shown - start, memory / 1024))
    (bare, bare_peak), (demo, peak), (faces, _) = (map(median, zip(*runs[n::3], strict=True)) for n in (3, 4, 5))
    yield compared("launch to the demo", demo, "bare window", bare, 2.5)
    yield compared("launch with 100 portraits", faces, "bare window", bare, 2.5)
    measured = f"{peak:.0f} MB, {peak / bare_peak:.2f} times"
    yield "peak memory on the demo", measured, f"bare window: {bare_peak:.0f} MB", "2 times", peak <= 2 * bare_peak


def keys(folder):
    ours, theirs = (played(folder, 100, 6), ROOT), (played_by_baseline(folder, 100, 6), baseline(folder))
    yield _presses("key to saved and painted", ours, BASELINE, theirs, 0.8)
    faces, initials = ((make(folder, 100, 100), ROOT) for make in (portrayed, played))
    yield _presses("the same with 100 portraits", faces, "initials", initials, 1.1)


def _presses(what, ours, other, theirs, target):
    with _keyboard(*ours) as first, _keyboard(*theirs) as second:
        presses = zip(*[(first(), second()) for _ in range(90)], strict=True)
    (_, span, work), (_, base, base_work) = (map(median, zip(*made, strict=True)) for made in presses)
    what, measured, *rest = compared(what, span, other, base, target)
    return what, f"{measured} ({work / base_work:.2f} in processor time)", *rest


def commands(folder):
    stalls = scripted("commands", years_of_play(folder, 300, 10_000, 10_000))
    for kind, what, limit in (("play", "commands of play", 0.1), ("opening", "commands that open or restyle", 0.3)):
        spans = stalls[kind]
        slowest = sorted(spans, key=spans.get, reverse=True)
        named = [name for name in slowest if spans[name] > limit] or slowest[:1]
        measured = ", ".join(f"{ms(spans[name])} (`{name}`)" for name in named)
        yield f"longest stall of {len(spans)} {what}", measured, "", ms(limit), spans[slowest[0]] <= limit
