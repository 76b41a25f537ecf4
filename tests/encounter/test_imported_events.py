"""An imported encounter may hold all that play can make, and nothing else."""

import pytest
from msgspec.structs import replace

from tests.support.bounds import check_bounds, check_length, check_refusal
from tests.support.encounters import ANA, BEN, ORC, RAT, Encounter, foe
from tests.support.play import exchange, refused
from tracker.base import limits
from tracker.characters.stance import Stance
from tracker.encounter.actions.amend import Correct, Corrected, Noted, OutcomeChanged, StruckOut
from tracker.encounter.actions.conditions import ConditionActed, ConditionEnded, ConditionGiven
from tracker.encounter.actions.encounter import Named, Resumed
from tracker.encounter.actions.exchanges import Exchanged
from tracker.encounter.actions.gauges import GaugeChanged, Reloaded
from tracker.encounter.actions.health import Healed, Rested, Wounded, WoundsCarried
from tracker.encounter.actions.order import Paired, Reordered
from tracker.encounter.actions.roster import Arrived, Left, Retagged, SheetEdited, VisibilityChanged
from tracker.encounter.actions.rounds import Passed, RoundStarted
from tracker.encounter.actions.showing import Shown
from tracker.encounter.actions.sides import AttitudeSet, SideChanged
from tracker.encounter.actions.transfert import HostEntered
from tracker.encounter.log.imported import check_imported
from tracker.encounter.log.timeline import numbered
from tracker.encounter.state.combatant import Combatant, Condition
from tracker.encounter.state.exchange import Exchange, Participant, Term, settle
from tracker.encounter.state.intent import AreaAttack, Extension, Help, SkillTest, Transfer, TransferTest
from tracker.encounter.state.revision import Revision
from tracker.rules.conditions import ConditionKind
from tracker.rules.dice import Roll
from tracker.rules.house import ExchangeRules

STEPS, INCONSISTENT = (4, 9, 14), "inconsistent_encounter"


def arrived(**changes):
    return Arrived(replace(Combatant(1, foe("Orc"), 0, 20), **changes))


def played(active=None, reactive=None, **changes):
    """Settled with these figures. Without any, the active wins by 2."""
    first = replace(Participant(1, Stance(), roll=Roll(9)), **active or {})
    return settle(Exchange(first, replace(Participant(2, Stance()), **reactive or {}), "tie", **changes))


def forged(side="active", **changes):
    """With figures that were changed once it was settled."""
    return Exchanged(replace(played(), **{side: replace(getattr(played(), side), **changes)}))


def aid(**changes):
    return Exchanged(replace(played(reactive={"id": None}, intent=Help(beneficiary=2)), **changes))


@pytest.mark.parametrize(
    ("event", "low", "high"),
    [
        (lambda n: arrived(id=n), 1, 2**31 - 1),
        (lambda n: arrived(health=n), 0, 20),
        (lambda n: arrived(excess_wounds=n), 0, 9999),
        (lambda n: Wounded(1, n, STEPS), 1, 9999),
        (lambda n: Healed(1, n), 1, 9999),
        (lambda n: WoundsCarried(1, n), 0, 9999),
        (lambda n: GaugeChanged(1, "will", n, 5), 1, 9999),
        (lambda n: GaugeChanged(1, "will", n, 5), -9999, -1),
        (lambda n: GaugeChanged(1, "will", 1, n), 1, 9999),
        (lambda n: ConditionActed("Poison", STEPS, n), 1, 10),
        (lambda n: HostEntered(1, 2, Transfer(n)), 0, 99),
        (lambda n: forged(damage=n), 0, 2**31 - 1),
        (lambda n: forged(overrule=n), 0, 2**31 - 1),
        (lambda n: aid(benefit=n, benefit_overrule=1), 0, 2**31 - 1),
        (lambda n: aid(benefit_overrule=n), 0, 2**31 - 1),
        (lambda n: Exchanged(played(intent=TransferTest(transfer=Transfer(n)))), 0, 99),
        (lambda n: Exchanged(played(intent=SkillTest("", Extension(1, n)))), 1, 99),
        (lambda n: Exchanged(played(intent=SkillTest("", Extension(1, 6, n)))), 1, 1),
        (lambda n: Exchanged(played(intent=SkillTest("", Extension(1, 6, n)))), -1, -1),
    ],
)
def test_a_figure_that_play_cannot_make(event, low, high):
    for sound, unsound in ((low, low - 1), (high, high + 1)):
        event(sound).check()
        with refused(INCONSISTENT):
            event(unsound).check()


