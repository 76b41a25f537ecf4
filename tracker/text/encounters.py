"""Encounters in words."""

from tracker.text.language import Language
from tracker.text.terms import STATUSES


def next_encounter_name(lang: Language, so_far: int) -> str:
    return lang.tr("Encounter {number}", number=so_far + 1)


def encounter_state(lang: Language, status: str, round_number: int) -> str:
    state = lang.tr(STATUSES[status])
    return state if status == "prepared" else lang.tr("{state}, round {number}", state=state, number=round_number)
