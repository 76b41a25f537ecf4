"""One exchange: who opposes whom, with what, and how the dice settle it."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Sheet
from tracker.characters.stance import Stance, first_stance
from tracker.encounter.state.combatant import Combatant, Condition
from tracker.rules.dice import Roll, check_roll
from tracker.rules.house import ExchangeRules, HouseRules
from tracker.rules.opposition import Outcome, Resolution, resolve, threshold


class Difficulty(Record, frozen=True):
    value: int
    name: str = ""
    """One of `house.DIFFICULTIES`, or empty for a bare number."""
    hazard: bool = False
    bonus: int = 0
    """What a hazard adds to the damage, as a weapon would."""


class Participant(Record, frozen=True):
    """One side of an exchange, with every figure as it was then, so that no later edit rewrites it."""

    id: int | None
    """The combatant, or None for a difficulty, whose value is then `base`."""
    stance: Stance
    base: int = 0
    skill: int = 0
    specialisation: int = 0
    conditions: tuple[Condition, ...] = ()
    penalty: int = 0
    weapon: int = 0
    armour: int = 0
    difficulty: str = ""
    roll: Roll | None = None
    margin: int = 0
    """What this side won by, 0 if it did not."""
    damage: int | None = None
    """What the rules make this side deal; None where it strikes no blow."""
    overrule: int | None = None
    """What the GM put in the place of `damage`."""

    @property
    def score(self) -> int:
        situation = self.stance.modifier + self.penalty + sum(each.modifier for each in self.conditions)
        return self.base + self.skill + self.specialisation + situation

    @property
    def dealt(self) -> int:
        return (self.damage or 0) if self.overrule is None else self.overrule


class Exchange(Record, frozen=True):
    active: Participant
    reactive: Participant
    outcome: Outcome
    wounding: bool = True
    rules: ExchangeRules = ExchangeRules()

    @property
    def balance(self) -> int:
        return self.active.score - self.reactive.score

    @property
    def simultaneous(self) -> bool:
        return self.reactive.roll is not None

    @property
    def participants(self) -> tuple[Participant, Participant]:
        return self.active, self.reactive

    @property
    def thresholds(self) -> tuple[int, int]:
        balance = self.balance
        return threshold(balance), threshold(-balance)

    @property
    def neither_hits(self) -> bool:
        """A double miss: it shares the outcome `tie`, but is not the book's tie."""
        if self.outcome != "tie" or not self.simultaneous:
            return False
        return all(
            participant.roll is not None and participant.roll.total < needed
            for participant, needed in zip(self.participants, self.thresholds, strict=True)
        )


def participant_of(combatant: Combatant, stance: Stance, rules: HouseRules) -> Participant:
    sheet = combatant.sheet
    specialisation = sheet.specialisation(stance.skill, stance.specialisation) if stance.specialisation else None
    weapon = sheet.weapon(stance.weapon) if stance.weapon else None
    if (stance.specialisation and not specialisation) or (stance.weapon and not weapon):
        stance = replace(
            stance,
            specialisation=stance.specialisation if specialisation else "",
            weapon=stance.weapon if weapon else "",
        )
    return Participant(
        combatant.id,
        stance,
        base=sheet.characteristic(stance.characteristic),
        skill=sheet.skills.get(stance.skill, 0),
        specialisation=specialisation.bonus if specialisation else 0,
        conditions=tuple(Condition(each.name, each.modifier) for each in combatant.conditions if each.modifier),
        penalty=rules.penalty(combatant.health, combatant.max_health),
        weapon=weapon.bonus if weapon else 0,
        armour=sheet.armour,
    )


def first_score(sheet: Sheet) -> int:
    """With the first weapon, fresh."""
    return participant_of(Combatant(0, sheet, 1, 1), first_stance(sheet), HouseRules()).score


def participant_against(difficulty: Difficulty) -> Participant:
    return Participant(
        None,
        Stance(defending=not difficulty.hazard),
        base=limits.check_stat("difficulty", difficulty.value),
        weapon=limits.check_stat("weapon_bonus", difficulty.bonus),
        difficulty=difficulty.name,
    )


def difficulty_of(participant: Participant) -> Difficulty:
    return Difficulty(participant.base, participant.difficulty, not participant.stance.defending, participant.weapon)


def can_wound(participant: Participant, rules: ExchangeRules) -> bool:
    return not participant.stance.defending if participant.id is None else rules.can_wound(participant.stance.defending)


def resolution_of(active: Participant, reactive: Participant) -> Resolution:
    """What the book makes of these scores and rolls."""
    if active.roll is None:
        raise Refusal("empty", field="dice")
    for each in (active, reactive):
        limits.check_stat("modifier", each.stance.modifier)
    reply = None if reactive.roll is None else check_roll(reactive.roll).total
    return resolve(active.score - reactive.score, check_roll(active.roll).total, reply)


def settle(active: Participant, reactive: Participant, wounding: bool, rules: ExchangeRules) -> Exchange:
    """Work out margins and damage from the participants' scores and rolls. Only a winner keeps an overrule."""
    result = resolution_of(active, reactive)

    def strike(participant: Participant, margin: int, target: Participant) -> Participant:
        won = margin > 0 and target.id is not None
        wounds = won and wounding and can_wound(participant, rules)
        damage = rules.damage(margin, participant.weapon, target.armour) if wounds else None
        overrule = participant.overrule if won and participant.overrule != (damage or 0) else None
        return replace(participant, margin=margin, damage=damage, overrule=overrule)

    return Exchange(
        strike(active, result.active_margin, reactive),
        strike(reactive, result.reactive_margin, active),
        result.outcome,
        wounding,
        rules,
    )
