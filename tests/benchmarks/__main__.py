"""Measures each speed target beside its baseline, in one run. Name some groups to run only those."""

import compileall
import os
import platform
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks import command_line, forecasts, phones, window
from tests.support.processes import ROOT, virtual_display

GROUPS = {
    "launch": window.launch,
    "keys": window.keys,
    "commands": window.commands,
    "import": command_line.importing,
    "export": command_line.exporting,
    "duel": command_line.duel,
    "forecasts": forecasts.forecasts,
    "phones": phones.phones,
}


def main(names):
    missed = 0
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["OPPOSITION_TRACKER_HOME"] = str(folder / "home")
        compileall.compile_dir(ROOT / "tracker", quiet=1)  # Or a dialog's first opening would pay for it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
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
