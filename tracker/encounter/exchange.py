"""One exchange: who opposes whom, with what, and how the dice settle it."""

from msgspec.structs import replace

from tracker.encounter.combatant import Combatant, Condition
from tracker.encounter.sheet import Sheet
from tracker.encounter.stance import Stance, first_stance
from tracker.rules import limits
from tracker.rules.dice import Roll, check_roll
from tracker.rules.house import HouseRules
from tracker.rules.opposition import Outcome, resolve, threshold
from tracker.rules.record import Record


class Difficulty(Record, frozen=True):
    value: int
    name: str = ""
    """One of `house.DIFFICULTIES`, or empty for a bare number."""
    hazard: bool = False
    bonus: int = 0
    """What a hazard adds to the damage, as a weapon would."""


class Party(Record, frozen=True):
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
    active: Party
    reactive: Party
    outcome: Outcome
    wounding: bool = True
    rules: HouseRules = HouseRules()

    @property
    def balance(self) -> int:
        return self.active.score - self.reactive.score

    @property
    def simultaneous(self) -> bool:
        return self.reactive.roll is not None

    @property
    def parties(self) -> tuple[Party, Party]:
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
            party.roll is not None and party.roll.total < needed
            for party, needed in zip(self.parties, self.thresholds, strict=True)
        )


def party_of(combatant: Combatant, stance: Stance, rules: HouseRules) -> Party:
    sheet = combatant.sheet
    specialisation = sheet.specialisation(stance.skill, stance.specialisation) if stance.specialisation else None
    weapon = sheet.weapon(stance.weapon) if stance.weapon else None
    if (stance.specialisation and not specialisation) or (stance.weapon and not weapon):
        stance = replace(
            stance,
            specialisation=stance.specialisation if specialisation else "",
            weapon=stance.weapon if weapon else "",
        )
    return Party(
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
    return party_of(Combatant(0, sheet, 1, 1), first_stance(sheet), HouseRules()).score


def party_against(difficulty: Difficulty) -> Party:
    return Party(
        None,
        Stance(defending=not difficulty.hazard),
        base=limits.check_stat("difficulty", difficulty.value),
        weapon=limits.check_stat("weapon_bonus", difficulty.bonus),
        difficulty=difficulty.name,
    )


def difficulty_of(party: Party) -> Difficulty:
    return Difficulty(party.base, party.difficulty, not party.stance.defending, party.weapon)


def can_wound(party: Party, rules: HouseRules) -> bool:
    return not party.stance.defending if party.id is None else rules.can_wound(party.stance.defending)


def settle(active: Party, reactive: Party, wounding: bool, rules: HouseRules) -> Exchange:
    """Work out margins and damage from the parties' scores and rolls. Only a winner keeps an overrule."""
    assert active.roll is not None
    for party in (active, reactive):
        limits.check_stat("modifier", party.stance.modifier)
        if party.roll is not None:
            check_roll(party.roll)
    reply = None if reactive.roll is None else reactive.roll.total
    result = resolve(active.score - reactive.score, active.roll.total, reply)

    def strike(party: Party, margin: int, target: Party) -> Party:
        won = margin > 0 and target.id is not None
        wounds = won and wounding and can_wound(party, rules)
        damage = rules.damage(margin, party.weapon, target.armour) if wounds else None
        overrule = party.overrule if won and party.overrule != (damage or 0) else None
        return replace(party, margin=margin, damage=damage, overrule=overrule)

    return Exchange(
        strike(active, result.active_margin, reactive),
        strike(reactive, result.reactive_margin, active),
        result.outcome,
        wounding,
        rules,
    )
