"""What an exchange is for. Each kind has the fields that make sense for it, and reads as empty for the others."""

from collections.abc import Iterable
from typing import ClassVar, Literal, assert_never

from msgspec.structs import replace

from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.rules.conditions import DISARMED, HELD, PRONE, ConditionKind

Purpose = Literal["attack", "test", "healing", "help"]
Move = Literal["disarm", "grapple", "trip", "break_free"]


class Extension(Record, frozen=True):
    """The place of an exchange in an extended test."""

    key: int
    """0 for a test that is about to start. It gets its own with its first roll."""
    goal: int
    sign: int = 1
    """1 if its active pulls the same way as the one who started the test, else -1."""


class Transfer(Record, frozen=True):
    """The terms on which a Mega enters a host."""

    cost: int = 0
    """In Volonté points."""
    secret: bool = False
    origin: str = ""
    """The identity across encounters that the body gets, unless it has one. It is given when the event is made."""


class _Intent(Record, frozen=True):
    purpose: ClassVar[Purpose]

    label: str = ""
    """The obstacle's name, or what the GM called the action."""

    @property
    def turned(self) -> bool:
        """It is the reactive's turn and attack: the sides were swapped so that the player rolls."""
        return False

    @property
    def extension(self) -> Extension | None:
        return None

    @property
    def gauge(self) -> str:
        """What the loser of a test loses points of, in place of health."""
        return ""

    @property
    def stake(self) -> ConditionKind | None:
        """What the loser of a test is given."""
        return None

    @property
    def transfer(self) -> Transfer | None:
        """If the active wins, they enter the reactive."""
        return None

    @property
    def beneficiary(self) -> int | None:
        """Who is healed or helped."""
        return None

    @property
    def party(self) -> int | None:
        """The number that the rolls of one party test share. 0 until its dice are in."""
        return None

    @property
    def secret(self) -> bool:
        """Players are told nothing of it."""
        return False


class Attack(_Intent, frozen=True, tag="attack"):
    purpose = "attack"

    turned: bool = False


class AreaAttack(_Intent, frozen=True, tag="area_attack"):
    purpose = "attack"


class SkillTest(_Intent, frozen=True, tag="test"):
    purpose = "test"

    extension: Extension | None = None
    gauge: str = ""
    turned: bool = False
    stake: ConditionKind | None = None


class PartyRoll(_Intent, frozen=True, tag="party_roll"):
    """One member's part in a party test. Only they have something to lose by it."""

    purpose = "test"

    party: int = 0
    extension: Extension | None = None
    gauge: str = ""
    stake: ConditionKind | None = None
    secret: bool = False

    def alone(self) -> SkillTest:
        return SkillTest(self.label, self.extension, self.gauge, stake=self.stake)


class Manoeuvre(_Intent, frozen=True, tag="manoeuvre", kw_only=True):
    """A test between fighting scores, in which only the active has something to win."""

    purpose = "test"

    move: Move
    stake: ConditionKind | None
    """None to break free."""


class TransferTest(_Intent, frozen=True, tag="transfer_test"):
    purpose = "test"

    transfer: Transfer = Transfer()
    gauge: str = ""


class FirstAid(_Intent, frozen=True, tag="first_aid", kw_only=True):
    purpose = "healing"

    beneficiary: int


class Help(_Intent, frozen=True, tag="help", kw_only=True):
    purpose = "help"

    beneficiary: int


Aid = FirstAid | Help
Intent = Attack | AreaAttack | SkillTest | PartyRoll | Manoeuvre | TransferTest | Aid
ATTACK = Attack()


def intent_for(purpose: Purpose, beneficiary: int | None) -> Intent:
    if purpose in ("attack", "test"):
        return ATTACK if purpose == "attack" else SkillTest()
    if beneficiary is None:
        raise Refusal("no_beneficiary")
    return FirstAid(beneficiary=beneficiary) if purpose == "healing" else Help(beneficiary=beneficiary)


def manoeuvre(move: Move, conditions: Iterable[ConditionKind]) -> Manoeuvre:
    name = {"disarm": DISARMED, "grapple": HELD, "trip": PRONE}.get(move)
    return Manoeuvre(move=move, stake=next((each for each in conditions if each.name == name), None))


def check_targets(intent: Intent, targets: int) -> None:
    """Refuses a number of opposed combatants that does not suit it. There are none against a difficulty."""
    match intent:
        case AreaAttack():
            suits, refusal = targets > 0, Refusal("attack_needs_target")
        case Attack() | SkillTest() | PartyRoll():
            suits, refusal = targets == 1 or not (targets or intent.turned), Refusal("area_is_attack")
        case Manoeuvre():
            suits, refusal = targets == 1, Refusal("attack_needs_target")
        case TransferTest():
            suits, refusal = targets == 1, Refusal("no_host")
        case FirstAid() | Help():
            suits, refusal = targets == 0, Refusal("no_beneficiary")
        case _:
            assert_never(intent)
    if not suits:
        raise refusal


def unturned(intent: Intent) -> Intent:
    return replace(intent, turned=False) if intent.turned else intent


def against_one(intent: Intent, obstacle: bool) -> Intent:
    """What is left of it when the GM chooses one reactive."""
    if isinstance(intent, AreaAttack):
        return Attack(intent.label)
    if isinstance(intent, TransferTest | Manoeuvre) and obstacle:
        return SkillTest(intent.label, gauge=intent.gauge)
    return unturned(intent)
