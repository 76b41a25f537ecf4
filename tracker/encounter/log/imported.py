"""Checking the events of an encounter that comes from outside the campaign."""

from collections.abc import Sequence

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.encounter.actions.amend import Amendment
from tracker.encounter.actions.encounter import Named
from tracker.encounter.actions.events import Event
from tracker.encounter.actions.kinds import require
from tracker.encounter.actions.roster import Arrived, Left
from tracker.encounter.actions.rounds import RoundStarted
from tracker.encounter.log.timeline import Timeline


def check_imported(events: Sequence[Event], key: str) -> list[Event]:
    """The same fight, checked, and cut loose from the heroes of the campaign that it was played in."""
    arrivals = [event.combatant.id for event in events if isinstance(event, Arrived)]
    rounds = [event.number for event in events if isinstance(event, RoundStarted)]
    require(len(set(arrivals)) == len(arrivals) and rounds == list(range(1, len(rounds) + 1)))
    require([type(event) for event in events[:2]] == [Named, RoundStarted])
    present = last = 0
    for event in events:
        require(last < event.id < 1 << 53 and not (isinstance(event, Amendment) and event.entry > last))
        last = event.id
        present += isinstance(event, Arrived) - isinstance(event, Left)
        if present > limits.COMBATANTS:
            raise Refusal("too_many_combatants", limit=limits.COMBATANTS)
        event.check()
    checked = [event.detached(key) for event in events]
    try:
        timeline = Timeline(checked)
    except KeyError:
        raise Refusal("inconsistent_encounter") from None
    if len(timeline.entries) > limits.LOG_ENTRIES:
        raise Refusal("log_full", limit=limits.LOG_ENTRIES)
    return checked
