"""What people write around their characters, in French and English: section titles, footnotes and prose."""

import re

from tracker.base.spelling import fold

_SECTION = re.compile(
    r"(?:(?:les|the|nos|our|autres|other|principaux|main|liste des|list of) )?"
    r"(?:(?:joueurs|joueuses|players|pjs|pcs|pnjs|npcs|personnages|characters|heroes|megas|ennemis|enemies|foes"
    r"|adversaires|opponents|antagonistes|allies|amis|monstres|monsters|creatures|figurants|extras|neutres|neutrals"
    r"|mechants|villains|bestiaire|bestiary|animaux|animals|renforts|reinforcements)(?: .*)?"
    r"|(?:pj|pc|pnj|npc)(?: [a-z]+s)?|heros|party|equipe|groupe|autres|others|divers|roster|notes?|introduction"
    r"|(?:non-)?player characters"
    r"|(?:chapitre|chapter|acte?|scene|partie|part|section|rencontre|encounter|episode|page|table|tableau)"
    r" (?:[0-9]+|[ivx]+)\b.*)"
)
_FOOTNOTE = re.compile(
    r"#(?![0-9])|[*†‡¹²³=_~]|--|—|//|\([0-9*]\)|\[[0-9*]\]|©|https?://|.*:$|.*\b[0-9]{1,4}[/.-][0-9]{2}[/.-][0-9]{2,4}\b"
    r"|(?:notes?|n\.?b\.?|p\.?s\.?|sources?|remarques?|attention|rappel|legende|legend|key|auteur|author) ?:"
    r"|(?:exported|generated|printed|updated|created|last updated?|exporte|genere|imprime|mise? a jour"
    r"|voir|see|cf)\b[ .:]"
)
_SUBJECT = re.compile(
    r"(?:ils?|elles?|on|they|he|she|it|these|those|this|ces|cette|tous|toutes|all|chaque|each|si|if|quand|when) \S+ "
)
_GRAMMAR = frozenset(
    (
        "is",
        "are",
        "have",
        "has",
        "their",
        "if",
        "when",
        "for",
        "can",
        "will",
        "at",
        "est",
        "sont",
        "ont",
        "leur",
        "leurs",
        "si",
        "quand",
        "pour",
        "peuvent",
        "ne",
        "pas",
    )
)
"""Words that a sentence has, and a name hardly ever."""
_GROUP = re.compile(
    r"(?:caracteristiques?|characteristics?|caracs?|attributs?|attributes?|abilities|ability scores|stats?|profil"
    r"|profile|statistiques|statistics|combat|attaques?|attacks?|defenses?|defences?|equipements?|equipment|gear"
    r"|physiques?|physical|mentales?|traits|actions|tactiques?|tactics|butin|loot|special|pouvoirs|powers)(?: .*)?"
)


def is_sentence(text: str) -> bool:
    words = text[:400].split()
    if len(words) > 2 and text.endswith((".", "!", "?", "…")) and words[-1].islower():
        return True
    lower = [word.islower() for word in words]
    if sum(lower) > 5 or (sum(lower) > 2 and not _GRAMMAR.isdisjoint(words)):
        return True
    return any(lower[1:3]) and _SUBJECT.match(fold(text[:80])) is not None


def is_section(text: str) -> bool:
    return _SECTION.fullmatch(fold(text[:200]).strip("[]()<>-:. ")) is not None


def is_aside(text: str) -> bool:
    """Whether this, alone on its row, is surely nobody's name."""
    return is_section(text) or is_sentence(text) or _FOOTNOTE.match(fold(text[:200])) is not None


def is_part_of_sheet(label: str) -> bool:
    """`Attributes` or `Équipement`, which gathers some of a character's fields and starts nobody new."""
    return _GROUP.fullmatch(fold(label[:80])) is not None


_CONDITIONAL = re.compile(
    r"(?:si|s['’]ils?|quand|lorsqu\w*|tant que?|une fois|if|when|while|once|unless)\b", re.IGNORECASE
)


def is_conditional(text: str) -> bool:
    """`When enraged`: a figure that follows is not the character's usual one."""
    return _CONDITIONAL.match(text) is not None
