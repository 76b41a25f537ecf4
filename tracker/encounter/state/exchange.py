"""One exchange: who opposes whom, with what, and how the dice settle it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Sheet
from tracker.characters.stance import Stance, first_stance
from tracker.characters.transfert import lent_by
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.intent import ATTACK, AreaAttack, Intent, Purpose
from tracker.rules.conditions import ConditionKind
from tracker.rules.dice import Roll, check_roll
from tracker.rules.house import ExchangeRules, HouseRules
from tracker.rules.opposition import Outcome, Resolution, resolve, threshold
from tracker.rules.traits import GENERAL, TOTAL


class Difficulty(Record, frozen=True):
    value: int
    name: str = ""
    """One of `house.DIFFICULTIES`, or empty for a bare number."""
    hazard: bool = False
    bonus: int = 0
    """What a hazard adds to the damage, as a weapon would."""


class Term(Record, frozen=True):
    """What a condition adds to a score."""

    name: str
    modifier: int


class Participant(Record, frozen=True):
    """One side of an exchange, with every figure as it was then, so that no later edit rewrites it."""

    id: int | None
    """The combatant, or None for a difficulty, whose value is then `base`."""
    stance: Stance
    base: int = 0
    skill: int = 0
    specialisation: int = 0
    conditions: tuple[Term, ...] = ()
    penalty: int = 0
    weapon: int = 0
    armour: int = 0
    difficulty: str = ""
    roll: Roll | None = None
    threshold: int = 0
    """What their roll had to beat, or would have had to."""
    margin: int = 0
    """What this side won by, 0 if it did not."""
    damage: int | None = None
    """What the rules make this side deal; None where it strikes no blow."""
    overrule: int | None = None
    """What the GM put in the place of `damage`."""
    crowding: int = 0
    """For being outnumbered."""
    spent: tuple[str, ...] = ()
    """The conditions that count for this exchange only."""
    general: int = 0
    """The État général."""
    guest: int | None = None
    """The Mega who acts in this body."""
    lent: bool = False
    """Whether `base` is then the body's."""
    diverted: int = 0
    """What a gauge takes of this side's blow. A shield's share is worked out again at each replay."""
    drained: int = 0
    """In a test that costs a gauge: the points that the loser really had to lose. Worked out likewise."""
    spends: str = ""
    """The gauge that their weapon spends."""
    inflicts: ConditionKind | None = None
    unready: bool = False
    """The GM let them use a weapon that was empty, or that they had lost."""
    out_of_reach: bool = False
    """They are shot at from afar, so only defend, and keep their turn."""

    @property
    def defending(self) -> bool:
        return self.stance.defending or self.out_of_reach

    @property
    def score(self) -> int:
        score = self.base + self.skill + self.specialisation + self.stance.modifier + self.penalty + self.crowding
        return score + self.general + (sum(each.modifier for each in self.conditions) if self.conditions else 0)

    @property
    def lasting_score(self) -> int:
        """Without what counts for this exchange only."""
        return self.score - self.crowding - sum(each.modifier for each in self.conditions if each.name in self.spent)

    @property
    def blow(self) -> int:
        return (self.damage or 0) if self.overrule is None else self.overrule

    @property
    def dealt(self) -> int:
        """What reaches health."""
        return self.blow - self.diverted


class Exchange(Record, frozen=True):
    active: Participant
    reactive: Participant
    outcome: Outcome
    wounding: bool = True
    rules: ExchangeRules = ExchangeRules()
    intent: Intent = ATTACK
    engages: bool = True
    """The two become each other's opponent, and keep their options for their next exchange."""
    keeps_stances: bool = True
    benefit: int = 0
    """The health or the bonus that the rules give the beneficiary."""
    benefit_overrule: int | None = None
    spends_turns: bool = True
    """Not in a scene, nor in a party test."""

    @property
    def granted(self) -> int:
        return self.benefit if self.benefit_overrule is None else self.benefit_overrule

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
    def starter(self) -> Participant:
        """Whose turn it is."""
        return self.reactive if self.intent.turned else self.active

    @property
    def other(self) -> Participant:
        return self.active if self.intent.turned else self.reactive

    def could_wound(self, side: Participant) -> bool:
        if self.intent.party is not None:
            return side.id is None and can_wound(side, self.rules)
        strikes = side is self.active or self.rules.area_strikes_back or not isinstance(self.intent, AreaAttack)
        return self.wounding and strikes and can_wound(side, self.rules)

    @property
    def neither_hits(self) -> bool:
        """A double miss: it shares the outcome `tie`, but is not the book's tie."""
        if self.outcome != "tie" or not self.simultaneous:
            return False
        return all(each.roll is not None and each.roll.total < each.threshold for each in self.participants)


def participant_of(
    combatant: Combatant, stance: Stance, rules: HouseRules, starting: bool | None = None, crowding: int = 0
) -> Participant:
    """`starting` is whether the exchange is their doing. With None, only what always applies is counted."""
    sheet, guest = combatant.acting, combatant.guest
    specialisation = sheet.specialisation(stance.skill, stance.specialisation) if stance.specialisation else None
    weapon = sheet.weapon(stance.weapon) if stance.weapon else None
    if (stance.specialisation and not specialisation) or (stance.weapon and not weapon):
        stance = replace(
            stance,
            specialisation=stance.specialisation if specialisation else "",
            weapon=stance.weapon if weapon else "",
        )
    level = sheet.skill(stance.skill)
    from_the_sheet = Participant(
        combatant.id,
        stance,
        base=sheet.characteristic(stance.characteristic),
        skill=sheet.characteristics.get(stance.skill, 0) if level is None else level,
        specialisation=specialisation.bonus if specialisation else 0,
        weapon=weapon.bonus if weapon else 0,
        spends=weapon.spends if weapon else "",
        armour=sheet.armour,
        guest=None if guest is None else guest.id,
        lent=guest is not None and stance.characteristic in lent_by(combatant.sheet),
    )
    return with_circumstances(from_the_sheet, combatant, rules, starting, crowding)


