import re
from fractions import Fraction
from pathlib import Path

import polib
import pytest

import tracker
from tests.support.phrases import source_phrases
from tracker.encounter.commands import amend, health, play, roster  # noqa: F401
from tracker.encounter.commands.command import Command
from tracker.locations import resource
from tracker.text.language import Language
from tracker.text.refusals import MESSAGES
from tracker.text.terms import ACTIONS

CATALOGUE = polib.pofile(str(resource("locale", "fr.po")))


def test_the_catalogue_has_every_phrase_and_no_other():
    assert {entry.msgid: entry.msgid_plural or None for entry in CATALOGUE} == source_phrases()


def test_translations_keep_their_placeholders():
    def placeholders(text):
        return set(re.findall(r"\{\w+\}|%\(?\w+", text))

    for entry in CATALOGUE:
        for form in entry.msgstr_plural.values() or [entry.msgstr]:
            assert form
            assert placeholders(form) == placeholders(entry.msgid), entry.msgid


def test_every_refusal_and_action_has_words():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(tracker.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'Refusal\(\s*"(\w+)"', source)) <= MESSAGES.keys()
    kinds = [*Command.__subclasses__(), *(each for kind in Command.__subclasses__() for each in kind.__subclasses__())]
    assert {kind.action for kind in kinds if hasattr(kind, "action")} <= ACTIONS.keys()


def test_zero_is_singular_in_french():
    counts = [Language(code).trn("{n} character", "{n} characters", n) for code in ("fr", "en") for n in (0, 2)]
    assert counts == ["0 personnage", "2 personnages", "0 characters", "2 characters"]


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0 %"), (1e-9, "< 1 %"), (Fraction(5, 6), "83 %"), (0.9999, "> 99 %"), (1, "100 %")]
)
def test_percentages_never_round_to_certainty(chance, text):
    assert Language().percent(chance).replace("\u00a0", " ") == text
