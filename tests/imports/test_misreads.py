"""Files in which a figure could go to the wrong place without a word."""

import pytest

from tracker.characters.sheet import Sheet
from tracker.imports.merging import merged
from tracker.imports.reading import read_file, read_pasted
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


def names(sheets):
    return [each.name for each in sheets]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Morgane\nForce 3\n{}\nPV 12", "Familier : corbeau, PV 2"),
        ("Morgane\n{}\nForce 3, PV 12", "Familier : PV 2"),
        ("Morgane : Force 3, PV 12\n{}", "Familier : corbeau, PV 2"),
        ("## Morgane\nStrength 3, HP 12\n\n{}", "Mount: horse, Strength 8, HP 20"),
        ("Morgane\nForce 3, PV 12\n{}", "Filet : Force 8 pour s’en dégager"),
    ],
)
def test_what_a_character_has_stays_in_their_notes(read, text, line):
    sheets, said = read(text.format(line))
    assert sheets == [Sheet("Morgane", health=12, characteristics={"strength": 3}, notes=line)]
    assert said == [f"Kept as notes: {line}"]


@pytest.mark.parametrize("line", ["Porte blindée : Force 8 pour l'enfoncer", "Iron door: Strength 8 to break down"])
def test_an_obstacle_is_left_out_and_told(read, line):
    sheets, said = read(f"Garde : Force 5, PV 12\n\n{line}\n\nChef : Force 6, PV 15 pour commencer")
    assert names(sheets) == ["Garde", "Chef"]
    assert f"Taken for titles, footnotes or totals, and left out: {line}" in said


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Witch\nStrength 3, HP 12\nRaven: HP 2", "Raven"),
        ("Garde : Force 5, PV 12\nSerrure : Réflexe 6", "Serrure"),
        ("Garde : Force 5, PV 12\nMonture : Force 8, PV 20", "Monture"),
        ("Le marais\nMonture : Force 8, PV 20", "Monture"),
        ("Nom;PV;Force\nOrque;12;4\nPage;1", "Page"),
    ],
)
def test_what_may_be_no_character_is_imported_and_told(read, text, name):
    sheets, said = read(text)
    assert sheets[-1].name == name
    assert f"Perhaps not characters, imported all the same: {name}" in said


@pytest.mark.parametrize(
    "text",
    [
        "- Ann\n- Garde : Force 5, PV 12\n  - Lâche\n- Old Tom, smith\n- Rat : PV 2",
        "# Le village\n\n* Ann\n* **Garde** : Force 5, PV 12\n\n  * Lâche\n* Old Tom : smith\n* Rat : PV 2",
        "Ennemis\n1. Ann\n2. Garde (FOR 5, PV 12)\nLâche\n3. Old Tom - smith\n4. Rat\n   PV 2",
    ],
)
def test_a_bullet_without_figures_is_one_more_character(read, text):
    sheets, said = read(text)
    assert [(each.name, each.notes) for each in sheets] == [
        ("Ann", ""), ("Garde", "Lâche"), ("Old Tom", "smith"), ("Rat", ""),
    ]  # fmt: skip
    assert "Without figures, imported all the same: Ann, Old Tom" in said


@pytest.mark.parametrize("name", ["Garde", "- Garde"])
def test_bullets_that_are_fields_start_nobody(read, name):
    assert read(f"{name}\n- PV 12\n- Lâche")[0] == [Sheet("Garde", health=12, notes="Lâche")]


@pytest.mark.parametrize("shape", ["{} : Force 4, PV 5", "{}\nPV 5"])
@pytest.mark.parametrize(
    ("written", "name", "count", "told"),
    [
        ("3 gardes", "Gardes", 3, True),
        ("Guards (4)", "Guards", 4, True),
        ("Garde (2)", "Garde (2)", 1, True),
        ("Thomas (45)", "Thomas (45)", 1, True),
        ("Garde 2", "Garde 2", 1, False),
        ("Robot X4", "Robot X4", 1, False),
    ],
)
def test_a_number_in_a_name(read, shape, written, name, count, told):
    (sheet,), said = read(shape.format(written))
    assert (sheet.name, sheet.count, any(written in each for each in said)) == (name, count, told)


