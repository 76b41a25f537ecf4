"""The book's characteristics, skills, powers and health indicators, by id."""

from typing import Literal

MENTAL = ("empathy", "decision", "intellect", "will", "mental")
PHYSICAL = ("perception", "reflex", "adaptation", "strength", "constitution")
CHARACTERISTICS = MENTAL + PHYSICAL
COMBAT_SKILLS = ("unarmed", "melee", "thrown", "ranged")
BOOK_SKILLS = (
    "Administration", "Art", "Communication", "Conduite/Pilotage", "Construction/Destruction", "Discrétion/Filature",
)  # fmt: skip
"""The others that we know. The book's list is longer, and open."""

TRANSIT, TRANSFERT = POWERS = ("Transit", "Transfert")
"""A Mega's. They add to a characteristic as skills do, and are kept among them."""
POWER = 3
"""What each is for a new Mega."""

GENERAL = "general"
BOOK_GAUGES = ("will", "mental", "strength", GENERAL)
"""The indicators beside health: the points of three characteristics, and the État général."""

Indicators = Literal["health", "simple", "intermediate", "full"]
INDICATORS: dict[Indicators, tuple[str, ...]] = {
    "health": (),
    "simple": (GENERAL,),
    "intermediate": ("will", "mental", GENERAL),
    "full": BOOK_GAUGES,
}
"""What is tracked beside health: nothing, or one of the three versions of section 6.1."""

TOTAL = "score"
"""Stands in for a characteristic on a sheet that only gives one total score."""
