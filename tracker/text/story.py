"""An exchange as one sentence, whose subject is whoever took the turn. It holds names, and never a figure."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.characters.kinds import weapon_kind
from tracker.encounter.actions.kinds import Category
from tracker.encounter.state.exchange import Purpose
from tracker.rules.opposition import Outcome
from tracker.text import terms
from tracker.text.grammar import apposed, of_skill, with_weapon, without_spare_commas
from tracker.text.language import Language, phrase
from tracker.text.scenes import aid_headline, fall_headline

_WOUNDS = {
    "light": phrase("a light wound"),
    "serious": phrase("a serious wound"),
    "critical": phrase("a critical wound"),
    "devastating": phrase("a devastating wound"),
}
_SHOTS = (phrase("{name} shoots at {target}{weapon}"), phrase("{name} takes a shot at {target}{weapon}"))
_ATTACKS = (
    phrase("{name} attacks {target}{weapon}"),
    phrase("{name} goes for {target}{weapon}"),
    phrase("{name} sets on {target}{weapon}"),
)
"""Taken in turn, round after round, so that a long duel does not repeat itself. `weapon` starts with its space."""
_SWAPPED: dict[Outcome, Outcome] = {"active": "reactive", "reactive": "active"}
_TESTS: dict[Outcome, str] = {
    "active": phrase("{name} passes {test}"),
    "both": phrase("{name} attempts {test} and succeeds, at a price"),
    "tie": phrase("{name} attempts {test}, but nothing comes of it"),
    "reactive": phrase("{name} fails {test}"),
}
_CONTESTS: dict[Outcome, str] = {
    "active": phrase("{action} and comes out on top"),
    "both": phrase("{action}, and both score a point"),
    "tie": phrase("{action}, but cannot gain the upper hand"),
    "reactive": phrase("{action}, but comes off worse"),
}


class Actor(NamedTuple):
    name: str
    weapon: str = ""
    wound: str = ""
    """The severity of the one that they take."""
    falls: bool = False


class Scene(NamedTuple):
    actors: Sequence[Actor]
    """The active, then whoever reacts, or is healed or helped."""
    round: int
    purpose: Purpose
    outcome: Outcome
    category: Category
    label: str
    skill: str
    area: bool
    turned: bool
    parried: bool
    transferring: bool


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def tell(lang: Language, scene: Scene) -> str:
    if scene.turned:
        scene = scene._replace(actors=scene.actors[::-1], outcome=_SWAPPED.get(scene.outcome, scene.outcome))
    names = [each.name for each in scene.actors]
    if any(", " in name for name in names):
        scene = scene._replace(actors=[each._replace(name=apposed(each.name)) for each in scene.actors])
    if scene.purpose in ("healing", "help"):
        text = _aid(lang, scene)
    elif scene.area:
        text = _area(lang, scene)
    elif scene.purpose == "attack" and len(scene.actors) > 1:
        text = _attack(lang, scene)
    else:
        text = _test(lang, scene)
    return without_spare_commas(sentence(text), names)


def _called(lang: Language, scene: Scene, action: str) -> str:
    """With the name that the GM gave it, if any."""
    return lang.tr("{action} (“{label}”)", action=action, label=scene.label) if scene.label else action


def takes_wound(lang: Language, actor: Actor) -> str:
    wound = lang.tr(_WOUNDS[actor.wound])
    if actor.falls:
        return lang.tr("{name} takes {wound} and goes down, out of the fight", name=actor.name, wound=wound)
    return lang.tr("{name} takes {wound}", name=actor.name, wound=wound)


def _then_wounds(lang: Language, text: str, actors: Sequence[Actor]) -> str:
    return ". ".join([text, *(takes_wound(lang, each) for each in actors if each.wound)])


def _attack(lang: Language, scene: Scene) -> str:
    attacker, target = scene.actors
    verbs = _SHOTS if weapon_kind(attacker.weapon) == "ranged" else _ATTACKS
    verb, weapon = verbs[(scene.round - 1) % len(verbs)], with_weapon(lang, "", attacker.weapon)
    action = _called(lang, scene, lang.tr(verb, name=attacker.name, target=target.name, weapon=weapon))
    if not (attacker.wound or target.wound):
        return _bloodless(lang, scene, action)
    if target.falls:
        action = lang.tr("{action} and lands the decisive blow", action=action)
    elif target.wound:
        action = lang.tr("{action} and deals {wound}", action=action, wound=lang.tr(_WOUNDS[target.wound]))
    if attacker.wound:
        action = lang.tr("{action}, but meets a counter-attack", action=action)
        action = with_weapon(lang, action, target.weapon, own=False)
        if attacker.falls:
            action = lang.tr("{action} and goes down, out of the fight", action=action)
        else:
            action = lang.tr("{action} and takes {wound}", action=action, wound=lang.tr(_WOUNDS[attacker.wound]))
    return ". ".join([action, fall_headline(lang, [target.name])]) if target.falls else action


def _bloodless(lang: Language, scene: Scene, action: str) -> str:
    if scene.outcome == "reactive":
        if scene.parried:
            return lang.tr("{action}, but cannot get through their defence", action=action)
        return lang.tr("{action}, but to no avail", action=action)
    if scene.category == "miss":
        return lang.tr("{action}, but no blow lands on either side", action=action)
    if scene.category == "scratch":
        return lang.tr("{action}, but the exchange leaves only scratches", action=action)
    if scene.outcome == "tie":
        return lang.tr(_CONTESTS["tie"], action=action)
    if scene.outcome == "both":
        return lang.tr("{action}, and both blows land without wounding", action=action)
    if scene.category == "shielded":
        return lang.tr("{action} and hits, but the shield holds", action=action)
    if scene.category == "held":
        return lang.tr("{action} and hits, but the armour holds", action=action)
    return lang.tr("{action} and gains the upper hand, without wounding", action=action)


def _area(lang: Language, scene: Scene) -> str:
    attacker, *targets = scene.actors
    action = with_weapon(lang, lang.tr("{name} makes an area attack", name=attacker.name), attacker.weapon)
    action = _called(lang, scene, action)
    if not any(each.wound for each in targets):
        action = lang.tr("{action}, but wounds nobody", action=action)
    hurt, told = [each for each in (*targets, attacker) if each.wound], [action]
    for severity, wound in _WOUNDS.items():
        if names := [each.name for each in hurt if each.wound == severity and not each.falls]:
            values = {"names": lang.listing(names), "wound": lang.tr(wound)}
            told.append(lang.trn("{names} takes {wound}", "{names} take {wound}", len(names), **values))
    if fallen := [each.name for each in hurt if each.falls]:
        told.append(fall_headline(lang, fallen))
    return ". ".join(told)


def _test_name(lang: Language, skill: str, label: str) -> str:
    if skill and label:
        return lang.tr("the “{label}” test {of_skill}", label=label, of_skill=of_skill(lang, skill))
    if label:
        return lang.tr("the “{label}” test", label=label)
    return lang.tr("a test {of_skill}", of_skill=of_skill(lang, skill)) if skill else lang.tr("a test")


def _test(lang: Language, scene: Scene) -> str:
    actor, *others = scene.actors
    skill = terms.skill_name(lang, scene.skill)
    test = _test_name(lang, skill, scene.label)
    if not others:
        text = lang.tr(_TESTS[scene.outcome], name=actor.name, test=test)
        if actor.falls:
            return lang.tr("{action} and goes down, out of the fight", action=text)
        return (
            lang.tr("{action} and takes {wound}", action=text, wound=lang.tr(_WOUNDS[actor.wound]))
            if actor.wound
            else text
        )
    both = {"name": actor.name, "other": others[0].name}
    if scene.transferring and scene.outcome == "active":
        text = _called(lang, scene, lang.tr("{name} manages the Transfert, and enters the body of {other}", **both))
    elif scene.transferring:
        text = _called(lang, scene, lang.tr("{name} tries to enter the body of {other}, in vain", **both))
    else:
        if skill:
            action = lang.tr("{name} takes on {other} in {test}", test=test, **both)
        else:
            action = _called(lang, scene, with_weapon(lang, lang.tr("{name} takes on {other}", **both), actor.weapon))
        missed = scene.category == "miss"
        text = lang.tr(phrase("{action}, but both fail") if missed else _CONTESTS[scene.outcome], action=action)
    return _then_wounds(lang, text, scene.actors[::-1])


def _aid(lang: Language, scene: Scene) -> str:
    succeeded = scene.outcome == "active"
    text = _called(lang, scene, aid_headline(lang, scene.purpose, [each.name for each in scene.actors], succeeded))
    if skill := terms.skill_name(lang, scene.skill):
        drawing = phrase("{action}, thanks to skill in {skill}"), phrase("{action}, despite skill in {skill}")
        text = lang.tr(drawing[not succeeded], action=text, skill=skill)
    return _then_wounds(lang, text, scene.actors)
