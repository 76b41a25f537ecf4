"""Files in which a figure could go to the wrong place without a word."""

import pytest

from tracker.imports.reading import read_file
from tracker.imports.remarks import remarks
from tracker.imports.sheets import read_sheets
from tracker.text.language import Language


@pytest.fixture
def read(tmp_path):
    def sheets_and_remarks(text, suffix="txt"):
        (path := tmp_path / f"roster.{suffix}").write_text(text, encoding="utf-8")
        table = read_file(path)
        return read_sheets(table), remarks(Language(), table)

    return sheets_and_remarks


def test_a_heading_after_a_block_takes_none_of_its_skills_and_a_name_without_figures_is_told(read):
    text = "Bandit\nForce : 4\nPV : 10\n\nChef\nForce : 6\nPV : 16\n\nCOMPÉTENCES\nEsquive 2\n\nTrésor\n30 pièces d'or"
    sheets, said = read(text)
    assert ([each.name for each in sheets], sheets[1].skills) == (["Bandit", "Chef", "Trésor"], {"Esquive": 2})
    assert "Without figures, imported all the same: Trésor" in said


def test_aligned_cells_one_space_apart(read):
    text = (
        "Nom             Force   Armure   PV\n"
        "Garde 2         5                15\n"
        "Sergent Malbec  6       3 (maille) 18\n"
        "Le Grand Inquisiteur 4  1        12\n"
    )
    assert [(each.name, each.characteristics["strength"], each.armour, each.health) for each in read(text)[0]] == [
        ("Garde 2", 5, 0, 15), ("Sergent Malbec", 6, 3, 18), ("Le Grand Inquisiteur", 4, 1, 12),
    ]  # fmt: skip


@pytest.mark.parametrize("sentence", ["Quand il est enragé, Force 8.", "If cornered, Strength 8, armour 2."])
def test_a_figure_under_a_condition_stays_in_the_notes(read, sentence):
    (wolf,), _ = read(f"Nom : Loup\nForce : 6\nPV : 18\n{sentence}")
    assert (wolf.characteristics, wolf.armour, wolf.notes) == ({"strength": 6}, 0, sentence)


def test_the_maximum_may_come_first(read):
    assert [each.health for each in read("Nom;PV\nOrque;21/12\nTroll;4/30", "csv")[0]] == [21, 30]
