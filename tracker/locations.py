"""Where the program's own files and the user's data are."""

import os
from pathlib import Path

import platformdirs

CAMPAIGN_SUFFIX = ".opposition"


def resource(*parts: str) -> Path:
    """A shipped file: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parent / "resources").joinpath(*parts)


def data_folder() -> Path:
    """The folder of the first campaign, the backups, the preferences and the error log."""
    if chosen := os.environ.get("OPPOSITION_TRACKER_HOME"):
        return Path(chosen)
    return platformdirs.user_data_path("opposition-tracker", appauthor=False)


def readable(text: str) -> str:
    """A path or an argument as the user wrote it, even where the locale could not decode its accents."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def path_from(text: str) -> Path:
    """The reverse of `readable`, for the names that Qt gives, which it takes to be UTF-8 whatever the locale."""
    return Path(os.fsdecode(text.encode(errors="surrogateescape")))
