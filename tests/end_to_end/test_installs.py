"""Ordinary installs, run outside the checkout."""

import subprocess
import sys

import pytest

from tests.support.processes import ROOT, assert_demo_was_played, environment, play_demo_then_kill

pytestmark = [pytest.mark.packaged, pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb")]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_plays_the_demo(tmp_path, home, source):
    def call(*command):
        subprocess.run(command, check=True, cwd=tmp_path, env=environment(PYTHONPATH=None))

    call(sys.executable, "-m", "venv", "venv")
    pip, wanted = (tmp_path / "venv/bin/pip", "--quiet"), f"git+{ROOT.as_uri()}"
    if source == "wheel":
        call(*pip, "wheel", "--no-deps", ROOT)
        (wanted,) = tmp_path.glob("*.whl")
    call(*pip, "install", "--no-compile", "-c", ROOT / "packaging/constraints.txt", wanted)
    (installed,) = tmp_path.glob("venv/lib/*/site-packages/tracker/resources")
    for part in ("icons/app.svg", "locale/fr.po", "templates/report.html", "docs/fr/fight.md"):
        assert (installed / part).is_file()
    assert_demo_was_played(
        play_demo_then_kill([tmp_path / "venv/bin/opposition-tracker"], tmp_path, also=["F1"], PYTHONPATH=None)
    )
    assert not (home / "errors.log").exists()
