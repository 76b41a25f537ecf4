"""A past exchange settled again, under the rules and with the figures of its own time."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.characters.stance import Stance
from tracker.encounter.state.exchange import Difficulty, Exchange, Participant, settle
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.intent import Aid, AreaAttack, Manoeuvre, Purpose, against_one, intent_for
from tracker.encounter.state.setup import Setup, with_inflicted
from tracker.rules.conditions import ConditionKind
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules


class Revision(Record, frozen=True):
    """What the GM can change on one side. What is None stays as it was."""

    roll: Roll | None
    modifier: int = 0
    overrule: int | None = None
    """What this side deals, or gives. In an area attack, a target's is what that target takes."""
    stance: Stance | None = None
    who: int | Difficulty | None = None
    """Another reactive."""

    @classmethod
    def against(cls, exchange: Exchange) -> Self:
        """Of its reactive, changing nothing."""
        reactive = exchange.reactive
        overrule = exchange.active.overrule if isinstance(exchange.intent, AreaAttack) else reactive.overrule
        return cls(reactive.roll, reactive.stance.modifier, overrule, who=reactive.id)


class Aim(Record, frozen=True):
    """What the exchange should have been for."""

    purpose: Purpose
    label: str = ""
    beneficiary: int | None = None
    wounding: bool = True


def revised(
    was: Sequence[Exchange],
    active: Revision,
    reactives: Sequence[Revision],
    aim: Aim | None,
    then: Fight,
    rules: HouseRules,
    conditions: Sequence[ConditionKind],
) -> list[Exchange]:
    """Recorded figures stay, unless what they came from is changed: they are then read from the fight of the time."""
    for revision in (active, *reactives):
        limits.check_range("damage", revision.overrule or 0, 0, limits.HEALTH)
    first, old = was[0], Setup.of(was)
    setup = _changed(old, first, active, reactives, aim)
    drafts = list(was)
    if setup != old:
        setup.check_sense(then)
        recorded = {each.id: each for exchange in was for each in exchange.participants if each.id is not None}
        same_use = (setup.purpose, setup.starter) == (old.purpose, old.starter)

        def kept(new: Participant) -> Participant:
            had = recorded.get(new.id or 0)
            unchanged = had is not None and same_use and had.stance == new.stance
            return replace(had, out_of_reach=new.out_of_reach) if had and unchanged else new

        drafts = [
            replace(each, active=kept(each.active), reactive=kept(each.reactive), rules=first.rules)
            for draft in setup.exchanges(then, rules, None, None)
            for each in [with_inflicted(draft, then, conditions)]
        ]
    results = []
    for draft, reactive in zip(map(then.rescored, drafts), reactives, strict=True):
        aid, area = isinstance(draft.intent, Aid), isinstance(draft.intent, AreaAttack)
        dealt, taken = (reactive.overrule, None) if area else (None if aid else active.overrule, reactive.overrule)
        sides = {"active": _side(draft.active, active, dealt), "reactive": _side(draft.reactive, reactive, taken)}
        if aid or draft.intent.party is not None:
            sides["reactive"] = replace(sides["reactive"], roll=None)
        results.append(settle(replace(draft, **sides, benefit_overrule=active.overrule if aid else None)))
    return results


def _side(participant: Participant, revision: Revision, overrule: int | None) -> Participant:
    stance = replace(participant.stance, modifier=revision.modifier)
    return replace(participant, roll=revision.roll, stance=stance, overrule=overrule)


def _changed(old: Setup, first: Exchange, active: Revision, reactives: Sequence[Revision], aim: Aim | None) -> Setup:
    reactive = old.reactive if reactives[0].who is None else reactives[0].who
    others = tuple(each.who for each in reactives[1:] if isinstance(each.who, int))
    setup, intent = replace(old, reactive=reactive, others=others), old.intent
    if aim is not None and old.party and aim.purpose != "test":
        raise Refusal("party_is_test")
    if aim is not None:
        if aim.purpose != first.intent.purpose or isinstance(intent, Aid):
            intent = intent_for(aim.purpose, aim.beneficiary)
        intent = replace(intent, label=aim.label)
        setup = replace(setup, wounding=(aim.wounding or aim.purpose != "test") and not isinstance(intent, Manoeuvre))
        if aim.purpose == "attack" and isinstance(reactive, Difficulty):
            raise Refusal("attack_needs_target")
    if isinstance(reactive, Difficulty):
        intent = against_one(intent, obstacle=True)
    if len(reactives) > 1 and (isinstance(reactive, Difficulty) or len(others) < len(reactives) - 1):
        raise Refusal("area_is_attack")
    chosen = zip((old.active, reactive, *others), (active, *reactives), strict=True)
    stances = dict(old.stances)
    for who, revision in chosen:
        if isinstance(who, int) and revision.stance is not None:
            stances[who] = replace(revision.stance, modifier=stances[who].modifier if who in stances else 0)
    return replace(setup, intent=intent, stances=stances)
