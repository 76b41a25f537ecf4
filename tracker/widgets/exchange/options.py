"""What can be chosen on a side's card."""

import re
from functools import partial

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.spelling import fold
from tracker.characters.skills import spellings
from tracker.characters.stance import Stance, wielding, with_skill
from tracker.encounter.actions.gauges import Reload
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import Difficulty, Participant
from tracker.encounter.state.sides import Sides
from tracker.models.matchup import REACTIVE
from tracker.rules.dice import UNSHIFTED_AZERTY
from tracker.rules.house import DIFFICULTIES
from tracker.rules.traits import BOOK_SKILLS, CHARACTERISTICS, COMBAT_SKILLS, TOTAL
from tracker.text import terms
from tracker.text.exchanges import sourced
from tracker.text.gauges import ammunition_text
from tracker.text.language import Language, dotted, isolated, signed
from tracker.text.obstacles import read_obstacle
from tracker.widgets.parts.chooser import Option, narrowed
from tracker.widgets.parts.context import Context

PARTS = ("characteristic", "skill", "specialisation", "weapon")


def participants(context: Context, side: int, query: str) -> list[Option]:
    """Those standing come first; for the reactive, foes before allies, then obstacles and difficulties."""
    lang, matchup, rules = context.lang, context.matchup, context.session.rules
    current, active = (matchup.active, matchup.reactive)[side], matchup.combatant(0)
    sides = Sides(context.session.fight)

    def rank(each: Combatant) -> tuple[bool, bool]:
        return not each.standing, side == REACTIVE and active is not None and not sides.are_foes(active, each)

    options = [
        Option(
            each.name, partial(matchup.pick, side, each.id), f"{each.health} / {each.max_health}", each.id == current
        )
        for each in sorted(context.session.order, key=rank)
        if each.host is None
    ]
    if side != REACTIVE:
        return narrowed(options, query)

    def against(value: int, name: str, label: str | None = None) -> None:
        limits.check_stat("difficulty", value)
        limits.check_text("label", label or "", limits.NAME_LENGTH)
        kept = current if isinstance(current, Difficulty) and label in (None, matchup.setup.intent.label) else None
        was = kept or Difficulty(0, hazard=rules.difficulties_wound and matchup.setup.intent.beneficiary is None)
        matchup.pick(REACTIVE, replace(was, value=value, name=name), label)

    def detail(value: int) -> str:
        return terms.difficulty_name(lang, "", value)

    options += [
        Option(label, partial(matchup.pick, REACTIVE, met, label), detail(met.value))
        for label, met in reversed(context.session.fight.obstacles.items())
    ]
    options += [
        Option(lang.tr(terms.DIFFICULTIES[name]).capitalize(), partial(against, value, name), detail(value))
        for name, value in zip(DIFFICULTIES, rules.difficulties, strict=True)
    ]
    found, digits = narrowed(options, query), query.strip()
    digits = digits if found or digits[1:].isdigit() else digits.translate(UNSHIFTED_AZERTY)
    if re.fullmatch(r"-?[0-9]{1,6}", digits):
        return [Option(detail(int(digits)), partial(against, int(digits), "")), *found]
    if obstacle := read_obstacle(query, rules):
        label, value, name = obstacle
        found.append(Option(label, partial(against, value, name, label), detail(value)))
    elif not found and digits:
        found.append(Option(query, partial(_ask_for_difficulty, query), lang.tr("an obstacle?")))
    return found


def _ask_for_difficulty(name: str) -> None:
    raise Refusal("needs_difficulty", name=name.strip()[:40])


def tests(context: Context, active: Combatant, query: str) -> list[Option]:
    """What is on the sheet, then any other skill, which counts 0."""
    lang, sheet, test = context.lang, active.acting, context.matchup.test
    skills = spellings([*sorted(sheet.skills, key=COMBAT_SKILLS.__contains__), *context.session.fight.skill_uses])
    options = [
        Option(terms.skill_name(lang, each), partial(test, each), str(sheet.skill(each) or 0)) for each in skills
    ]
    options += [
        Option(
            f"{isolated(each.name)} ({isolated(terms.skill_name(lang, each.skill))})",
            partial(test, each.skill, specialisation=each.name),
            signed(each.bonus),
        )
        for each in sheet.specialisations
    ]
    codes = (*([] if sheet.score is None else [TOTAL]), *CHARACTERISTICS)
    options += [
        Option(terms.trait_name(lang, code), partial(test, "", code), str(sheet.characteristic(code))) for code in codes
    ]
    others = (skill for each in context.session.order for skill in each.sheet.skills)
    lacking = spellings([*skills, *COMBAT_SKILLS, *BOOK_SKILLS, *others])[len(skills) :]
    found = narrowed(options, query)
    found += narrowed([Option(terms.skill_name(lang, each), partial(test, each), "0") for each in lacking], query)
    typed = " ".join(query.split())
    if typed and len(typed) <= limits.NAME_LENGTH and all(fold(each.label) != fold(typed) for each in found):
        found.append(Option(typed, partial(test, typed), lang.tr("not on the sheet: 0")))
    return found


