"""Turns, and what a weapon spends and inflicts, in every shape of roster."""

import json

import openpyxl
import pytest
from msgspec.structs import replace

from tests.imports.test_rosters import pasted, sheets
from tests.support.play import SPEAKERS, refused
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.exports.sheets import sheet_csv, sheet_json
from tracker.imports.delimited import read_text
from tracker.imports.merging import merged
from tracker.imports.reading import read_file, read_pasted
from tracker.imports.remarks import losses, remarks
from tracker.storage.schema import new_key
from tracker.text.language import Language
from tracker.text.refusals import explain
from tracker.text.sheets import gear_text

DAGGER, BOW = Weapon("Dague", 1, inflicts="Poison"), Weapon("Arc", 2, spends="Flèches")
ARCHER = Sheet("Archer", health=12, weapons=(DAGGER, BOW), gauges=(Gauge("Flèches", 6),), turns=2)


@pytest.mark.parametrize(
    "text",
    [
        "Nom;PV;Tours;Arme;Inflige;Consomme;Arme 2;Inflige 2;Consomme 2;Jauges\n"
        "Archer;12;2;Dague +1;Poison;aucune;Arc +2;-;FLECHES;Flèches 6",
        "Spends 2,Inflicts,Turns,Name,HP,Gauges,Weapon 2,Weapon\nflèches,Poison,2,Archer,12,Flèches 6,Arc +2,Dague +1",
        "Nom;PV;Tours par round;Arme;Inflige;Consomme;Arme;Inflige;Consomme;Jauges\n"
        "Archer;12;2;Dague +1;Poison;;Arc +2;;Flèches;Flèches 6",
        "Nom\tArcher\nPV\t12\nTours\t2\nArme\tDague +1\nInflige\tPoison\nArme 2\tArc +2\nConsomme n°2\tFlèches\n"
        "Jauges\tFlèches 6",
        "| Name | HP | Turns | Weapon | Inflicts | Weapon 2 | Spends 2 | Gauges |\n|-|-|-|-|-|-|-|-|\n"
        "| Archer | 12 | 2 | Dague +1 | Poison | Arc +2 | Flèches | Flèches 6 |",
        "Nom : Archer\nPV : 12\nTours : 2\nArme : Dague +1\nInflige : Poison\nArme : Arc +2\nConsomme : fleches\n"
        "Jauges : Flèches 6",
        "## Archer\n- **HP:** 12\n- **Turns:** 2\n- **Weapon:** Dague +1\n- **Weapon 2:** Arc +2\n"
        "- **Inflicts 1:** Poison\n- **Spends 2:** Flèches\n- **Gauges:** Flèches 6",
        "Archer : PV 12, 2 tours par round. Dague +1, inflige Poison. Arc +2 (consomme Flèches). Jauges : Flèches 6",
        "Archer: HP 12, Turns 2. Dague +1, inflicts: Poison. Arc +2, spends: Flèches. Gauges: Flèches 6",
        "Archer\nDague +1\nInflige : Poison, PV 12, Tours 2\nArc +2\nConsomme : Flèches\nJauges : Flèches 6",
        '{"name": "Archer", "health": 12, "turns": 2, "gauges": "Flèches 6", "weapons": ['
        '{"name": "Dague", "bonus": 1, "inflicts": "Poison"}, {"name": "Arc", "bonus": 2, "spends": "FLECHES"}]}',
        '{"name": "Archer", "health": 12, "turns": 2, "gauges": "Flèches 6", "weapons": ['
        '{"name": "Dague", "bonus": 1, "inflige": "Poison"}, {"name": "Arc", "bonus": 2, "consomme": "Flèches"}]}',
        '{"nom": "Archer", "pv": 12, "tours": 2, "jauges": "Flèches 6", "armes": [{"nom": "Dague", "bonus": 1, '
        '"inflicts": "Poison", "spends": null}, {"nom": "Arc", "bonus": 2, "spends": "fleches"}]}',
    ],
)
def test_every_shape_gives_the_same_sheet(text):
    assert pasted(text) == [ARCHER]


def test_stat_blocks_keep_each_effect_with_its_weapon():
    one, other = pasted("Al : PV 9. Sabre +2. Dague +1, inflige Poison\nBob : PV 8. Fouet +1, inflicts Held. Arc +1")
    assert [each.inflicts for each in (*one.weapons, *other.weapons)] == ["", "Poison", "Held", ""]


def test_a_second_condition_does_not_pass_to_the_next_weapon():
    with refused("in_line"):
        pasted("Al : PV 9. Dague +1, inflige Poison, inflige Saignement. Arc +1")