def test_a_name_in_a_cell_is_kept_as_typed_with_a_remark(read):
    assert read("Nom,PV\nGobelin x4,5") == (
        [Sheet("Gobelin x4", health=5)],
        ["Numbers kept in names, not read as counts: Gobelin x4"],
    )
    assert read("Nom,Nombre\nGobelin x4,2") == (
        [Sheet("Gobelin x4", count=2)],
        ["Numbers kept in names, not read as counts: Gobelin x4"],
    )


def test_a_count_in_one_name_does_not_update_another_s():
    table, library = read_pasted("4 gobelins : PV 5\nRat : PV 2"), {"rat": Sheet("Rat", count=6)}
    assert merged(read_sheets(table), table, library, "update", lambda: "new")["rat"].count == 6


@pytest.mark.parametrize("footer", ["Last updated,12", "Mis à jour le,12/03/2024", "Version,3", "Nombre de PNJ,1"])
def test_a_footer_with_a_figure(read, footer):
    sheets, said = read(f"Name,HP\nOrc,12\n{footer}")
    assert names(sheets) == ["Orc"]
    assert said == [f"Taken for titles, footnotes or totals, and left out: {footer.replace(',', ' ')}"]


@pytest.mark.parametrize(
    "words",
    ["1 point d'armure", "1 pt d’armure (cuir)", "1 d'armure", "1 point of armour", "Armor points: 1"],
)
def test_armour_in_words(read, words):
    (sheet,), _ = read(f"Garde\nPV 12, {words}")
    assert (sheet.armour, "cuir" in sheet.notes) == (1, "cuir" in words)


def test_a_name_then_a_wide_gap(read):
    sheets, said = read("Garde 2             FOR 5  CON 4\nChef des gardes     FOR 6 CON 5")
    assert [(each.name, *each.characteristics.values()) for each in sheets] == [
        ("Garde 2", 5, 4), ("Chef des gardes", 6, 5),
    ]  # fmt: skip
    assert not said


@pytest.mark.parametrize(
    "gear",
    [
        "Arme;Dégâts;Portée\nArc;1d6;50 m",
        "Weapons\nName;Damage\nArc;2",
        "Item;Bonus\nArc;+1",
        "Nom;Dégâts;Prix\nArc;1;9",
    ],
)
def test_a_table_of_things_among_rosters(read, gear):
    sheets, said = read(f"Nom;Force;PV\nOrque;5;12\n\n{gear}\n\nNom;PV\nElfe;4")
    assert sheets == [Sheet("Orque", health=12, characteristics={"strength": 5}), Sheet("Elfe", health=4)]
    assert any(each.startswith("Taken for a table of equipment") and "Arc" in each for each in said)


def test_json_figures_with_their_own_notes(read):
    text = '{"Name": "Orc", "HP": {"Value": 12, "Notes": "(3d8)"}, "AC": {"Value": 2}, "Armure": {"Valeur": 1}}'
    assert read(text)[0] == [Sheet("Orc", health=12, armour=1, notes="HP: 12 (3d8)\nAC: 2")]


@pytest.mark.parametrize(
    "text",
    ["Nom,PV\nZoé\0\0\0\0\0\0\0,3", "Zoé\x07\nPV 3\0", '[{"nom": "Zoé\\u0000", "pv": 3}]'],
)
def test_control_characters_are_no_part_of_a_name(read, text):
    assert read(text)[0] == [Sheet("Zoé", health=3)]


def test_nor_in_a_sheet_written_by_hand():
    assert read_pasted('[{"name": "Zoé\\u0000", "health": 3}]') == [Sheet("Zoé", health=3)]
