import random

import pytest

from tests.support.bounds import check_refusal
from tests.support.play import SPEAKERS, refused
from tracker.base.refusal import Refusal
from tracker.rules.dice import UNSHIFTED_AZERTY, Roll, check_roll, parse_roll, roll_dice
from tracker.text.refusals import explain


@pytest.mark.parametrize(
    ("text", "roll"), [("9", Roll(9)), (" 12 ", Roll(12)), ("4+5", Roll(9, (4, 5))), ("1 + 1", Roll(2, (1, 1)))]
)
def test_totals_and_faces(text, roll):
    assert parse_roll(text) == roll


@pytest.mark.parametrize(
    ("text", "code"),
    [("1", "bad_total"), ("13", "bad_total"), ("7+2", "bad_face"), ("0+3", "bad_face")]
    + [(text, "bad_dice") for text in ("2,5", "", "-3", "1+2+3", "²", "9" * 5000)],
)
def test_bad_dice_name_their_fault(text, code):
    with refused(code):
        parse_roll(text)


def test_the_azerty_top_row():
    assert "&é\"'(-è_çà=".translate(UNSHIFTED_AZERTY) == "1234567890+"
    assert "&ÉÈÇÀ".translate(UNSHIFTED_AZERTY) == "12790"


def test_rolled_dice_have_two_faces():
    dice = random.Random(1)
    assert len({roll_dice(dice.randint).faces for _ in range(600)}) == 36


def test_fuzzed_text_gives_a_roll_or_a_refusal():
    dice, read = random.Random(7), 0
    for _ in range(20_000):
        text = "".join(dice.choices("0123456123456++ ,.-é&dD٣²{}\n\0", k=dice.randint(0, 5)))
        try:
            assert 2 <= parse_roll(text).total <= 12
            read += 1
        except Refusal as refusal:
            assert all(explain(lang, refusal) for lang in SPEAKERS)
    assert read > 500


def test_each_key_of_the_belgian_and_mac_rows():
    assert "&é\"'(§è!çà".translate(UNSHIFTED_AZERTY) == "1234567890"


def test_a_roll_knows_who_rolled_it():
    assert roll_dice(max) == Roll(12, (6, 6), rolled=True)
    assert parse_roll("6 6") == Roll(12, (6, 6), rolled=False)


@pytest.mark.parametrize(
    ("text", "code", "value"),
    [("7+2", "bad_face", 7), ("13", "bad_total", 13), (" x ", "bad_dice", "x"), ("x" * 50, "bad_dice", "x" * 20)],
)
def test_a_refusal_quotes_what_was_typed(text, code, value):
    check_refusal(parse_roll, text, code, value=value)


@pytest.mark.parametrize("faces", [(6,), (2, 2, 2), (3, 4)])
def test_two_faces_must_make_the_total(faces):
    check_refusal(check_roll, Roll(6, faces), "bad_total", value=6)
