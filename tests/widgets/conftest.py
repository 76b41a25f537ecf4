import pytest

from tests.support.gm import GM


@pytest.fixture(scope="session", autouse=True)
def fusion(qapp):
    qapp.setStyle("Fusion")


@pytest.fixture
def gm(qtbot, tmp_path):
    """At a window on the demo."""
    player = GM(qtbot, tmp_path / "Ma campagne.opposition")
    yield player
    player.close()
