"""Encounters and campaigns in words."""

from tracker.text.language import Language
from tracker.text.terms import ACTIONS, STATUSES


def next_encounter_name(lang: Language, so_far: int) -> str:
    return lang.tr("Encounter {number}", number=so_far + 1)


def encounter_state(lang: Language, status: str, round_number: int) -> str:
    state = lang.tr(STATUSES[status])
    return state if status == "prepared" else lang.tr("{state}, round {number}", state=state, number=round_number)


def progress_text(lang: Language, name: str, round_number: int, action: str, at: int) -> str:
    """Where a copy of a campaign stands."""
    if not action:
        return lang.tr("nothing yet")
    return lang.tr(
        "“{name}”, round {number}; last action: {action}, {when}",
        name=name,
        number=round_number,
        action=lang.tr(ACTIONS.get(action, action)),
        when=lang.moment(at),
    )
