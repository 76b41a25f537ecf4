"""The parts of the build that need no build."""

import importlib
import json
import re

import pytest

from tests.support.processes import ROOT


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module


@pytest.mark.parametrize("name", ["LICENSE.txt", "LICENSE", "LICENSE_PYTHON.txt"])
def test_pythons_licence_is_found_under_each_of_its_names(script, tmp_path, name):
    (tmp_path / "Lib" / "licenses").mkdir(parents=True)
    with pytest.raises(SystemExit, match="No licence was found for Python"):
        script("bundled_licences").of_python(tmp_path / "Lib", tmp_path)
    (tmp_path / name).touch()
    assert script("bundled_licences").of_python(tmp_path / "Lib", tmp_path) == tmp_path / name


def test_a_bundled_conda_library_needs_its_licence(script, tmp_path):
    (tmp_path / "conda-meta").mkdir()
    for name in ("zlib", "tk"):
        record = {"name": name, "files": [f"{name}.dll"], "extracted_package_dir": str(tmp_path / name)}
        (tmp_path / "conda-meta" / f"{name}.json").write_text(json.dumps(record))
    bundled = {(tmp_path / "zlib.dll").resolve()}
    with pytest.raises(SystemExit, match="zlib"):
        script("bundled_licences").of_conda_libraries(tmp_path, bundled)
    (text := tmp_path / "zlib/info/licenses/LICENSE").parent.mkdir(parents=True)
    text.touch()
    assert script("bundled_licences").of_conda_libraries(tmp_path, bundled) == {"licences/zlib/LICENSE": text}


def test_a_missing_makensis_is_named_with_its_remedy(script, monkeypatch, tmp_path):
    for name in ("PATH", "PROGRAMFILES", "PROGRAMFILES(X86)"):
        monkeypatch.setenv(name, str(tmp_path))
    with pytest.raises(SystemExit, match=r"makensis was not found.*winget install"):
        script("for_windows").find_makensis()


def test_only_libraries_are_stripped_and_not_the_licences_named_after_them(script, monkeypatch, tmp_path):
    for name in ("libpython3.11", "libicuuc73"):
        (tmp_path / "licences" / name).mkdir(parents=True)
    (library := tmp_path / "libpython3.11.so.1.0").touch()
    commands = []
    monkeypatch.setattr("subprocess.run", lambda command, check: commands.append(command))
    script("for_linux").strip_symbols(tmp_path)
    assert commands == [["strip", "--strip-unneeded", library]]


def test_the_application_carries_the_notices_of_what_qt_and_calamine_hold(script):
    found = script("bundled_licences").gather([])
    for name, words in {
        "ICU/LICENSE": "Unicode, Inc.",
        "Qt/LGPL-3.0.txt": "GNU LESSER GENERAL PUBLIC LICENSE",
        "Qt/THIRD-PARTY.txt": "MD4C",
        "Qt/libraries/HarfBuzz.txt": "Behdad Esfahbod",
        "python-calamine/CRATES.txt": "Johann Tuffe",
    }.items():
        assert words in found[f"licences/{name}"].read_text(encoding="utf-8")
    listed = re.findall("^Licence: (.*)", found["licences/Qt/THIRD-PARTY.txt"].read_text(encoding="utf-8"), re.M)
    assert listed and all(map(script("bundled_licences").has_texts, listed))


def test_the_crates_of_the_installed_calamine_are_listed_with_their_licences(script):
    licences = script("bundled_licences")
    assert re.search(r"^quick-xml [\d.]+\nLicence: MIT$", licences.list_crates(licences.calamine_crates()), re.M)


@pytest.mark.parametrize("licence", ["", "EUPL-1.2", "MIT AND EUPL-1.2"])
def test_a_crate_whose_licence_we_lack_stops_the_build(script, licence):
    with pytest.raises(SystemExit, match="No licence was found for novel"):
        script("bundled_licences").list_crates(
            [{"name": "novel", "version": "1", "licenses": [{"expression": licence}]}]
        )


def test_the_notices_of_qt_are_those_of_the_pinned_version():
    pinned = re.search(r"PySide6_Essentials==(\d+\.\d+)", (ROOT / "packaging/constraints.txt").read_text("utf-8"))[1]
    assert f"Qt {pinned}," in (ROOT / "packaging/licences/Qt/THIRD-PARTY.txt").read_text("utf-8")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_manual_gives_the_oldest_macos_that_the_bundle_accepts(language):
    spec = (ROOT / "packaging/opposition-tracker.spec").read_text("utf-8")
    oldest = re.search(r'"LSMinimumSystemVersion": "(.*?)"', spec)[1]
    assert f"| macOS {oldest} " in (ROOT / "resources/docs" / language / "installing.md").read_text("utf-8")
