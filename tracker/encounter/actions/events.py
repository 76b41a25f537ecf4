"""All that can happen in an encounter, subject by subject."""

from tracker.encounter.actions.amend import Amendment
from tracker.encounter.actions.conditions import ConditionEvent
from tracker.encounter.actions.encounter import EncounterEvent
from tracker.encounter.actions.ending import EndingEvent
from tracker.encounter.actions.exchanges import ExchangeEvent
from tracker.encounter.actions.gauges import GaugeEvent
from tracker.encounter.actions.health import HealthEvent
from tracker.encounter.actions.order import OrderEvent
from tracker.encounter.actions.party import DiceRolled
from tracker.encounter.actions.roster import RosterEvent
from tracker.encounter.actions.rounds import RoundEvent
from tracker.encounter.actions.showing import Shown
from tracker.encounter.actions.sides import AttitudeSet, SideChanged
from tracker.encounter.actions.transfert import TransferEvent

LoggedEvent = (
    RosterEvent
    | HealthEvent
    | ConditionEvent
    | ExchangeEvent
    | RoundEvent
    | EndingEvent
    | GaugeEvent
    | TransferEvent
    | SideChanged
    | DiceRolled
)
Event = LoggedEvent | EncounterEvent | Shown | AttitudeSet | OrderEvent | Amendment
