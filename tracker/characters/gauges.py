"""What is tracked beside health. A gauge's key is the book's id, or the GM's own name for it."""

from collections.abc import Mapping, Sequence

from tracker.base import limits
from tracker.base.record import Record
from tracker.characters.sheet import Gauge, Sheet
from tracker.rules.house import ExchangeRules, HouseRules
from tracker.rules.traits import BOOK_GAUGES, GENERAL, INDICATORS


class Level(Record, frozen=True):
    key: str
    value: int
    maximum: int
    """0 for the État général, which goes down from there."""
    shield: bool = False


def capacity(sheet: Sheet, key: str, rules: ExchangeRules) -> int:
    """How many points can be spent of a full gauge. 0 if they have none such."""
    if key in BOOK_GAUGES:
        return limits.STAT if key == GENERAL else max(sheet.characteristic(key), 0) * rules.points_factor
    return next((each.maximum for each in sheet.gauges if each.name == key), 0)


def level(key: str, capacity_: int, spent: Mapping[str, int], shield: bool = False) -> Level:
    most = 0 if key == GENERAL else capacity_
    return Level(key, most - min(spent.get(key, 0), capacity_), most, shield)


def levels(sheet: Sheet, spent: Mapping[str, int], rules: HouseRules) -> tuple[Level, ...]:
    """The book's that are in use, then the GM's own."""
    book = ((key, capacity(sheet, key, rules)) for key in INDICATORS[rules.indicators])
    return (
        *(level(key, most, spent) for key, most in book if most),
        *(level(each.name, each.maximum, spent, each.shield) for each in sheet.gauges),
    )


def shield_of(sheet: Sheet, spent: Mapping[str, int]) -> Level | None:
    return next((level(each.name, each.maximum, spent, True) for each in sheet.gauges if each.shield), None)


def after_spending(spent: Mapping[str, int], key: str, points: int, capacity_: int) -> dict[str, int]:
    """Negative points are regained. The gauge stays within its bounds."""
    now = min(max(min(spent.get(key, 0), capacity_) + points, 0), capacity_)
    return {each: n for each, n in {**spent, key: now}.items() if n}


def renamed(spent: Mapping[str, int], was: Sequence[Gauge], now: Sequence[Gauge]) -> dict[str, int]:
    """What was spent follows a gauge whose name alone an edit has changed."""
    kept = {each.name for each in was} & {each.name for each in now}
    old, new = ([each for each in gauges if each.name not in kept] for gauges in (was, now))
    names = {one.name: other.name for one, other in zip(old, new, strict=False) if one.maximum == other.maximum}
    return {names.get(key, key): points for key, points in spent.items()}


def after_rest(spent: Mapping[str, int], sheet: Sheet) -> dict[str, int]:
    """Every gauge is full again, but for those that a weapon spends."""
    return {key: points for key, points in spent.items() if any(each.spends == key for each in sheet.weapons)}