@pytest.mark.parametrize(
    ("event", "field", "low", "high"),
    [
        (lambda n: arrived(max_health=n), "health", 1, 9999),
        (lambda n: arrived(sheet=foe("Orc", turns=n)), "turns", 1, 9),
        (lambda n: arrived(spent={"will": n}), "points", 1, 9999),
        (lambda n: arrived(conditions=(Condition("Wet", n),)), "modifier", -99, 99),
        (lambda n: SheetEdited(1, foe("Orc"), n), "health", 1, 9999),
        (lambda n: SheetEdited(1, foe("Orc", turns=n), 20), "turns", 1, 9),
        (lambda n: WoundsCarried(1, 0, spent={"will": n}), "points", 1, 9999),
        (lambda n: ConditionGiven(1, Condition("Wet", last_round=n)), "duration", 0, 200_000),
        (lambda n: Exchanged(played({"conditions": (Term("Wet", n),)})), "modifier", -99, 99),
        (lambda n: Exchanged(played({"inflicts": ConditionKind("Wet", n)})), "modifier", -99, 99),
        (lambda n: Exchanged(played(intent=SkillTest(stake=ConditionKind("Wet", n)))), "modifier", -99, 99),
        (lambda n: Exchanged(played(reactive={"stance": Stance(modifier=n)})), "modifier", -99, 99),
        (lambda n: Corrected(1, replace(played(), rules=ExchangeRules(n))), "margin_factor", 0, 10),
    ],
)
def test_a_figure_out_of_its_bounds(event, field, low, high):
    check_bounds(lambda n: event(n).check(), field, low, high)


@pytest.mark.parametrize("side", ["active", "reactive"])
def test_each_part_of_a_score_has_bounds(side):
    for part in ("base", "skill", "specialisation", "penalty", "crowding", "general", "weapon", "armour"):
        check_bounds(lambda n, part=part: Exchanged(played(**{side: {part: n}})).check(), "score", -99, 99)


@pytest.mark.parametrize(
    ("event", "field", "limit", "required"),
    [
        (Named, "name", 200, True),
        (lambda text: Noted(1, text), "notes", 20_000, False),
        (lambda text: arrived(spent={text: 1}), "gauge", 200, True),
        (lambda text: ConditionEnded(1, text), "condition", 200, True),
        (lambda text: ConditionActed(text, STEPS, 1), "condition", 200, True),
        (lambda text: GaugeChanged(1, text, 1, 1), "gauge", 200, True),
        (lambda text: Reloaded(1, text, Stance()), "name", 200, False),
        (lambda text: Reloaded(1, "Ammo", Stance("score", weapon=text)), "name", 200, False),
        (lambda text: AttitudeSet(text, "foe"), "side", 800, False),
        (lambda text: SideChanged(1, text, None), "side", 200, False),
        (lambda text: SideChanged(1, "Foes", text), "side", 200, False),
        (lambda text: forged(stance=Stance(skill=text)), "name", 200, False),
        (lambda text: forged("reactive", spends=text), "name", 200, False),
        (lambda text: Exchanged(played(intent=SkillTest(text))), "name", 200, False),
    ],
)
def test_a_text_that_is_too_long(event, field, limit, required):
    check_length(lambda text: event(text).check(), field, limit, required)


def area(*targets, **changes):
    first, *others = (played(reactive={"id": who}, intent=AreaAttack()) for who in targets)
    return Exchanged(first, tuple(replace(each, **changes) for each in others))