def for_part(context: Context, combatant: Combatant, part: str) -> list[Option]:
    lang, sheet, now = context.lang, combatant.acting, context.matchup.stance(combatant.id)

    def option(label: str, stance: Stance, detail: object = "") -> Option:
        current = (getattr(stance, part), stance.defending) == (getattr(now, part), now.defending)
        return Option(label, partial(context.matchup.set_stance, combatant.id, stance), str(detail), current)

    if part == "characteristic":
        codes = (*([] if sheet.score is None else [TOTAL]), *CHARACTERISTICS)
        return [
            option(terms.trait_name(lang, code), replace(now, characteristic=code), sheet.characteristic(code))
            for code in codes
        ]
    if part == "skill":
        skills = spellings([*sheet.skills, *(each.skill for each in sheet.specialisations), *COMBAT_SKILLS])
        known = [
            option(terms.skill_name(lang, each), with_skill(now, sheet, each), sheet.skill(each) or 0)
            for each in skills
        ]
        return [*known, option(lang.tr("No skill"), with_skill(now, sheet, ""))]
    if part == "specialisation":
        special = [
            option(
                f"{isolated(each.name)} ({isolated(terms.skill_name(lang, each.skill))})",
                replace(now, skill=each.skill, specialisation=each.name),
                signed(each.bonus),
            )
            for each in sheet.specialisations
        ]
        return [*special, option(lang.tr("No specialisation"), replace(now, specialisation=""))]
    weapons = [
        option(
            each.name,
            replace(wielding(sheet, each, context.session.rules), modifier=now.modifier),
            dotted(ammunition_text(combatant, each.name), signed(each.bonus)),
        )
        for each in sheet.weapons
    ]
    bare = option(lang.tr("No weapon"), replace(wielding(sheet, None, context.session.rules), modifier=now.modifier))
    defending = option(lang.tr("Defend only"), replace(now, weapon="", defending=True))
    return [*_reach(context, combatant), *weapons, bare, defending, *_reloading(context, combatant)]


def _reach(context: Context, combatant: Combatant) -> list[Option]:
    """For one who is shot at: the GM's last word on whether they can strike back."""
    lang, matchup, session = context.lang, context.matchup, context.session
    if not replace(matchup.setup, within_reach=False).is_out_of_reach(combatant.id, session.fight, session.rules):
        return []
    within = matchup.setup.within_reach
    label = lang.tr("Out of reach: only defends") if within else lang.tr("Within reach: strikes back")
    return [Option(label, partial(matchup.set_within_reach, not within))]


def _reloading(context: Context, combatant: Combatant) -> list[Option]:
    if not any(combatant.spent.get(each.spends) for each in combatant.acting.weapons):
        return []
    lang, reload = context.lang, partial(context.session.do, Reload((combatant.id,)))
    return [Option(lang.tr("Reload the weapon"), reload, lang.tr("takes a turn"))]


def shown(lang: Language, combatant: Combatant, participant: Participant, part: str) -> tuple[str, str, str]:
    """The label, figure and tone of one row of the card."""
    stance = participant.stance
    if part == "characteristic":
        name, figure, nothing = (
            terms.trait_name(lang, stance.characteristic),
            str(participant.base),
            lang.tr("No characteristic"),
        )
    elif part == "skill":
        name, figure, nothing = terms.skill_name(lang, stance.skill), str(participant.skill), lang.tr("No skill")
    elif part == "specialisation":
        name = stance.specialisation and lang.tr("Spec. {name}", name=stance.specialisation)
        figure, nothing = signed(participant.specialisation), lang.tr("No specialisation")
    elif stance.defending:
        return lang.tr("Defend only"), "", "warning"
    elif participant.out_of_reach:
        return lang.tr("Out of reach: only defends"), "", "warning"
    else:
        name, figure, nothing = (
            stance.weapon,
            dotted(ammunition_text(combatant, stance.weapon), lang.tr("dmg {bonus}", bonus=signed(participant.weapon))),
            lang.tr("No weapon"),
        )
    if part in PARTS[:2]:
        name = sourced(lang, participant, name, participant.lent and part == "characteristic")
    return (name, figure, "text") if name else (nothing, "", "muted")
