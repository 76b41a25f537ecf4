"""The window: launch, key presses and idling. Memory and wake-ups are read from Linux's /proc."""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.campaigns import portrayed, spare
from tests.benchmarks.measures import ms, played
from tests.support.processes import environment


def probe_output(mode, *arguments, **variables):
    command = [sys.executable, Path(__file__).with_name("probe.py"), mode, *arguments]
    return subprocess.check_output(command, env=environment(PYTHONDONTWRITEBYTECODE=None, **variables), timeout=900)


def probe(mode, *arguments):
    return [float(word) for word in probe_output(mode, *arguments).split()]


def launch(folder):
    large = played(folder, 10_000, 100)
    files = {"large": large, "portraits": portrayed(folder, 100, 100)}
    runs = {"bare": [], "en": [], "fr": [], "large": [], "portraits": []}
    for turn in range(22):
        demos = {
            code: ("tracker", folder / f"demo-{code}-{turn}.opposition", "--demo", "--lang", code)
            for code in ("en", "fr")
        }
        campaigns = {name: ("tracker", path, "--lang", "en") for name, path in files.items()}
        for name, arguments in {"bare": ("bare",), **demos, **campaigns}.items():
            start = time.time()
            shown, memory = probe("launch", *arguments)
            runs[name].append((shown - start, memory / 1024))
    spans, peaks = (
        {name: statistics.median(run[n] for run in each[1:]) for name, each in runs.items()} for n in (0, 1)
    )
    for code, what in (
        ("en", "to the demo, in English"),
        ("fr", "to the demo, in French"),
        ("portraits", "with 100 portraits"),
    ):
        ratio = spans[code] / spans["bare"]
        yield (
            f"launch {what}",
            f"{ms(spans[code])}, {ratio:.2f} times",
            f"bare window: {ms(spans['bare'])}",
            "2.5 times",
            ratio <= 2.5,
        )
    ratio = peaks["fr"] / peaks["bare"]
    yield (
        "peak memory on the demo",
        f"{peaks['fr']:.0f} MB, {ratio:.2f} times",
        f"bare window: {peaks['bare']:.0f} MB",
        "2 times",
        ratio <= 2,
    )
    ratio = spans["large"] / spans["en"]
    yield (
        "launch on 10,000 exchanges, 100 combatants",
        f"{ms(spans['large'])}, {ratio:.2f} times",
        f"the demo: {ms(spans['en'])}",
        "1.5 times",
        ratio <= 1.5,
    )


def keys(folder):
    (small, small_undo), (large, large_undo) = (
        probe("keys", "tracker", shutil.copy(played(folder, *size), folder / f"keys-{size[0]}.opposition"))
        for size in ((100, 6), (10_000, 100))
    )
    yield "key to result saved and painted, 100 exchanges", ms(small), "a frame at 60 Hz", "16 ms", small < 0.016
    (plain, _), (faces, _) = (probe("keys", "tracker", spare(make(folder, 100, 100))) for make in (played, portrayed))
    yield "the same with 100 portraits", ms(faces), f"with initials: {ms(plain)}", "16 ms", faces < 0.016
    for what, span, baseline in (("the same", large, small), ("undo", large_undo, small_undo)):
        ratio = span / baseline
        yield (
            f"{what} with 10,000 exchanges, 100 combatants",
            f"{ms(span)}, {ratio:.2f} times",
            f"with 100: {ms(baseline)}",
            "1.5 times",
            ratio <= 1.5,
        )


def idle(folder):
    (bare_cpu, bare_wakes), (cpu, wakes) = (
        probe("idle", "bare"),
        probe("idle", "tracker", folder / "idle.opposition", "--demo"),
    )
    measured, baseline = f"{wakes:.0f} wake-ups, {ms(cpu)} of CPU", f"bare window: {bare_wakes:.0f}, {ms(bare_cpu)}"
    yield "10 s idle (the timer that ends them counts)", measured, baseline, "no more wake-ups", wakes <= bare_wakes
