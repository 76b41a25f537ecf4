"""Our own JSON: a list of character sheets, or an exported encounter."""

from typing import Any

import msgspec

from tracker.encounter import events as ev
from tracker.encounter.foreign import naturalised
from tracker.encounter.sheet import Sheet, Specialisation, Weapon, check_sheet
from tracker.rules import limits
from tracker.rules.record import Record
from tracker.rules.refusal import Refusal

_FORMAT = 1
_MOST_VALUES = 2_000_000


class SentEncounter(Record, frozen=True):
    name: str
    events: list[ev.Event]
    """Less the first, which names it: `Campaign.new_encounter` puts its own there."""

    @property
    def sheets(self) -> list[Sheet]:
        arrivals = (event.combatant for event in self.events if isinstance(event, ev.Arrived))
        return [msgspec.structs.replace(each.sheet, count=1) for each in arrivals]


class _Export(msgspec.Struct):
    format: int | None = None
    events: msgspec.Raw = msgspec.Raw(b"null")


def read_json(text: str) -> list[Sheet] | SentEncounter:
    try:
        if text.lstrip().startswith("{") and (export := msgspec.json.decode(text, type=_Export)).format is not None:
            return _encounter(export)
        if sum(map(text.count, ",[{")) > _MOST_VALUES:
            raise Refusal("too_many_sheets", limit=limits.LIBRARY)
        document = msgspec.json.decode(text)
        return _sheets(document if isinstance(document, list) else [document])
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("bad_json", reason=str(error)[:200]) from None
    except RecursionError:
        raise Refusal("deep_json") from None


def _encounter(export: _Export) -> SentEncounter:
    if export.format != _FORMAT:
        raise Refusal("newer_json")
    events = msgspec.json.decode(export.events, type=list[ev.Event] | None)
    if events is None:
        raise Refusal("not_an_encounter")
    events = naturalised(events)
    names = [event.name for event in events if isinstance(event, ev.Named)]
    return SentEncounter(names[-1], events[1:])


def _sheets(items: list[Any]) -> list[Sheet]:
    if len(items) > limits.LIBRARY:
        raise Refusal("too_many_sheets", limit=limits.LIBRARY)
    if not items:
        raise Refusal("no_characters")
    sheets = []
    for number, item in enumerate(items, 1):
        try:
            sheets.append(check_sheet(_sheet(item)))
        except msgspec.ValidationError as error:
            raise Refusal("in_character", number=number, cause=Refusal("bad_json", reason=str(error))) from None
        except Refusal as cause:
            raise Refusal("in_character", number=number, cause=cause) from None
    return sheets


def _sheet(item: Any) -> Sheet:
    """Null means left out, and a key that we do not know goes to the notes."""
    if isinstance(item, dict):
        item = {key: value for key, value in item.items() if value is not None}
    sheet = msgspec.convert(item, Sheet, strict=False)
    parts = [(item, Sheet), *((each, Weapon) for each in item.get("weapons", ()))]
    parts += [(each, Specialisation) for each in item.get("specialisations", ())]
    unknown = [
        f"{key}: {value if isinstance(value, str) else msgspec.json.encode(value).decode()}"
        for fields, kind in parts
        for key, value in fields.items()
        if key not in kind.__struct_fields__
    ]
    return msgspec.structs.replace(sheet, notes="\n".join(filter(None, (sheet.notes, *unknown))))
