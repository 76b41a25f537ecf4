"""Where the build reads and writes."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
NAME, TITLE = "opposition-tracker", "Opposition Tracker"


def size_of(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())
