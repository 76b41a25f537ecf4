"""What the end of a round will bring, in a few short lines for the GM."""

from collections.abc import Sequence

from tracker.encounter.actions.conditions import ConditionActed, Effect
from tracker.encounter.log.entry import Entry
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight
from tracker.text.conditions import condition_name
from tracker.text.gauges import points_text
from tracker.text.language import Language, isolated, joined, signed


def round_end_lines(lang: Language, fight: Fight, entries: Sequence[Entry]) -> list[str]:
    """A line for each condition that acts, and then one for those that end."""
    lines: list[str] = []
    ending: dict[str, list[str]] = {}
    for entry in entries:
        if isinstance(event := entry.event, ConditionActed):
            effects = (_effect(lang, *each) for each in zip(event.effects, entry.named, strict=True))
            lines.append(lang.labelled(condition_name(lang, event.name), ", ".join(effects)))
    for who, condition in fight.lapsing():
        if fight.combatants[who].health:
            ending.setdefault(condition_name(lang, condition.name), []).append(fight.combatants[who].name)
    ends = ", ".join(f"{isolated(condition)} ({joined(names)})" for condition, names in ending.items())
    return [*lines, lang.labelled(lang.tr("Ends"), ends)] if ends else lines


def _effect(lang: Language, effect: Effect, after: Combatant) -> str:
    change = points_text(lang, effect.gauge, effect.change) if effect.gauge else signed(effect.change)
    text = f"{isolated(after.name)} {change}"
    return text if after.health else f"{text} ({lang.tr('out of the fight')})"
