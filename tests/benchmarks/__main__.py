"""Measures each speed target beside its baseline, in one run. Name some groups to run only those."""

import os
import platform
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks import files, forecasts, growth, phones, size, window
from tests.support.processes import virtual_display

GROUPS = {
    "launch": window.launch,
    "keys": window.keys,
    "idle": window.idle,
    "phones": phones.phones,
    "phones_memory": phones.phones_memory,
    "duel": forecasts.duel,
    "crowd": forecasts.crowd,
    "import": files.importing,
    "long_lines": files.long_lines,
    "export": files.exporting,
    "chronicle": files.chronicle,
    "limits": files.limits,
    "kills": files.kills,
    "commands": size.commands,
    "chooser": size.chooser,
    "log": size.log,
    "forecast": size.forecast,
    "backups": growth.backups,
    "full_log": growth.full_log,
    "reimport": growth.reimport,
}


def main(names):
    missed = 0
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["OPPOSITION_TRACKER_HOME"] = str(folder / "home")
        if shutil.which("Xvfb"):
            os.environ |= {"DISPLAY": stack.enter_context(virtual_display()), "QT_QPA_PLATFORM": "xcb"}
        print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
        print("| what | measured | baseline | target | met |\n|---|---|---|---|---|")
        for name in names or GROUPS:
            for *cells, met in GROUPS[name](folder):
                print("|", " | ".join(cells), "|", "yes" if met else "NO", "|", flush=True)
                missed += not met
    return bool(missed)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
