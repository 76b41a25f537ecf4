"""The launcher's install, with pip's answers played back."""

import importlib.util

import pytest

from tests.support.processes import ROOT

UNFIT = "ERROR: Cannot install PySide6-Essentials>=6.8\nERROR: ResolutionImpossible: for help visit"
NONE = "ERROR: No matching distribution found for PySide6-Essentials>=6.8"


@pytest.fixture
def launcher(tmp_path):
    spec = importlib.util.spec_from_file_location("launch", ROOT / "packaging" / "launch.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.ENVIRONMENT, module.PYTHON, module.tries = tmp_path, tmp_path / "made", []
    module.PYTHON.touch()
    return module


def answering(launcher, *answers):
    def install(wanted, pinned):
        launcher.tries.append(pinned)
        return answers[len(launcher.tries) - 1]

    launcher.install = install


def test_where_the_pinned_versions_do_not_fit_others_are_installed_once(launcher):
    answering(launcher, UNFIT, "")
    launcher.prepare("")
    launcher.prepare("")
    assert launcher.tries == [True, False]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ((UNFIT, NONE), "PySide6-Essentials has no version for Python 3."),
        ((f"WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError'\n{NONE}",), "internet"),
        (("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device",), "disk is full"),
        (("ERROR: Could not install packages due to an OSError: [WinError 5] Accès refusé",), "cannot be written"),
        (("ERROR: something new",), "for the reason above"),
    ],
)
def test_a_failed_install_names_its_real_cause(launcher, capsys, answers, cause):
    answering(launcher, *answers)
    with pytest.raises(SystemExit):
        launcher.prepare("")
    said = capsys.readouterr().err
    assert (cause in said, answers[-1] in said, "internet" in said) == (True, True, cause == "internet")
    assert not list(launcher.ENVIRONMENT.glob("installed-*"))
