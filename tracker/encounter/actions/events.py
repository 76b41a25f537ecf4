"""All that can happen in an encounter, subject by subject."""

from tracker.encounter.actions.amend import Amendment
from tracker.encounter.actions.conditions import ConditionEvent
from tracker.encounter.actions.encounter import EncounterEvent
from tracker.encounter.actions.health import HealthEvent
from tracker.encounter.actions.order import OrderEvent
from tracker.encounter.actions.play import PlayEvent
from tracker.encounter.actions.roster import RosterEvent

LoggedEvent = RosterEvent | HealthEvent | ConditionEvent | PlayEvent
Event = LoggedEvent | EncounterEvent | OrderEvent | Amendment
