"""The `resolve` command."""

import json
import random
from argparse import Namespace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.rules.dice import parse_roll, roll_dice
from tracker.rules.house import HouseRules
from tracker.rules.odds import odds
from tracker.rules.opposition import resolve, threshold
from tracker.text import terms
from tracker.text.exchanges import dice_text
from tracker.text.language import DOT, Language, signed
from tracker.text.obstacles import difficulty_named

_SCORE = 4 * limits.STAT
"""A score adds up a characteristic, a skill, a specialisation and a modifier."""


def _difficulty(text: str) -> int:
    if any(letter.isalpha() for letter in text):
        if (name := difficulty_named(text)) is None:
            raise Refusal("unknown_difficulty", value=text)
        return HouseRules().difficulty(name)
    return limits.whole_number("difficulty", text, -limits.STAT, limits.STAT)


def run(arguments: Namespace, lang: Language) -> None:
    balance = limits.whole_number("--active", arguments.active, -_SCORE, _SCORE)
    if arguments.difficulty is not None:
        balance -= _difficulty(arguments.difficulty)
    else:
        balance -= limits.whole_number("--reactive", arguments.reactive, -_SCORE, _SCORE)
    needed = 2 if arguments.simultaneous else 1
    if len(arguments.roll) > needed:
        raise Refusal("two_rolls" if arguments.simultaneous else "one_roll")
    rolls = [parse_roll(text) for text in arguments.roll]
    rolls += [roll_dice(random.randint) for _ in range(needed - len(rolls))]
    result = resolve(balance, *(roll.total for roll in rolls))
    chances = odds(balance, arguments.simultaneous)
    thresholds, margins = (threshold(balance), threshold(-balance)), (result.active_margin, result.reactive_margin)
    if arguments.json:
        sides = {
            role: {"threshold": None, "roll": None, "margin": margins[side]}
            | ({"threshold": thresholds[side], "roll": rolls[side].total} if side < needed else {})
            for side, role in enumerate(("active", "reactive"))
        }
        fractions = {outcome: str(chance) for outcome, chance in chances.items()}
        print(json.dumps({"balance": balance, "outcome": result.outcome, **sides, "odds": fractions}))
        return

    names = {"active": lang.tr("Active"), "reactive": lang.tr("Reactive"), "both": lang.tr("Both")}
    roles = (names["active"], names["reactive"])
    print(lang.tr("Balance {balance}", balance=signed(balance)))
    for name, to_beat, roll in zip(roles, thresholds, rolls, strict=False):
        dice = dice_text(lang, roll)
        print(lang.tr("{name} must beat {threshold}, dice {dice}", name=name, threshold=to_beat, dice=dice))
    for name, margin in zip(roles, margins, strict=True):
        if margin:
            won = lang.tr("wins by {margin}", margin=margin)
            print(lang.labelled(name, won + DOT + terms.quality_name(lang, margin)))
    if result.outcome == "tie":
        touched = any(roll.total == to_beat for roll, to_beat in zip(rolls, thresholds, strict=False))
        print(lang.labelled(lang.tr("Tie"), lang.tr("a scratch at most")) if touched else lang.tr("Neither hits"))
    names["tie"] = lang.tr("Tie or neither hits") if arguments.simultaneous else lang.tr("Tie")
    shown = (outcome for outcome in chances if outcome != "both" or arguments.simultaneous)
    listed = (f"{names[outcome]} {chances[outcome]} ({lang.percent(chances[outcome])})" for outcome in shown)
    print(lang.labelled(lang.tr("Odds"), DOT.join(listed)))
