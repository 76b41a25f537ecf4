"""Build the self-contained application into `dist/`, with what installs it on this system."""

import os
import shutil
import subprocess
import sys

import for_linux
import for_macos
import for_windows
from folders import BUILD, DIST, HERE, NAME, size_of
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tracker.locations import resource
from tracker.text.language import LANGUAGES, Language


def draw_icon(name: str, width: int, height: int, place: QRectF | None = None, background: str = "transparent") -> None:
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(QColor(background))
    with QPainter(image) as painter:
        QSvgRenderer(str(resource("icons", "app.svg"))).render(painter, place or QRectF(image.rect()))
    (BUILD / "icons").mkdir(parents=True, exist_ok=True)
    if not image.save(str(BUILD / "icons" / name)):
        raise SystemExit(f"{name} could not be written.")


def draw_icons() -> None:
    draw_icon("app.ico", 256, 256)
    draw_icon("app.icns", 512, 512)
    # The side of the installer's first and last pages, at twice its size for dense screens.
    draw_icon("installer.bmp", 328, 628, QRectF(24, 90, 280, 280), "#1c2027")


def main() -> None:
    system = {"win32": for_windows, "darwin": for_macos}.get(sys.platform, for_linux)
    if system is for_windows:
        for_windows.find_makensis()  # Before the minutes that PyInstaller takes.
    os.umask(0o022)
    shutil.rmtree(DIST, ignore_errors=True)
    draw_icons()
    shutil.rmtree(resource("locale", "__pycache__"), ignore_errors=True)
    for code in LANGUAGES:
        Language(code)  # This compiles its catalogue, which an installed application may have no right to store.
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / f"{NAME}.spec"], check=True)
    made = system.package()
    print(*(f"{path}: {path.stat().st_size / 1e6:.1f} MB" for path in made), sep="\n")
    print(f"{system.FOLDER}: {size_of(system.FOLDER) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
