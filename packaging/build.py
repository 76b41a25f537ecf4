"""Build the self-contained application into `dist/`: a folder and an archive, and on Linux a .deb too."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template

from tracker import __version__
from tracker.locations import resource
from tracker.prerequisites import system_packages
from tracker.text.language import LANGUAGES, Language

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
NAME = "opposition-tracker"


def draw_icons() -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    (BUILD / "icons").mkdir(parents=True, exist_ok=True)
    for suffix, side in (("ico", 256), ("icns", 512)):
        image = QImage(side, side, QImage.Format.Format_ARGB32)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            QSvgRenderer(str(resource("icons", "app.svg"))).render(painter)
        if not image.save(str(BUILD / "icons" / f"app.{suffix}")):
            raise SystemExit(f"The {suffix} icon could not be written.")


def strip_symbols(folder: Path) -> None:
    """Not NumPy's core and its libraries, which were patched after linking: stripping can leave those unloadable."""
    patterns = ["libpython*", "lib-dynload/*.so", "_python_calamine*", "libicui18n*", "libicuuc*", "chardet/*.so"]
    patterns += ["*__mypyc*.so", "msgspec/*.so", "numpy/random/*.so"]
    patterns += [f"{package}/**/*.so" for package in ("aiohttp", "frozenlist", "multidict", "propcache", "yarl")]
    libraries = [library for pattern in patterns for library in folder.rglob(pattern)]
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)


def size_of(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def make_deb(folder: Path) -> Path:
    root = BUILD / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(folder, root / "opt" / NAME, symlinks=True)
    for source, target in (
        (HERE / "linux" / f"{NAME}.desktop", f"usr/share/applications/{NAME}.desktop"),
        (HERE / "linux" / f"{NAME}.xml", f"usr/share/mime/packages/{NAME}.xml"),
        (resource("icons", "app.svg"), f"usr/share/icons/hicolor/scalable/apps/{NAME}.svg"),
    ):
        (root / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, root / target)
    (root / "usr/bin").mkdir()
    (root / "usr/bin" / NAME).symlink_to(f"/opt/{NAME}/{NAME}")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    # The application needs a C library no older than the one that it was built with.
    depends = [f"libc6 (>= {platform.libc_ver()[1]})", "libstdc++6", "zlib1g"]
    depends += [each.package for each in system_packages() if each.needed_by in ("qt", "x11", "phones")]
    control = Template((HERE / "linux" / "control").read_text(encoding="utf-8")).substitute(
        version=__version__, architecture=architecture, size=size_of(root) // 1024, depends=", ".join(depends)
    )
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN" / "control").write_text(control, encoding="utf-8")
    package = DIST / f"{NAME}_{__version__}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", root, package], check=True)
    return package


def main() -> None:
    os.umask(0o022)
    shutil.rmtree(DIST, ignore_errors=True)
    draw_icons()
    shutil.rmtree(resource("locale", "__pycache__"), ignore_errors=True)
    for code in LANGUAGES:
        Language(code)  # This compiles its catalogue, which an installed application may have no right to store.
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / f"{NAME}.spec"], check=True)
    folder = DIST / ("Opposition Tracker.app" if sys.platform == "darwin" else NAME)
    if sys.platform == "linux":
        strip_symbols(folder)
    name = DIST / f"{NAME}-{__version__}-{platform.system()}-{platform.machine()}".lower()
    made = [shutil.make_archive(str(name), "zip" if os.name == "nt" else "gztar", DIST, folder.name)]
    if sys.platform == "linux" and shutil.which("dpkg-deb"):
        made.append(str(make_deb(folder)))
    print(f"{folder}: {size_of(folder) / 1e6:.1f} MB", *made, sep="\n")


if __name__ == "__main__":
    main()
