"""Build the self-contained application into `dist/`: a folder and an archive, and on Linux a .deb too."""

import os
import platform
import shutil
import struct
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
LOAD = "import ctypes, sys; ctypes.CDLL(sys.argv[1])"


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
    patterns = ["libpython*", "lib-dynload/*.so", "_python_calamine*", "libicui18n*", "libicuuc*", "chardet/*.so"]
    patterns += ["*__mypyc*.so", "msgspec/*.so", "numpy/random/*.so"]
    libraries = [library for pattern in patterns for library in folder.rglob(pattern)]
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)
    # These were patched after linking, and stripping can leave such a file unloadable. It is then put back.
    for library in (*folder.rglob("numpy.libs/*.so*"), *folder.rglob("_multiarray_umath*")):
        original = library.read_bytes()
        subprocess.run(["strip", "--strip-unneeded", library], check=True)
        drop_empty_segments(library)
        if subprocess.run([sys.executable, "-c", LOAD, library], capture_output=True).returncode:
            library.write_bytes(original)


def drop_empty_segments(library: Path) -> None:
    """`strip` empties the segments that patching left behind, and misaligns them, which the loader refuses."""
    elf = bytearray(library.read_bytes())
    table, size, count = struct.unpack_from("<32xQ14xHH", elf)  # ELF64: e_phoff, e_phentsize and e_phnum.
    for start in range(table, table + size * count, size):
        if struct.unpack_from("<I36xQ", elf, start) == (1, 0):  # PT_LOAD with no p_memsz becomes PT_NULL.
            struct.pack_into("<I", elf, start, 0)
    library.write_bytes(elf)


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
    depends += [each.package for each in system_packages() if each.needed_by in ("qt", "x11")]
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
