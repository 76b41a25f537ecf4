"""Running the tests that need no window on a scratch copy, each time in a fork of this process.

This process never imports `tracker`, so each fork reads the copy afresh, and finds the libraries already loaded.
"""

import gc
import importlib
import json
import multiprocessing
import os
import re
import resource
import shutil
import signal
import sys
from collections import defaultdict
from itertools import accumulate
from pathlib import Path

import coverage
import pytest
from hypothesis import Phase, settings

from tests.mutation.mutants import PACKAGES

ROOT = Path(__file__).resolve().parents[2]
_LEFT_OUT = (
    *("widgets", "models", "phones", "end_to_end", "cli", "test_packaging.py", "test_launcher.py", "test_manual.py"),
    *(f"storage/test_{each}.py" for each in ("backups", "failures", "interrupted", "platforms", "synced")),
    *("forecasts/test_extremes.py", "imports/test_hostile_files.py"),
    "forecasts/test_simulation.py::test_a_crowd_agrees_with_the_real_engine",
)
"""They need a window, or spend their time on processes, sockets, disks or sheer size."""
_LIBRARIES = ("PySide6.QtWidgets", "babel.dates", "hypothesis.stateful", "jinja2", "msgspec", "numpy")
_FIRST = 20
"""Tests that are tried on their own, since collecting the others takes longer than running these."""
_LIKELIER = 5
"""How much more of a test's time it is worth if it runs the mutant's file, and again if it is of its package."""
_MEMORY = 4 << 30


class _FewerExamples:
    """A pytest plugin. A test's own settings prevail over any Hypothesis profile, so they are replaced."""

    def __init__(self, most):
        self.most = most

    def pytest_runtest_setup(self, item):
        for holder, name in ((item.cls, "settings"), (item.function, "_hypothesis_internal_use_settings")):
            if own := getattr(holder, name, None):
                fewer = min(own.max_examples, self.most)
                # A failure is enough, and need not be made smaller.
                setattr(holder, name, settings(own, max_examples=fewer, phases=(Phase.explicit, Phase.generate)))


class _Survey:
    """A pytest plugin that finds which tests run each line, and how long each takes."""

    def __init__(self, findings):
        self.findings, self.seconds, self.failing = findings, defaultdict(float), set()
        self.coverage = coverage.Coverage(data_file=None, include=[f"{each}/*" for each in PACKAGES])

    def pytest_load_initial_conftests(self):
        self.coverage.start()

    def pytest_collection_modifyitems(self, items):
        items[:] = [each for each in items if "qapp" not in each.fixturenames]
        modules = (module for name, module in sys.modules.items() if name.startswith("tracker."))
        self.caches = [each for module in modules for each in vars(module).values() if hasattr(each, "cache_clear")]

    def pytest_runtest_logstart(self, nodeid):
        self.coverage.switch_context(nodeid)
        for each in self.caches:  # Or only the first test to call a cached function would be seen to.
            if each.__module__.replace(".", "/").startswith(PACKAGES):
                each.cache_clear()

    def pytest_runtest_logreport(self, report):
        self.seconds[report.nodeid] += report.duration
        if report.failed:
            self.failing.add(report.nodeid)

    def pytest_sessionfinish(self):
        self.coverage.stop()
        data = self.coverage.get_data()
        lines = {os.path.relpath(file): data.contexts_by_lineno(file) for file in data.measured_files()}
        self.findings.write_text(json.dumps([self.seconds, lines, sorted(self.failing)]))


class _Selection:
    """A pytest plugin that runs these tests in this order. One that overruns its time ends the process."""

    def __init__(self, seconds):
        self.seconds = seconds

    def pytest_sessionstart(self):
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
        signal.alarm(60)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        collected = {each.nodeid: each for each in items}
        items[:] = [collected[test] for test in self.seconds if test in collected]

    def pytest_runtest_logstart(self, nodeid):
        signal.alarm(10 + int(3 * self.seconds[nodeid]))


class Copy:
    def __init__(self, folder, examples, budget):
        self.folder, self.examples, self.budget = folder, examples, budget
        for name in ("tracker", "resources", "tests"):
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", folder)
        for name in _LIBRARIES:
            importlib.import_module(name)

    def survey(self):
        """Returns the tests that fail without any mutant. They are left out, or they would seem to kill them all."""
        findings = self.folder / "survey.json"
        left_out = [f"--{'deselect' if '::' in each else 'ignore'}=tests/{each}" for each in _LEFT_OUT]
        if self._run(_Survey(findings), left_out) not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            sys.exit(self._output() + "The tests cannot be run.")
        seconds, self.lines, failing = json.loads(findings.read_text())
        self.seconds = {test: each for test, each in seconds.items() if test not in failing}
        return failing

    def killer(self, mutant):
        """What the tests said against it, or None if it survives."""
        self._write(mutant.path, mutant.code())
        try:
            for batch in self._batches(mutant):
                files = sorted({test.partition("::")[0] for test in batch})
                status = self._run(_Selection({test: self.seconds[test] for test in batch}), ["-x", *files])
                if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
                    failure = re.search("^(?:FAILED|ERROR|E ) .*", self._output(), re.MULTILINE)
                    return failure[0] if failure else "out of time or memory"
            return None
        finally:
            self._write(mutant.path, mutant.module.code)

    def _output(self):
        return (self.folder / "output.txt").read_text("utf-8", errors="replace")

    def _batches(self, mutant):
        """The tests that run its statement: the quickest and likeliest first, and as many as the budget allows."""
        by_line = self.lines.get(mutant.path, {})
        near = {test for line in mutant.lines for test in by_line.get(str(line), ())}
        tests = near & self.seconds.keys()
        if "" in near:  # It runs on import, so any test may depend on it.
            tests, near = self.seconds, set().union(*by_line.values())
        own = f"tests/{Path(mutant.path).parts[1]}/"

        def cost(test):
            return self.seconds[test] / _LIKELIER ** ((test in near) + test.startswith(own)), test

        ranked = sorted(tests, key=cost)
        totals = accumulate(self.seconds[test] for test in ranked)
        tried = [test for test, total in zip(ranked, totals, strict=True) if total <= self.budget]
        return filter(None, (tried[:_FIRST], tried[_FIRST:]))

    def _write(self, path, code):
        """Python would trust its cache if the size and the second were the same."""
        (self.folder / path).write_text(code, "utf-8")
        Path(importlib.util.cache_from_source(self.folder / path)).unlink(missing_ok=True)

    def _run(self, plugin, arguments):
        # pytest would empty this folder during the first test, and so against that test's time.
        shutil.rmtree(self.folder / "temporary", ignore_errors=True)
        gc.freeze()  # Or each fork's collector would go through, and so copy, all of this process's memory.
        process = multiprocessing.get_context("fork").Process(target=self._pytest, args=(plugin, arguments))
        process.start()
        process.join()
        return process.exitcode

    def _pytest(self, plugin, arguments):
        os.chdir(self.folder)
        sys.path[:] = [str(self.folder), *(each for each in sys.path if Path(each) != ROOT)]
        sys.dont_write_bytecode = False
        del sys.modules["tests"]
        with Path("output.txt").open("w") as output:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(output.fileno(), stream.fileno())
        options = ["-q", "--assert=plain", "--tb=no", "-pno:xdist", f"--basetemp={self.folder / 'temporary'}"]
        sys.exit(pytest.main([*options, *arguments], plugins=[plugin, _FewerExamples(self.examples)]))
