"""What Linux users get: an archive, and a .deb where dpkg can make one."""

import platform
import shutil
import subprocess
from pathlib import Path
from string import Template

from folders import BUILD, DIST, HERE, NAME, size_of

from tracker import __version__
from tracker.locations import resource
from tracker.prerequisites import system_packages

FOLDER = DIST / NAME


def package() -> list[Path]:
    strip_symbols(FOLDER)
    name = DIST / f"{NAME}-{__version__}-{platform.system()}-{platform.machine()}".lower()
    archive = Path(shutil.make_archive(str(name), "gztar", DIST, FOLDER.name))
    return [archive, make_deb(FOLDER)] if shutil.which("dpkg-deb") else [archive]


def strip_symbols(folder: Path) -> None:
    """Not NumPy's core and its libraries, which were patched after linking: stripping can leave those unloadable."""
    patterns = ["libpython*.so*", "lib-dynload/*.so", "_python_calamine*.so", "libicui18n.so*", "libicuuc.so*"]
    patterns += ["chardet/*.so", "*__mypyc*.so", "msgspec/*.so", "numpy/random/*.so"]
    patterns += [f"{package}/**/*.so" for package in ("aiohttp", "frozenlist", "multidict", "propcache", "yarl")]
    libraries = [library for pattern in patterns for library in folder.rglob(pattern)]
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)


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
