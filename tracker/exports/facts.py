"""The figures of a report, for the formats that programs read. The field names are the public JSON keys.

A field that is `UNSET` is left out of the JSON: it does not apply, or is not for the players.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from tracker.base.record import Record
from tracker.characters.gauges import Level
from tracker.characters.sheet import Sheet
from tracker.encounter.log.statistics import Tally
from tracker.encounter.state.exchange import Exchange, Participant
from tracker.encounter.state.fight import Ending
from tracker.encounter.state.intent import Purpose
from tracker.rules.opposition import Outcome
from tracker.text.conditions import condition_name
from tracker.text.language import Language


class HealthFacts(Record, frozen=True):
    id: int
    health: int | None
    max_health: int | None
    state: str | UnsetType = UNSET


class StatisticsFacts(Record, frozen=True):
    won: int
    lost: int
    tied: int
    both_hit: int
    neither_hit: int
    damage_dealt: int | None
    damage_taken: int | None
    rolls: int
    dice_total: int
    tests: int
    healing_given: int | None
    help_given: int
    mean_roll: float | None


class GaugeFacts(Record, frozen=True):
    value: int
    max: int
    shield: bool | UnsetType = UNSET


def gauge_facts(levels: Iterable[Level]) -> dict[str, GaugeFacts]:
    return {each.key: GaugeFacts(each.value, each.maximum, each.shield or UNSET) for each in levels}


class CombatantFacts(Record, frozen=True, kw_only=True):
    id: int
    name: str
    health: int | None
    max_health: int | None
    side: str
    player: bool
    status: str
    state: str | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    removed: bool | UnsetType = UNSET
    conditions: Sequence[str]
    gauges: dict[str, GaugeFacts]
    host: int | None
    sheet: Sheet | UnsetType = UNSET
    start: HealthFacts | None
    statistics: StatisticsFacts


class WoundFacts(Record, frozen=True):
    target: int
    damage: int | None
    severity: str
    health: int | None


class WhoFacts(Record, frozen=True):
    id: int
    name: str
    health: int | None


class ScoreParts(Record, frozen=True):
    characteristic: tuple[str, int]
    skill: tuple[str, int]
    specialisation: tuple[str, int]
    conditions: Sequence[tuple[str, int]]
    penalty: int
    modifier: int
    outnumbered: int
    general: int


class ParticipantFacts(Record, frozen=True):
    id: int | None
    score: int
    parts: ScoreParts
    weapon: tuple[str, int]
    armour: int
    defending: bool
    threshold: int | None
    roll: int | None
    faces: tuple[int, ...]
    rolled: bool | None
    margin: int
    damage: int
    overruled: bool
    mega: int | UnsetType


class TargetFacts(Record, frozen=True):
    outcome: Outcome
    balance: int
    active: ParticipantFacts
    reactive: ParticipantFacts


class ExtendedFacts(Record, frozen=True):
    lead: int
    goal: int


class EntryFacts(Record, frozen=True, kw_only=True):
    kind: str
    outcome: Outcome | None = None
    wounds: Sequence[WoundFacts]
    who: Sequence[WhoFacts]
    knocked_out: Sequence[int] | UnsetType = UNSET
    dice: tuple[int, ...] | UnsetType = UNSET
    condition: str | UnsetType = UNSET
    purpose: Purpose | UnsetType = UNSET
    label: str | UnsetType = UNSET
    skill_used: str | UnsetType = UNSET
    weapons_used: Sequence[str] | UnsetType = UNSET
    ending: Ending | UnsetType = UNSET
    benefit: int | UnsetType = UNSET
    gauge: str | UnsetType = UNSET
    targets: Sequence[TargetFacts] | UnsetType = UNSET
    extended: ExtendedFacts | UnsetType = UNSET
    neither_hits: bool | UnsetType = UNSET
    simultaneous: bool | UnsetType = UNSET
    wounding: bool | UnsetType = UNSET
    balance: int | UnsetType = UNSET
    active: ParticipantFacts | UnsetType = UNSET
    reactive: ParticipantFacts | UnsetType = UNSET
    corrected: bool | UnsetType = UNSET
    already_out: Sequence[int] | UnsetType = UNSET
    look: str
    text: str
    details: Sequence[str]
    marks: Sequence[str]
    note: str
    public_note: bool | UnsetType = UNSET


def target_facts(lang: Language, exchange: Exchange) -> TargetFacts:
    active, reactive = map(partial(_participant_facts, lang), exchange.participants)
    return TargetFacts(exchange.outcome, exchange.balance, active, reactive)


def _participant_facts(lang: Language, participant: Participant) -> ParticipantFacts:
    roll, stance = participant.roll, participant.stance
    return ParticipantFacts(
        id=participant.id,
        score=participant.score,
        parts=ScoreParts(
            (stance.characteristic if participant.id else "difficulty", participant.base),
            (stance.skill, participant.skill),
            (stance.specialisation, participant.specialisation),
            tuple((condition_name(lang, each.name), each.modifier) for each in participant.conditions),
            participant.penalty,
            stance.modifier,
            participant.crowding,
            participant.general,
        ),
        weapon=(stance.weapon, participant.weapon),
        armour=participant.armour,
        defending=stance.defending,
        threshold=None if roll is None else participant.threshold,
        roll=None if roll is None else roll.total,
        faces=() if roll is None else roll.faces,
        rolled=None if roll is None else roll.rolled,
        margin=participant.margin,
        damage=participant.dealt,
        overruled=participant.overrule is not None,
        mega=participant.guest or UNSET,
    )


def statistics_facts(tally: Tally) -> StatisticsFacts:
    return StatisticsFacts(**asdict(tally), mean_roll=tally.mean_roll)
