"""Imports, exports, refusals and crashes."""

import io
import itertools
import random
import statistics
import subprocess
import sys
import time
from contextlib import redirect_stdout, suppress
from functools import partial

import openpyxl

from tests.benchmarks.campaigns import many_encounters
from tests.benchmarks.measures import ms, played, timed
from tests.support.killing import kill_repeatedly
from tests.support.oversized import OVERSIZED
from tests.support.play import SAMPLES
from tests.support.processes import environment
from tests.support.rosters import SHAPES
from tracker.base.refusal import Refusal
from tracker.cli import main
from tracker.exports.formats import FORMATS
from tracker.imports.delimited import read_text
from tracker.imports.labels import read_line
from tracker.imports.reading import read_pasted
from tracker.imports.sheets import read_sheets
from tracker.storage.schema import new_key

PEAK = """import sys; from tracker.cli import main
assert main(sys.argv[1:]) == 2
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))"""


def scaling(what, work, limit):
    """The two sizes take turns, so that a change in the machine's pace falls on both."""
    turns = [[timed(partial(work, size), 1) for size in (1_000, 10_000)] for _ in range(7)]
    small, large = map(statistics.median, zip(*turns, strict=True))
    ratio = large / small
    return (
        what,
        f"{ms(large)}, {ratio:.1f} times",
        f"1,000: {ms(small)}",
        f"{limit} s, 12 times",
        large < limit and ratio <= 12,
    )


def importing(folder):
    heading, *characters = read_text((SAMPLES / "plain.csv").read_text(encoding="utf-8")).rows.values()
    for size in (1_000, 10_000):
        rows = [heading, *([f"{row[0]} {n}", *row[1:]] for n, row in zip(range(size), itertools.cycle(characters)))]
        (folder / f"{size}.csv").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
        book.save(folder / f"{size}.xlsx")
        figures = [("Nom", "Réflexe", "Force", "Constitution", "Armes blanches", "PV")]
        figures += [(f"Garde {n}", *(str(1 + n // each % 12) for each in (1, 3, 7, 11, 13))) for n in range(size)]
        for shape in SHAPES[1:]:
            (folder / f"{size}.{shape.__name__}").write_text(shape(figures), encoding="utf-8")

    def work(suffix, size):
        path = folder / f"{new_key()}.opposition"
        with redirect_stdout(io.StringIO()) as told:
            main(["import", str(folder / f"{size}.{suffix}"), "--campaign", str(path), "--lang", "en"])
        assert f"{size:,} characters are now in the library" in told.getvalue()

    for suffix in ("csv", "xlsx", *(shape.__name__ for shape in SHAPES[1:])):
        yield scaling(f"import 10,000 sheets from {suffix.replace('_', ' ')}", partial(work, suffix), 3)


def long_lines(folder):
    """Each piece is repeated along one line, in each place where a reader looks. Ten times the length is compared."""
    pieces = [
        " ",
        "a",
        "a ",
        "1 ",
        "(",
        "a (",
        '"',
        '\\"',
        ":",
        "a: ",
        ", ",
        "-",
        "|",
        ".",
        "*a",
        "[",
        "[b=",
        "PV 1 ",
        "}\t",
    ]
    frames = ["{}", "Bob : Force 3, {}", "## Bob\n**PV** {}", "Nom  PV\nBob  {}", "Nom|PV\n-|-\nBob|{}"]
    frames += [f"Nom\t{heading}\nBob\t{{}}" for heading in ("PV", "Armure", "Spé", "Jauges", "Compétences")]

    def work(frame, piece, length):
        read_line.cache_clear()
        with suppress(Refusal):
            read_sheets(read_pasted(frame.format(piece * (length // len(piece)) + "x")))

    for short in (1_900, 12_000):
        spans = [
            [timed(partial(work, *case, length), 1) for length in (10 * short, short)]
            for case in itertools.product(frames, pieces)
        ]
        long, base = map(sum, zip(*spans, strict=True))
        what = f"{len(spans)} lines of {10 * short:,} characters"
        measured = f"{ms(long)}, {long / base:.1f} times; slowest {ms(max(spans)[0])}"
        yield what, measured, f"{short:,}: {ms(base)}", "15 times", long / base <= 15


def exporting(folder):
    paths = {size: str(played(folder, size, 100)) for size in (1_000, 10_000)}

    def work(key, size):
        assert main(["export", paths[size], "--format", key, "--lang", "fr", "-o", str(folder / "report")]) == 0

    for key, each in FORMATS.items():
        if each.write:
            yield scaling(f"export 10,000 exchanges as {key}", partial(work, key), 2)


def chronicle(folder):
    """The same 10 combatants in both, since each encounter has its roster, its statistics and its chart."""
    paths = (many_encounters(folder, 100, 100, 10), played(folder, 10_000, 10))

    def work(key, path):
        assert main(["export", str(path), "--all", "--format", key, "--lang", "fr", "-o", str(folder / "report")]) == 0

    for key in (key for key, each in FORMATS.items() if each.write):
        turns = [[timed(partial(work, key, path), 1) for path in paths] for _ in range(5)]
        many, one = map(statistics.median, zip(*turns, strict=True))
        what, measured = f"export 100 encounters of 100 exchanges as {key}", f"{ms(many)}, {many / one:.2f} times"
        yield what, measured, f"one of 10,000: {ms(one)}", "1.5 times", many <= 1.5 * one


def limits(folder):
    spans, peaks = {}, {}
    for name, (write, _) in OVERSIZED.items():
        write(path := folder / "oversized")
        start, command = time.perf_counter(), [sys.executable, "-c", PEAK, "import", path]
        peaks[name] = int(subprocess.check_output(command, env=environment(), stderr=subprocess.DEVNULL)) / 1024
        spans[name] = time.perf_counter() - start
        path.unlink()
    slowest, largest = max(spans, key=spans.get), max(peaks, key=peaks.get)
    yield f"slowest of {len(spans)} refusals ({slowest})", ms(spans[slowest]), "", "2 s", spans[slowest] < 2
    yield f"hungriest of them ({largest})", f"{peaks[largest]:.0f} MB", "", "500 MB", peaks[largest] < 500


def kills(folder):
    """A loss stops the run with a failed assertion."""
    acknowledged, torn = kill_repeatedly(folder / "killed.opposition", 200, random.Random(1))
    yield (
        "200 SIGKILLs of a writer",
        f"all {acknowledged:,} acknowledged actions kept",
        f"{torn} fell inside a commit",
        "no loss",
        True,
    )
