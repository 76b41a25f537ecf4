"""Short French rosters, in which a few accents are all that tells the encoding."""

import random

import pytest

from tracker.imports import encodings
from tracker.imports.reading import read_file
from tracker.imports.sheets import read_sheets

NAMES = (
    "André, Zoé, Chloé, Hélène, Jérôme, François, Maëlis, Anaïs, Benoît, Noël, Éloïse, Gaëtan, Thérèse, Léa, Irène, "
    "Émile, Crabe géant, Garde d’élite, Sorcière, Maître d’armes, Araignée, Bête, Prêtre, Rôdeur, Contrôleur, Chimère, "
    "Lucile, Fernand, Bruno, Aline, Garde, Loup, Ogre, Robot, Capitaine, Brigand, Pilote, Sentinelle"
)
HEADINGS = ("Réflexe", "Force", "PV", "Armure", "Volonté", "Décision", "Constitution", "Mêlée", "Dégâts", "Perception")


def rosters(count):
    """Of one to eight characters, each with at least one accent."""
    dice = random.Random(1)
    while count:
        headings = dice.sample(HEADINGS, dice.randint(1, 5))
        names = dice.sample(NAMES.replace("’", "'").split(", "), dice.randint(1, 8))
        rows = [["Nom", *headings], *([name, *(str(dice.randint(1, 30)) for _ in headings)] for name in names)]
        separator = dice.choice(";;,\t")
        text = "".join(separator.join(row) + "\r\n" for row in rows)
        if not text.isascii():
            count -= 1
            yield text


def read_right(encoding, count):
    saved = ((text, text.encode(encoding)) for text in rosters(count))
    return sum(data.decode(encodings.detect(data)) == text for text, data in saved)


def test_no_roster_of_french_excel_is_garbled():
    assert read_right("cp1252", 1000) == 1000


@pytest.mark.parametrize(
    ("encoding", "at_least"), [("utf-8", 200), ("utf-16", 200), ("mac-roman", 170), ("cp850", 125)]
)
def test_the_other_encodings_are_still_told_apart(encoding, at_least):
    assert read_right(encoding, 200) >= at_least


def test_two_names_are_enough(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(
        "Nom;Réflexe;Force;PV\r\nAndré;8;3;26\r\nCrabe géant;5;1;22\r\n".encode("cp1252")
    )
    sheets = read_sheets(read_file(path))
    assert [(each.name, each.characteristics["reflex"]) for each in sheets] == [("André", 8), ("Crabe géant", 5)]
