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


def press(window, key, modifier=Qt.KeyboardModifier.NoModifier, pause=0.06):
    """When the key went down, and how long until the result was committed, painted and flushed to the display."""
    from PySide6.QtTest import QTest

    wait(pause)
    before, start = window.context.session.timeline.events, time.time()
    QTest.keyClick(QApplication.focusWidget(), key, modifier)
    for _ in range(2):
        QApplication.processEvents()
    assert key == Qt.Key.Key_9 or window.context.session.timeline.events != before
    return start, time.time() - start


def press_exchanges(window, count):
    presses = []
    for _ in range(count):
        if window.context.matchup.idle:
            press(window, Qt.Key.Key_N)
        press(window, Qt.Key.Key_9)
        presses.append(press(window, Qt.Key.Key_Return))
    return presses


def press_keys(window):
    from statistics import median

    wait(1.5)
    exchanges = press_exchanges(window, 60)
    undos = [press(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier) for _ in range(60)]
    print(*(median(span for _, span in presses) for presses in (exchanges, undos)))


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