@pytest.mark.parametrize("lang", SPEAKERS)
def test_a_sheet_in_words_reads_back(lang):
    sheet = replace(ARCHER, weapons=(replace(BOW, inflicts="Poison"), DAGGER), armour=1)
    gear = ", ".join(gear_text(lang, replace(sheet, gauges=())))
    assert pasted(f"Archer\nHP 12\n{gear}\nGauges: Flèches 6") == [sheet]


@pytest.mark.parametrize("lang", SPEAKERS)
def test_an_export_saved_again_as_a_workbook(lang, tmp_path):
    library = [ARCHER, Sheet("Mage", skills={"Tours": 14, "Inflige": 2})]
    book = openpyxl.Workbook()
    for row in read_text(sheet_csv.write(library, lang).lstrip("\ufeff")).rows.values():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(tmp_path / "library.xlsx")
    assert sheets(read_file(tmp_path / "library.xlsx")) == library


def test_a_mistyped_gauge_is_refused_with_its_row():
    with refused("in_cell") as caught:
        pasted("Name,Weapon,Spends,Gauges\nAl,Bow,Arrows,Arrows 6\nBob,Gun,Amo,Ammo 6")
    assert explain(Language(), caught.value) == (
        "Row 3, column “Spends”, value “Amo”. “Gun” spends “Amo”, but the sheet has no gauge of that name."
    )


@pytest.mark.parametrize(
    ("heading", "cell", "skills", "cause"),
    [
        ("Tours", "12", {"Tours": 12}, "Turns go from 1 to 9"),
        ("Tours", "0", {"Tours": 0}, "Turns go from 1 to 9"),
        ("Tours", "de cartes", {}, "Turns go from 1 to 9"),
        ("Consomme", "1 balle par tir", {}, "The file gives this character no gauge of that name"),
        ("Inflige", "1d6+2", {}, "This is not the name of a condition"),
        ("Inflige", "3", {"Inflige": 3}, "This is not the name of a condition"),
        ("Inflige 2", "Poison", {}, "No weapon goes with it"),
    ],
)
def test_a_column_that_means_something_else_is_kept_and_explained(heading, cell, skills, cause):
    table = read_pasted(f"Nom;Arme;Jauges;{heading}\nZoé;Colt;Balles 6;{cell}")
    notes = "" if skills else f"{heading}: {cell}"
    expected = Sheet("Zoé", skills=skills, weapons=(Weapon("Colt"),), notes=notes, gauges=(Gauge("Balles", 6),))
    assert sheets(table) == [expected]
    assert remarks(Language(), table)[0].startswith(f"Check: Row 2, column “{heading}”, value “{cell}”. {cause}")


def test_an_unknown_gauge_in_json_is_explained():
    table = read_pasted('[{"name": "Al", "weapons": [{"name": "Bow", "spends": "Arrows"}]}]')
    assert remarks(Language(), table)[0].startswith("Check: Character 1, “spends 1”, value “Arrows”. The file gives")


@pytest.mark.parametrize(
    ("text", "changes", "lost"),
    [
        ("Nom;Arme;Dégâts;Utilisée avec\nArcher;Dague;1;", {}, ""),
        (
            "Nom;Arme;Inflige;Arme 2\nArcher;Dague +1;;Arc +2",
            {"weapons": (Weapon("Dague", 1), BOW)},
            "Dague: inflicts Poison",
        ),
        ("Nom;Tours\nArcher;", {"turns": 1}, "2 turns a round"),
        (
            "Nom;Jauges\nArcher;fleches 9",
            {"gauges": (Gauge("fleches", 9),), "weapons": (DAGGER, replace(BOW, spends="fleches"))},
            "",
        ),
        ("Nom;Jauges\nArcher;", {"gauges": (), "weapons": (DAGGER, Weapon("Arc", 2))}, "Arc: spends Flèches, Flèches"),
    ],
)
def test_an_update_changes_only_what_it_has_a_column_for(text, changes, lost):
    library, table = {"key": ARCHER}, read_pasted(text)
    updates = merged(sheets(table), table, library, "update", new_key)
    assert updates == {"key": replace(ARCHER, **changes)}
    assert losses(Language(), library, updates) == ([f"Updating takes off the sheets: Archer ({lost})"] if lost else [])


@pytest.mark.parametrize("unknown_then", [(), ("turns",), ("turns", "gauges")])
def test_the_json_of_each_version_comes_back_exactly(unknown_then):
    sheet = Sheet("Bell\a")
    (item,) = json.loads(sheet_json.write([sheet]))
    assert pasted(json.dumps([{key: value for key, value in item.items() if key not in unknown_then}])) == [sheet]
