"""Inside the probe: what is done to the window in the benchmarks of size. Each returns its figures."""

import json
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

from PySide6.QtWidgets import QApplication

from tests.benchmarks.every_command import every_command
from tests.benchmarks.probe import press_exchanges, status, wait
from tests.benchmarks.stalls import Stopwatch
from tracker.models.log_search import LogFilter
from tracker.phones.address import Place
from tracker.rules.dice import Roll


def settled(window):
    """Once the backup on opening is made."""
    wait(0.6)
    watch = Stopwatch(window)
    watch.run()
    return watch


def commands(window):
    settled(window)
    return every_command(window)


def long_log(window):
    watch, workspace = settled(window), window.workspace
    memory = status("VmHWM") / 1024
    statistics = watch.run(workspace.commands["statistics"].trigger)
    with_statistics = status("VmHWM") / 1024
    assert len(QApplication.activeModalWidget().model.rows) == len(window.context.session.fight.combatants)
    watch.run(QApplication.activeModalWidget().reject)
    log = workspace.log
    searches = [watch.run(partial(log.search.setText, words)) for words in ("k", "knight 17", "no such thing", "")]
    searches.append(watch.run(partial(log.view.log.set_filter, LogFilter(categories=("wound",)))))
    return {
        "memory": memory,
        "with_statistics": with_statistics,
        "statistics": statistics,
        "search": [max(figures) for figures in zip(*searches, strict=True)],
    }


def chooser(window):
    watch, stalls = settled(window), []
    for _ in range(5):
        stalls.append(watch.run(window.workspace.commands["switch_encounter"].trigger)[0])
        popup = QApplication.activePopupWidget()
        stalls += [watch.run(partial(popup.search.setText, typed))[0] for typed in ("e", "ev", "evening 2")]
        watch.run(popup.close)
    return max(stalls)


def forecast_open(window):
    """Resident megabytes after so many actions, each of which cuts a simulation short."""
    watch, actions, session, memory = settled(window), window.workspace.commands, window.context.session, {}
    watch.run(actions["encounter_forecast"].trigger)
    for done in range(1, 1_001):
        before = session.timeline.events
        actions["roll" if done % 2 else "undo"].trigger()
        assert session.timeline.events != before
        wait(0.005)
        if done in (100, 1_000):
            watch.run()
            memory[done] = status("VmRSS") / 1024
    return memory


@contextmanager
def sharing_with_fifty(window):
    """Gives a list, which holds afterwards the times at which the page changed."""
    window.sharing.start(Place("127.0.0.1", 0))
    command, changes = [sys.executable, "-m", "tests.benchmarks.phones", window.sharing.url], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as phones:
        assert phones.stdout.readline() == "ready\n"
        wait(1)
        assert window.sharing.phones == 50
        yield changes
        wait(0.3)
        changes += json.loads(phones.communicate()[0])
    window.sharing.stop()


def fifty_phones(window):
    """In turns short enough for the stalled phone not to be dropped."""
    settled(window)
    figures = {"alone": [], "shared": [], "delays": []}
    for _ in range(3):
        figures["alone"] += [span for _, span in press_exchanges(window, 25)]
        with sharing_with_fifty(window) as changes:
            presses = press_exchanges(window, 25)
        figures["shared"] += [span for _, span in presses]
        figures["delays"] += [next(each for each in changes if each > start) - start for start, _ in presses]
    return figures


def evening_alone(window):
    """Megabytes gained. The window is hidden to save time, and each exchange is pushed as soon as it is played."""
    settled(window)
    window.hide()
    session, memory = window.context.session, {}
    for done in range(1, 10_001):
        if window.context.matchup.idle:
            window.workspace.commands["next_round"].trigger()
        before = len(session.timeline.entries)
        window.context.runner.resolve([Roll(6), None])
        assert len(session.timeline.entries) > before
        window.sharing.pushing.timeout.emit()
        QApplication.processEvents()
        if done in (1_000, 10_000):
            memory[done] = status("VmRSS") / 1024
    return memory[10_000] - memory[1_000]


def evening_shared(window):
    with sharing_with_fifty(window):
        return evening_alone(window)


SCENES = {
    each.__name__: each
    for each in (commands, long_log, chooser, forecast_open, fifty_phones, evening_alone, evening_shared)
}
