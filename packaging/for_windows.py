"""What Windows users get: an installer, which NSIS makes from `windows/installer.nsi`."""

import os
import shutil
import subprocess
from pathlib import Path

from folders import BUILD, DIST, HERE, NAME, size_of

from tracker import __version__

FOLDER = DIST / NAME


def find_makensis() -> str:
    """NSIS's own installer does not put it on the PATH."""
    usual = [Path(os.environ[name], "NSIS") for name in ("PROGRAMFILES(X86)", "PROGRAMFILES") if name in os.environ]
    if found := shutil.which("makensis", path=os.pathsep.join([os.environ.get("PATH", ""), *map(str, usual)])):
        return found
    raise SystemExit("The installer needs NSIS 3, and makensis was not found. To install it: winget install NSIS.NSIS")


def list_files() -> str:
    """What an upgrade or the uninstaller may delete: a folder comes after its contents, and ends with a backslash."""
    paths = sorted(FOLDER.rglob("*"), reverse=True)
    return "".join(str(path.relative_to(FOLDER)) + ("\\\n" if path.is_dir() else "\n") for path in paths)


def package() -> list[Path]:
    (BUILD / "installed-files.txt").write_text(list_files(), encoding="utf-16-le")
    installer = DIST / f"{NAME}-{__version__}-setup.exe"
    values = {"VERSION": __version__, "INSTALLER": installer.name, "KILOBYTES": size_of(FOLDER) // 1024}
    options = ["-V2", "-WX", "-NOCD", "-INPUTCHARSET", "UTF8", *(f"-D{name}={value}" for name, value in values.items())]
    subprocess.run([find_makensis(), *options, "packaging/windows/installer.nsi"], cwd=HERE.parent, check=True)
    return [installer]
