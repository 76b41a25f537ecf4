"""Keeping one copy of what the exchanges of a long log repeat."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import force_setattr

from tracker.encounter.actions.exchanges import Exchanged
from tracker.history.steps import Step


def with_shared_parts(steps: Iterable[Step[Any]]) -> Iterator[Step[Any]]:
    """For steps just decoded, which nothing else holds yet: their parts are replaced in place, by equal ones."""
    known: dict[object, object] = {}
    for step in steps:
        for event in step.events:
            if isinstance(event, Exchanged):
                exchange = event.exchange
                force_setattr(exchange, "rules", known.setdefault(exchange.rules, exchange.rules))
                force_setattr(exchange, "intent", known.setdefault(exchange.intent, exchange.intent))
                for side in (exchange.active, exchange.reactive):
                    force_setattr(side, "stance", known.setdefault(side.stance, side.stance))
                    force_setattr(side, "roll", known.setdefault(side.roll, side.roll))
        yield step