@pytest.mark.parametrize(
    ("sound", "unsound"),
    [
        (Resumed(0), Resumed(-1)),
        (Shown(0, True), Shown(-1, True)),
        (RoundStarted(1), RoundStarted(0)),
        (Paired(1, None), Paired(1, 1)),
        (Reordered(tuple(range(500))), Reordered(tuple(range(501)))),
        (HostEntered(1, 2), HostEntered(1, 1)),
        (arrived(), arrived(host=2)),
        (arrived(), arrived(secret=True)),
        (arrived(tag="123456"), arrived(tag="1234567")),
        (Retagged(1, "AB"), Retagged(1, "A1")),
        (VisibilityChanged(1, True, ""), VisibilityChanged(1, True, "É")),
        (SheetEdited(1, foe("Orc"), 20, tag="2"), SheetEdited(1, foe("Orc"), 20, tag="-2")),
        (Wounded(1, 1, STEPS), Wounded(1, 1, STEPS[::-1])),
        (ConditionActed("Poison", STEPS, 1), ConditionActed("Poison", STEPS[::-1], 1)),
        (Reloaded(1, "Ammo", Stance("reflex")), Reloaded(1, "Ammo", Stance("luck"))),
        (Reloaded(1, "Ammo", Stance()), Reloaded(1, "Ammo", Stance(modifier=1))),
        (forged(), forged(id=2)),
        (forged(), forged(id=None)),
        (forged(), forged(margin=3)),
        (forged(), forged(threshold=6)),
        (forged(), forged(diverted=1)),
        (forged(), forged(drained=1)),
        (forged(), forged("reactive", damage=1)),
        (forged(), forged("reactive", id=None)),
        (forged(), Exchanged(replace(played(), outcome="both"))),
        (forged("reactive", difficulty="hard"), forged("reactive", difficulty="absurd")),
        (Exchanged(played(intent=SkillTest(gauge="will"))), Exchanged(replace(played(), intent=SkillTest(gauge="x")))),
        (area(2, 3), area(2, 2)),
        (area(2, 3), area(2, 3, intent=AreaAttack("Another"))),
        (area(2, 3), area(2, 3, active=replace(played().active, id=4))),
        (Corrected(1, area(2).exchange, area(2, 3).others), Corrected(1, area(2).exchange, area(2, 2).others)),
    ],
)
def test_an_event_that_no_command_makes(sound, unsound):
    sound.check()
    with refused(INCONSISTENT):
        unsound.check()


OPENING = (Named("Ambush"), RoundStarted(1), arrived(id=1), arrived(id=2), Resumed(1))


def imported(*events):
    return check_imported(numbered(events), "key")


@pytest.mark.parametrize(
    "events",
    [
        OPENING[1:],
        (Named("Ambush"), arrived(), RoundStarted(1)),
        (*OPENING, RoundStarted(3)),
        (*OPENING, arrived(id=2)),
        (*OPENING, Passed(9)),
        (*OPENING, Resumed(-1)),
        (*OPENING, Noted(7, "Too early"), Passed(1)),
        (*OPENING, Noted(1, "No line")),
        (*OPENING, StruckOut(2)),
        (*OPENING, OutcomeChanged(2, "victory")),
        (*OPENING, Corrected(2, played())),
        (*OPENING, forged(), Corrected(6, played({"id": 2}, {"id": 1}))),
    ],
)
def test_a_story_that_does_not_hold_together(events):
    with refused(INCONSISTENT):
        imported(*events)


def test_ids_rise():
    def with_ids(ids):
        return check_imported([replace(event, id=n) for event, n in zip(OPENING, ids, strict=False)], "key")

    assert len(with_ids((1, 2**53 - 1))) == 2
    for ids in ((0, 1), (2, 2), (1, 2**53)):
        check_refusal(with_ids, ids, INCONSISTENT)


def test_the_roster_and_the_log_have_limits(monkeypatch):
    monkeypatch.setattr(limits, "COMBATANTS", 2)
    monkeypatch.setattr(limits, "LOG_ENTRIES", 3)
    full = (*OPENING, Left(1), arrived(id=3))
    assert len(imported(*full)) == 7
    check_refusal(lambda more: imported(*full, more), arrived(id=4), "too_many_combatants", limit=2)
    check_refusal(lambda more: imported(*full, more), Passed(2), "log_full", limit=3)


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (Resumed(5), Resumed(0)),
        (Shown(5, True), Shown(0, True)),
        (arrived(hero="ana", origin="host:3"), arrived()),
        (SheetEdited(1, foe("Orc"), 20, "ana"), SheetEdited(1, foe("Orc"), 20)),
        (Rested({"ana": "Ana"}, (2,)), Rested({}, (2,))),
        (forged(), forged()),
    ],
)
def test_an_event_is_cut_loose_from_its_campaign(event, expected):
    assert event.detached("key") == expected


def test_each_imported_host_is_a_body_of_its_own_even_once_corrected():
    game = Encounter()
    entry = exchange(game, ANA, ORC, 2, wounding=False, intent=TransferTest())
    game.do(Correct(entry.id, Revision(Roll(12)), Revision(None))).record([HostEntered(BEN, RAT)])
    origins = set()
    for key in ("one", "other"):
        *_, test, correction, entered = check_imported(game.timeline.events, key)
        assert test.exchange.intent.transfer == correction.exchange.intent.transfer
        origins |= {test.exchange.intent.transfer.origin, entered.transfer.origin}
    assert len(origins) == 4
    assert all(each.startswith("host:") for each in origins)