def with_circumstances(
    participant: Participant, combatant: Combatant, rules: ExchangeRules, starting: bool | None, crowding: int
) -> Participant:
    """With the parts of a score that follow from what has happened so far, and that a correction can change."""
    conditions = [
        each
        for each in combatant.conditions
        if (each.scope == "always" if starting is None else each.applies(starting))
    ]
    return replace(
        participant,
        conditions=tuple(Term(each.name, each.modifier) for each in conditions if each.modifier),
        crowding=crowding,
        unready=not combatant.can_use(participant.stance.weapon),
        spent=tuple(each.name for each in conditions if each.once),
        penalty=rules.penalty(combatant.health, combatant.max_health),
        general=0 if rules.indicators == "health" else -combatant.spent.get(GENERAL, 0),
    )


def first_score(sheet: Sheet, rules: HouseRules) -> int:
    """With the first weapon, fresh."""
    return participant_of(Combatant(0, sheet, 1, 1), first_stance(sheet, rules), rules).score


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
    if participant.id is None or participant.out_of_reach:
        return not participant.defending
    return rules.can_wound(participant.stance.defending)


def resolution_of(active: Participant, reactive: Participant, purpose: Purpose) -> Resolution:
    """What the book makes of these scores and rolls. Help alone can do without a roll."""
    for each in (active, reactive):
        limits.check_stat("modifier", each.stance.modifier)
    if active.roll is None:
        if purpose != "help":
            raise Refusal("empty", field="dice")
        return Resolution("active", 0, 0)
    reply = None if reactive.roll is None else check_roll(reactive.roll).total
    return resolve(active.score - reactive.score, check_roll(active.roll).total, reply)


def settle(draft: Exchange) -> Exchange:
    """Work out all that follows from its scores and rolls. Only a winner keeps an overrule."""
    (active, reactive), rules, intent = draft.participants, draft.rules, draft.intent
    result = resolution_of(active, reactive, intent.purpose)

    def strike(participant: Participant, margin: int, target: Participant) -> Participant:
        won = margin > 0 and target.id is not None
        wounds = won and draft.could_wound(participant)
        damage = rules.damage(margin, participant.weapon, target.armour) if wounds else None
        if won and intent.gauge and (intent.party is None or participant is reactive):
            damage = margin * rules.margin_factor
        overrule = participant.overrule if won and participant.overrule != (damage or 0) else None
        needed = threshold(participant.score - target.score)
        struck = replace(
            participant, threshold=needed, margin=margin, damage=damage, overrule=overrule, diverted=0, drained=0
        )
        return replace(struck, diverted=struck.blow) if intent.gauge else struck

    served = intent.beneficiary is not None and result.outcome == "active"
    benefit = (rules.help if intent.purpose == "help" else rules.healing)(result.active_margin) if served else 0
    return replace(
        draft,
        active=strike(active, result.active_margin, reactive),
        reactive=strike(reactive, result.reactive_margin, active),
        outcome=result.outcome,
        benefit=benefit,
        benefit_overrule=draft.benefit_overrule if served and draft.benefit_overrule != benefit else None,
    )


def overall_outcome(outcomes: Sequence[Outcome]) -> Outcome:
    """Of an area attack: it succeeds if it beats anyone."""
    return min(outcomes, key=("active", "both", "tie", "reactive").index)


class ExtendedTest(Record, frozen=True):
    """Margins add up with their sign until one side leads by the goal."""

    key: int
    goal: int
    total: int
    """Positive in favour of whoever started it."""
    last: Exchange
    round: int
    """Of its last exchange."""
    workers: tuple[int, ...] = ()
    """Against an obstacle: all who have had a go."""

    @property
    def decided(self) -> bool:
        return abs(self.total) >= self.goal

    @property
    def sign(self) -> int:
        """Of the active of its last exchange."""
        return self.last.intent.extension.sign if self.last.intent.extension else 1

    @property
    def lead(self) -> int:
        """That of the active of its last exchange; negative if they are behind."""
        return self.total * self.sign


def subject_of(exchange: Exchange) -> str:
    """What a test is of: the active's skill, or else their characteristic. Nothing for a fight, even a harmless one."""
    stance = exchange.active.stance
    if exchange.intent.purpose != "test" or exchange.engages:
        return ""
    return stance.skill or ("" if stance.characteristic == TOTAL else stance.characteristic)


def with_shields(exchange: Exchange, active: int, reactive: int) -> Exchange:
    """Given what each side has left: in the gauge at stake if there is one, or else in their shield."""
    share = "drained" if exchange.intent.gauge else "diverted"
    pairs = zip(exchange.participants, (reactive, active), strict=True)
    first, second = (replace(each, **{share: min(each.blow, left)}) for each, left in pairs)
    return replace(exchange, active=first, reactive=second)


def without_shields(exchange: Exchange) -> Exchange:
    """As it is stored."""
    return with_shields(exchange, 0, 0)
