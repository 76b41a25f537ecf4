"""The commands `import`, `export` and `duel`, each in a process of its own."""

import itertools
import json
import statistics
import subprocess
import time

import openpyxl

from tests.benchmarks.measures import BASELINE, baseline, ms, played, played_by_baseline, python
from tests.support.play import SAMPLES
from tests.support.processes import ROOT, TRACKER, environment
from tracker.imports.delimited import read_text

_SIZES = (1_000, 10_000)
_TIMING = """import contextlib, io, json, sys, time
from tracker.cli import main
for arguments in json.loads(sys.argv[1]):
    with contextlib.redirect_stdout(io.StringIO()):
        start = time.process_time()
        assert main(arguments) == 0
    print(time.process_time() - start)"""


def _seconds(tree, commands):
    """Of processor time, for each but the first, which loads the modules."""
    return [float(word) for word in python(tree, "-c", _TIMING, json.dumps(commands, default=str)).split()[1:]]


def _row(what, turns):
    """Each turn has our times for 1,000 and for 10,000, then the baseline's for 10,000."""
    small, large, base = map(statistics.mean, zip(*turns, strict=True))
    measured = f"{ms(large)}, {large / base:.2f} times; {large / small:.1f} times 1,000"
    return what, measured, f"{BASELINE}: {ms(base)}", "1 time; 12 times", large <= base and large <= 12 * small


def importing(folder):
    heading, *characters = read_text((SAMPLES / "plain.csv").read_text(encoding="utf-8")).rows.values()
    for size in _SIZES:
        rows = [heading, *([f"{row[0]} {n}", *row[1:]] for n, row in zip(range(size), itertools.cycle(characters)))]
        (folder / f"{size}.csv").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
        book.save(folder / f"{size}.xlsx")
    campaigns = (folder / f"imported-{n}.opposition" for n in itertools.count())

    def seconds(tree, suffix, sizes):
        files = (folder / f"{size}.{suffix}" for size in (_SIZES[0], *sizes))
        return _seconds(tree, [["import", file, "--campaign", next(campaigns)] for file in files])

    turns = [seconds(ROOT, each, _SIZES) + seconds(baseline(folder), each, _SIZES[1:]) for each in ("csv", "xlsx") * 2]
    yield _row("import of 10,000 sheets", turns)


def exporting(folder):
    ours, theirs = ([play(folder, size, 100) for size in _SIZES] for play in (played, played_by_baseline))

    def seconds(tree, key, paths):
        options = ["--format", key, "--lang", "fr", "-o", folder / "report"]
        return _seconds(tree, [["export", path, *options] for path in paths])

    formats = ("md", "html", "txt", "bbcode", "csv", "xlsx", "json")
    turns = [seconds(ROOT, key, [ours[0], *ours]) + seconds(baseline(folder), key, theirs) for key in formats]
    yield _row("export of 10,000 exchanges", turns)


def duel(folder):
    """Long duels: much health, and blows that seldom get through the armour."""
    spans = {}
    for health, armour in itertools.product(("200 200", "1000 1000", "9999 9999"), ("0 0", "9 9")):
        options = f"--balance 0 --health {health} --armour {armour} --simultaneous --penalties"
        start = time.perf_counter()
        try:
            command = [*TRACKER, "duel", *options.split()]
            subprocess.run(command, env=environment(), capture_output=True, check=True, timeout=30)
        except subprocess.TimeoutExpired:
            yield "slowest `duel`", f"over 30 s (health {health}, armour {armour})", "", "3 s", False
            return
        spans[f"health {health}, armour {armour}"] = time.perf_counter() - start
    slowest = max(spans, key=spans.get)
    yield "slowest `duel`", f"{ms(spans[slowest])} ({slowest})", "", "3 s", spans[slowest] <= 3
