"""The book's characteristics and combat skills, by id."""

MENTAL = ("empathy", "decision", "intellect", "will", "mental")
PHYSICAL = ("perception", "reflex", "adaptation", "strength", "constitution")
CHARACTERISTICS = MENTAL + PHYSICAL
COMBAT_SKILLS = ("unarmed", "melee", "thrown", "ranged")
BOOK_SKILLS = (
    "Administration", "Art", "Communication", "Conduite/Pilotage", "Construction/Destruction", "Discrétion/Filature",
)  # fmt: skip
"""The others that we know. The book's list is longer, and open."""

TOTAL = "score"
"""Stands in for a characteristic on a sheet that only gives one total score."""
