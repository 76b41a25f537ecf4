import random

import pytest

from tests.support.play import SPEAKERS, refused
from tracker.base.refusal import Refusal
from tracker.rules.dice import UNSHIFTED_AZERTY, Roll, parse_roll, roll_dice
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
