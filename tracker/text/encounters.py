"""Encounters and campaigns in words."""

from tracker.encounter.state.fight import Ending
from tracker.text import terms
from tracker.text.language import Language, phrase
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


_ENDINGS: dict[Ending, str] = {
    "victory": phrase("The encounter ends in victory"),
    "defeat": phrase("The encounter ends in defeat"),
    "retreat": phrase("The encounter ends in a retreat"),
    "agreement": phrase("The encounter ends in an agreement"),
    "undecided": phrase("The encounter comes to an end"),
}


def ending_sentence(lang: Language, ending: Ending) -> str:
    return lang.tr(_ENDINGS[ending])


def ending_text(lang: Language, ending: Ending) -> str:
    ends = lang.tr("The encounter ends")
    return ends if ending == "undecided" else lang.labelled(ends, lang.tr(terms.ENDINGS[ending]))


def outcome_text(lang: Language, survivors: list[tuple[str, str]] | None, ending: Ending | None = None) -> str:
    """`survivors` are (name, side), or None while more than one side stands."""
    if ending is not None:
        standing = "" if survivors is None else outcome_text(lang, survivors)
        return f"{ending_sentence(lang, ending)}. {standing}".strip()
    if survivors is None:
        return lang.tr("The fight is not over.")
    if not survivors:
        return lang.tr("Nobody is left standing.")
    if len(sides := dict.fromkeys(side or name for name, side in survivors)) > 1 and any(side for _, side in survivors):
        return lang.tr("Left standing: {sides}.", sides=lang.listing(sides))
    side = lang.listing(sides)
    return lang.tr("One side is left standing: {side}.", side=side)


def scene_outcome_text(lang: Language, ending: Ending | None) -> str:
    """Of an encounter without an attack."""
    return lang.tr("There has been no fight.") if ending is None else f"{ending_sentence(lang, ending)}."
