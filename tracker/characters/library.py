"""What a campaign keeps outside its encounters: character sheets and house rules."""

from collections.abc import Iterable
from typing import assert_never

from tracker.base.record import Record
from tracker.characters.sheet import Sheet
from tracker.rules.house import HouseRules


class SheetsSaved(Record, frozen=True, tag="sheets_saved"):
    sheets: dict[str, Sheet]


class SheetsRemoved(Record, frozen=True, tag="sheets_removed"):
    keys: tuple[str, ...]


class RulesChanged(Record, frozen=True, tag="rules_changed"):
    rules: HouseRules


LibraryEvent = SheetsSaved | SheetsRemoved | RulesChanged


class Library:
    """`sheets` is replaced on each change, never changed, so a reader may keep it."""

    def __init__(self) -> None:
        self.sheets: dict[str, Sheet] = {}
        self.rules = HouseRules()
        self._events: list[LibraryEvent] = []

    def splice(self, dropped: int, added: Iterable[LibraryEvent]) -> None:
        self._events = self._events[: len(self._events) - dropped] + list(added)
        sheets: dict[str, Sheet] = {}
        rules = HouseRules()
        for event in self._events:
            match event:
                case SheetsSaved():
                    sheets.update(event.sheets)
                case SheetsRemoved():
                    for key in event.keys:
                        del sheets[key]
                case RulesChanged():
                    rules = event.rules
                case _:
                    assert_never(event)
        self.sheets, self.rules = sheets, rules
