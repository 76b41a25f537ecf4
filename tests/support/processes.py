"""Running the product as a separate process, with or without a real display."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
TRACKER = (sys.executable, "-m", "tracker")
DEMO_KEYS = ("4", "Return", "n", "s", "9", "Tab", "1", "2", "Return")


def environment(**changes):
    """A value of None removes a variable."""
    merged = {**os.environ, "PYTHONPATH": str(ROOT), **changes}
    return {name: value for name, value in merged.items() if value is not None}


def run(*arguments, program=TRACKER, cwd=None, **changes):
    command, quiet = [*program, *arguments], {"DISPLAY": None, "QT_QPA_PLATFORM": None} | changes
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", env=environment(**quiet), cwd=cwd, timeout=60
    )


def wait_for(condition, what):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


@contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.kill()
        process.communicate()


@contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()
        server.wait()


def xdotool(display, *arguments):
    return subprocess.run(
        ["xdotool", *arguments], env=environment(DISPLAY=display), capture_output=True, text=True
    ).stdout


def windows(display):
    return set(xdotool(display, "search", "--onlyvisible", "--name", ".").split())


def play_demo_then_kill(program, folder, also=(), **changes):
    """Types the demo keys into a real window, ends it with SIGKILL, and returns what `export` then finds.

    Each key in `also` must open a further window first.
    """
    campaign = folder / "partie d’été.opposition"

    def exported():
        result = run("export", campaign, "--format", "json", program=program, cwd=folder, **changes)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    with virtual_display() as display:
        variables = environment(DISPLAY=display, QT_QPA_PLATFORM=None, **changes)
        with running(
            [*program, campaign, "--demo", "--lang", "fr", "--share", "127.0.0.1:0"],
            env=variables,
            cwd=folder,
            stderr=subprocess.PIPE,
        ) as window:
            found = wait_for(
                lambda: xdotool(display, "search", "--onlyvisible", "--name", "Opposition Tracker"), "the window"
            )
            xdotool(display, "windowfocus", "--sync", found.split()[0])
            time.sleep(0.5)
            xdotool(display, "key", *DEMO_KEYS)
            wait_for(lambda: sum(len(each["entries"]) for each in exported()["rounds"]) == 2, "both exchanges")
            for key in also:
                shown = windows(display)
                xdotool(display, "windowfocus", "--sync", found.split()[0], "key", key)
                wait_for(lambda shown=shown: windows(display) - shown, f"the window of {key}")
                time.sleep(1.5)  # For its work to go wrong, if it is going to.
            assert window.poll() is None
            window.kill()
            assert b"Traceback" not in window.stderr.read()
    return exported()


def assert_demo_was_played(exported):
    assert [[entry["outcome"] for entry in each["entries"]] for each in exported["rounds"]] == [["tie"], ["both"]]
    health = {each["name"]: each["health"] for each in exported["combatants"]}
    assert (health["Lucile"], health["Schmurf"]) == (12, 14)
    assert exported["encounter"] == "Embuscade au point de transit"
