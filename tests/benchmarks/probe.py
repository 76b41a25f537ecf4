"""Runs the tracker, or a bare Qt window, as its own process: `probe.py MODE PROGRAM [ARGUMENTS]`.

The real start-up runs unchanged up to the event loop, which is replaced by the measurement.
"""

import os
import sys
import time

if sys.argv[2] == "tracker":  # Before Qt, as in a real launch.
    from tracker.cli import main

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QTableWidget


class Painted(QObject):
    seen = False

    def eventFilter(self, watched, event):
        self.seen |= event.type() == QEvent.Type.Paint
        return False


def status(field):
    """Summed over the threads, for context switches."""
    tasks = [f"/proc/self/task/{task}" for task in os.listdir("/proc/self/task")] if "ctxt" in field else ["/proc/self"]  # noqa: PTH208
    total = 0
    for task in tasks:
        with open(f"{task}/status") as lines:  # noqa: PTH123 (the bare window must not pay for importing pathlib)
            total += next(int(line.split()[1]) for line in lines if line.startswith(field))
    return total


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def press_keys(window):
    """From the key going down to the result being committed, painted and flushed to the display."""
    from statistics import median

    from PySide6.QtTest import QTest

    def press(key, modifier=Qt.KeyboardModifier.NoModifier):
        wait(0.06)
        before, start = window.context.session.timeline.events, time.perf_counter()
        QTest.keyClick(QApplication.focusWidget(), key, modifier)
        for _ in range(2):
            QApplication.processEvents()
        assert key == Qt.Key.Key_9 or window.context.session.timeline.events != before
        return time.perf_counter() - start

    wait(1.5)
    exchanges = []
    for _ in range(60):
        if window.context.matchup.idle:
            press(Qt.Key.Key_N)
        press(Qt.Key.Key_9)
        exchanges.append(press(Qt.Key.Key_Return))
    print(median(exchanges), median(press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier) for _ in range(60)))


def fail(*error):
    """The window would report it and carry on, and a command that broke would count as a quick one."""
    sys.__excepthook__(*error)
    os._exit(1)


def measure(*_):
    (window,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    painted = Painted()
    window.installEventFilter(painted)
    while not painted.seen:
        QApplication.processEvents()
    window.removeEventFilter(painted)
    if sys.argv[1] == "launch":
        shown = time.time()
        wait(0.8)  # The backup on opening counts towards the peak.
        print(shown, status("VmHWM"))
    elif sys.argv[1] == "keys":
        press_keys(window)
    elif sys.argv[1] != "idle":
        import json

        from tests.benchmarks.scenes import SCENES

        sys.excepthook = fail
        print(json.dumps(SCENES[sys.argv[1]](window)))
    else:
        wait(3)
        wakes, cpu = status("voluntary_ctxt"), time.process_time()
        wait(10)
        print(time.process_time() - cpu, status("voluntary_ctxt") - wakes)
    sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    QApplication.exec = measure
    if sys.argv[2] == "bare":
        application = QApplication([])
        view = QTableWidget(6, 4)
        view.resize(1366, 720)
        view.show()
        application.exec()
    else:
        main(sys.argv[3:])
