"""The present moment of an encounter, as players may know it."""

from collections.abc import Mapping
from itertools import takewhile
from operator import attrgetter

from msgspec.structs import replace

from tracker.encounter.actions.exchanges import Exchanged
from tracker.encounter.log.public import PublicCombatant, PublicProjection, PublicView
from tracker.encounter.log.timeline import Timeline
from tracker.encounter.state import turns
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.setup import Setup
from tracker.rules.house import HouseRules


def without_hidden(fight: Fight) -> Fight:
    """A Mega who is secretly in a host seems to be there, and is never due."""
    seen = {who: each.as_seen() for who, each in fight.combatants.items() if not each.hidden}
    away = {who for who in seen if fight.combatants[who].host is not None}
    return replace(fight, combatants=seen, acted=fight.acted | away if away else fight.acted)


def _shown_setup(fight: Fight, seen: Fight, rules: HouseRules, setup: Setup) -> Setup:
    """While the GM has a secret in hand, or nothing, it is the exchange that would be next without it."""
    named = [who for who in (setup.active, *setup.targets[:1], setup.intent.beneficiary) if who is not None]
    secret = setup.intent.transfer is not None and setup.intent.transfer.secret
    possessed = any(
        each.guest and each.guest.unseen
        for who in (setup.active or 0, *setup.targets)
        if (each := fight.combatants.get(who))
    )
    if secret or possessed or setup.active is None or not all(who in seen.combatants for who in named):
        setup = turns.next_turn(seen, rules) or Setup()
    won = setup.reactive is None and turns.last_side_standing(seen) is not None
    return Setup() if fight.outcome or won else setup


def _seen_to_act(timeline: Timeline) -> set[int]:
    """A turn lost to a blow from hiding, or to a secret Transfert, must not show before it is skipped."""
    seen: set[int] = set()
    for entry in takewhile(lambda each: each.kind != "round", reversed(timeline.entries)):
        transfer = entry.event.exchange.intent.transfer if isinstance(entry.event, Exchanged) else None
        secret = (transfer is not None and transfer.secret) or any(each.hidden or each.secret for each in entry.after)
        if entry.kind in ("exchange", "pass", "transfer") and not secret:
            seen.update(each.id for each in entry.after)
    return seen & timeline.fight.acted


def public_view(
    timeline: Timeline, rules: HouseRules, setup: Setup | None = None, side_colours: Mapping[str, str] | None = None
) -> PublicView:
    """`setup` is the exchange that the GM has in hand."""
    projection, seen = PublicProjection(timeline.fight, rules, side_colours), without_hidden(timeline.fight)
    setup = _shown_setup(timeline.fight, seen, rules, setup or Setup())

    def shown(*ids: int | None) -> tuple[PublicCombatant, ...]:
        return projection.roster(seen.combatants[who] for who in ids if who is not None and who in seen.combatants)

    first, second, *_ = (*shown(setup.active, *setup.targets[:1]), None, None)
    results = (entry for entry in reversed(timeline.entries) if entry.kind in ("exchange", "wound"))
    tests = (
        projection.test(test, timeline.fight.sides_of(test))
        for test in sorted(timeline.fight.shown_tests(), key=attrgetter("key"))
    )
    over = seen.outcome or turns.last_side_standing(seen) is not None
    acted = _seen_to_act(timeline)
    following = None if over else turns.following(replace(seen, acted=acted), rules, setup)
    return PublicView(
        seen.round,
        projection.roster(turns.order_of_play(seen, rules)),
        first,
        second,
        next((each for each in map(projection.entry, results) if each and each.kind != "healing"), None),
        tuple(filter(None, tests)),
        seen.outcome,
        "" if (heading := timeline.heading(seen.round)) is None else projection.note(heading),
        next(iter(shown(following.id if following else None)), None),
        setup.purpose,
        shown(*setup.targets[1:], setup.intent.beneficiary),
        projection.ids(acted),
    )
