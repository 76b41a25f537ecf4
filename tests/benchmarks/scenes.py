"""Inside the probe: what is done to the window in the benchmarks of size. Each returns its figures."""

from functools import partial

from PySide6.QtWidgets import QApplication

from tests.benchmarks.every_command import every_command
from tests.benchmarks.probe import status, wait
from tests.benchmarks.stalls import Stopwatch
from tracker.models.log_search import LogFilter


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


SCENES = {each.__name__: each for each in (commands, long_log, chooser, forecast_open)}
