"""Finding the licence of everything that goes into the application. A part without one stops the build."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

_LICENCE = re.compile(r"licen[sc]e|copying|notice", re.IGNORECASE)
_KEPT_HERE = Path(__file__).parent / "licences"
_OF_THE_FONT = Path(__file__).parent.parent / "resources" / "fonts" / "OFL.txt"
_UNDER_QTS = ("pyside6", "shiboken6")
"""Their wheels hold no copy of the LGPL, so one is kept here."""


def gather(sources: Iterable[str]) -> dict[str, Path]:
    """Each licence file, under its name in the application."""
    bundled = {Path(source).resolve() for source in sources}
    found = {f"licences/Qt/{path.name}": path for path in _KEPT_HERE.iterdir()}
    found["licences/Inter/OFL.txt"] = _OF_THE_FONT
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    found["licences/Python/LICENSE.txt"] = next(path for place in places if (path := place / "LICENSE.txt").exists())
    for package in metadata.distributions():
        files = [Path(str(package.locate_file(file))).resolve() for file in package.files or ()]
        if package.name.lower() == "pyinstaller" or not bundled.isdisjoint(files):
            texts = [
                file
                for file in files
                if ".dist-info" in str(file) and _LICENCE.search(str(file).partition(".dist-info")[2])
            ]
            if not texts and not package.name.lower().startswith(_UNDER_QTS):
                raise SystemExit(f"No licence was found for {package.name}.")
            found |= {f"licences/{package.name}{str(text).partition('.dist-info')[2]}": text for text in texts}
    return found | _of_system_libraries(bundled)


def _of_system_libraries(bundled: set[Path]) -> dict[str, Path]:
    found = {}
    for library in bundled if shutil.which("dpkg") else ():
        if library.is_relative_to("/usr/lib") and ".so" in library.name:
            owner = subprocess.run(["dpkg", "-S", f"*/{library.name}"], capture_output=True, text=True, check=True)
            package = owner.stdout.partition(":")[0]
            found[f"licences/{package}/copyright"] = Path("/usr/share/doc", package, "copyright")
    return {name: path for name, path in found.items() if path.exists()}
