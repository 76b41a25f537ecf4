import re
from datetime import datetime
from fractions import Fraction
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import tracker
from tests.support.phrases import source_phrases
from tracker.encounter.actions import events  # noqa: F401 (it loads every command)
from tracker.encounter.actions.command import Command
from tracker.locations import resource
from tracker.text.language import Language
from tracker.text.refusals import MESSAGES
from tracker.text.terms import ACTIONS

with resource("locale", "fr.po").open("rb") as source:
    CATALOGUE = [message for message in read_po(source) if message.id]


def forms(text):
    return (text, None) if isinstance(text, str) else text


def test_the_catalogue_has_every_phrase_and_no_other():
    assert dict(forms(entry.id) for entry in CATALOGUE) == source_phrases()


def test_translations_keep_their_placeholders():
    def placeholders(text):
        return set(re.findall(r"\{\w+\}|%\(?\w+", text))

    for entry in CATALOGUE:
        for form in entry.string if entry.pluralizable else [entry.string]:
            assert form
            assert placeholders(form) == placeholders(forms(entry.id)[0]), entry.id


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


def test_numbers_and_dates_follow_the_language():
    noon = datetime(2026, 12, 24, 12, 5).timestamp()
    assert [(lang.number(12345.67, 1), lang.moment(noon)) for lang in map(Language, ("fr", "en"))] == [
        ("12\u202f345,7", "jeu. 24 déc. 2026, 12:05"),
        ("12,345.7", "Thu 24 Dec 2026, 12:05"),
    ]
