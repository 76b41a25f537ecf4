"""What can happen in an encounter. Class and field names are stored: renaming one needs a migration."""

from tracker.encounter.combatant import Combatant, Condition
from tracker.encounter.exchange import Exchange
from tracker.encounter.sheet import Sheet
from tracker.rules.record import Record


class _Event(Record, frozen=True, tag=True):
    pass


class Named(_Event, frozen=True):
    name: str


class Resumed(_Event, frozen=True):
    """Play starts or comes back here. The highest stamp in a campaign marks the encounter in play."""

    stamp: int


class RoundStarted(_Event, frozen=True):
    number: int


class Arrived(_Event, frozen=True):
    combatant: Combatant


class Left(_Event, frozen=True):
    who: int


class SheetEdited(_Event, frozen=True):
    who: int
    sheet: Sheet
    max_health: int
    hero: str = ""


class Retagged(_Event, frozen=True):
    who: int
    tag: str


class VisibilityChanged(_Event, frozen=True):
    who: int
    hidden: bool
    tag: str


class Exchanged(_Event, frozen=True):
    exchange: Exchange


class Passed(_Event, frozen=True):
    who: int


class Wounded(_Event, frozen=True):
    who: int
    amount: int
    severity: str


class Healed(_Event, frozen=True):
    who: int
    amount: int


class WoundsCarried(_Event, frozen=True):
    """A hero comes in with the wounds they have from elsewhere, in place of those they had here."""

    who: int
    wounds: int


class Rested(_Event, frozen=True):
    """Every player character is healed, those of the campaign who are not in this encounter too."""

    absent: tuple[str, ...] = ()


class ConditionGiven(_Event, frozen=True):
    who: int
    condition: Condition


class ConditionEnded(_Event, frozen=True):
    who: int
    name: str
    expired: bool = False


class Reordered(_Event, frozen=True):
    """An empty order hands it back to the house rules."""

    order: tuple[int, ...]


class Paired(_Event, frozen=True):
    who: int
    opponent: int | None


class Corrected(_Event, frozen=True):
    """`entry`, here and below, is the position of an earlier event in the encounter."""

    entry: int
    exchange: Exchange


class Struck(_Event, frozen=True):
    entry: int
    struck: bool = True


class Noted(_Event, frozen=True):
    entry: int
    text: str


Amendment = Corrected | Struck | Noted
Event = (
    Named
    | Resumed
    | RoundStarted
    | Arrived
    | Left
    | SheetEdited
    | Retagged
    | VisibilityChanged
    | Exchanged
    | Passed
    | Wounded
    | Healed
    | WoundsCarried
    | Rested
    | ConditionGiven
    | ConditionEnded
    | Reordered
    | Paired
    | Amendment
)
