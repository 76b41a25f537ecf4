"""An event from an older format lacks the newer fields, so what each then stands for is part of the format."""

from types import NoneType
from typing import get_args

import msgspec
from msgspec import inspect

from tracker.encounter.actions.events import Event
from tracker.encounter.state.heroes import Summary
from tracker.rules.house import ExchangeRules

NOT_EMPTY = {
    "ConditionKind.scope": "always",
    "ConditionKind.lasts": "ended",
    "Condition.scope": "always",
    "Condition.lasts": "ended",
    "Exchange.wounding": True,
    "Exchange.engages": True,
    "Exchange.keeps_stances": True,
    "Exchange.spends_turns": True,
    "Extension.sign": 1,
    "Sheet.count": 1,
    "Sheet.turns": 1,
    "Specialisation.bonus": 1,
    "StruckOut.struck_out": True,
    "Summary.round": 1,
}


def records_in(kind, found):
    if isinstance(kind, inspect.StructType):
        if kind.cls not in found:
            found.add(kind.cls)
            records_in(tuple(each.type for each in kind.fields), found)
    elif isinstance(kind, inspect.Type | tuple):
        for each in kind if isinstance(kind, tuple) else msgspec.structs.astuple(kind):
            records_in(each, found)
    return found


def test_a_field_that_is_left_out_is_empty_and_of_its_own_type():
    found = {}
    for record in records_in(inspect.multi_type_info([Event, Summary]), set()) - {ExchangeRules}:
        for field in msgspec.structs.fields(record):
            if field.default is not msgspec.NODEFAULT and not isinstance(field.default, msgspec.Struct):
                assert msgspec.convert(field.default, field.type) == field.default
                assert field.default is None or NoneType not in get_args(field.type)
                found[f"{record.__name__}.{field.name}"] = field.default
    assert {name: default for name, default in found.items() if default} == NOT_EMPTY
