"""What Mac users get: a disk image, from which they drag the application onto Applications."""

import platform
import shutil
import subprocess
import time
from pathlib import Path

from folders import BUILD, DIST, NAME, TITLE

from tracker import __version__

FOLDER = DIST / f"{TITLE}.app"


def package() -> list[Path]:
    contents = BUILD / "dmg"
    shutil.rmtree(contents, ignore_errors=True)
    contents.mkdir()
    # Unlike Python's copy, ditto keeps the extended attributes, where part of a signature can be.
    subprocess.run(["ditto", FOLDER, contents / FOLDER.name], check=True)
    (contents / "Applications").symlink_to("/Applications")
    image = DIST / f"{NAME}-{__version__}-macos-{platform.machine()}.dmg"
    options = ["-volname", TITLE, "-srcfolder", contents, "-fs", "HFS+", "-format", "UDZO", "-ov"]
    for _ in range(5):  # It fails with "Resource busy" while the system scans the new volume.
        if subprocess.call(["hdiutil", "create", *options, image]) == 0:
            return [image]
        time.sleep(5)
    raise SystemExit("hdiutil could not make the disk image.")
