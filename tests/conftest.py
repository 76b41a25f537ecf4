import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LC_ALL"] = "C.UTF-8"
os.environ.pop("LANGUAGE", None)
os.environ.setdefault("XDG_RUNTIME_DIR", tempfile.mkdtemp())
if os.name == "nt":  # There, the offscreen platform does not know where the fonts are.
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + "/Fonts"

from tracker.campaign import Campaign
from tracker.demo import add_demo
from tracker.models import interfaces
from tracker.phones.networks import LOOPBACK
from tracker.storage.backups import Backups
from tracker.text.language import Language

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("OPPOSITION_TRACKER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def networks(monkeypatch):
    """No test listens anywhere but on the loopback. One may change this list."""
    present = [LOOPBACK]
    monkeypatch.setattr(interfaces, "networks", present.copy)
    return present


@pytest.fixture
def backups(home):
    return Backups(home / "backups")


@pytest.fixture
def campaign(tmp_path, backups):
    """With the demo open."""
    with Campaign.open(tmp_path / "Campagne d’été.opposition", backups) as opened:
        add_demo(opened, Language())
        yield opened
