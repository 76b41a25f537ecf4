import os
import shutil

import pytest

from tests.support.processes import TRACKER, assert_demo_was_played, play_demo_then_kill


@pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("Xvfb") and shutil.which("xdotool"))), reason="needs Xvfb and xdotool"
)
def test_the_demo_keys_survive_sigkill(tmp_path):
    assert_demo_was_played(play_demo_then_kill(TRACKER, tmp_path))
