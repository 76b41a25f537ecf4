"""What comes with a hero into another encounter: wounds, gauges, conditions and a host."""

import pytest
from msgspec.structs import replace

from tests.support.encounters import ANA, BEN, ORC, RAT, Encounter, foe, hero
from tests.support.play import give, health, names
from tracker.base import limits
from tracker.characters.library import Library, SheetsSaved
from tracker.characters.sheet import Gauge, Weapon
from tracker.encounter.actions.carrying import brought_in, catching_up
from tracker.encounter.actions.encounter import Resumed
from tracker.encounter.actions.health import Rested, Sleeper, Wound, in_need_of_rest
from tracker.encounter.actions.roster import Remove
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.state.combatant import FALLEN, Combatant, Condition
from tracker.encounter.state.fight import HeroState
from tracker.encounter.state.heroes import HeroStatus, Summary, hero_statuses, summarise
from tracker.rules.conditions import ConditionKind
from tracker.rules.house import HouseRules

CURSE, POISON = ConditionKind("Curse", secret=True), ConditionKind("Poison", lasts=2, change=-1)
ARCHER = hero("Ana", gauges=(Gauge("Arrows", 5),), weapons=(Weapon("Bow", spends="Arrows"),))
GUARD = Combatant(9, foe("Guard"), 12, 20, origin="host:1", spent={"will": 1})


def library_of(**sheets):
    library = Library()
    library.splice(0, [SheetsSaved(sheets, 1)])
    return library


def caught_up(game, **known):
    game.record(catching_up(game.fight, library_of(), known))
    assert catching_up(game.fight, library_of(), known) == []
    return game


@pytest.mark.parametrize(
    ("wounds", "fells", "left"),
    [(0, False, 20), (19, False, 1), (25, False, 1), (FALLEN, False, 0), (5, True, 15), (20, True, 0)],
)
def test_wounds_take_the_place_of_those_that_they_had_here(wounds, fells, left):
    game = Encounter().do(Wound((ANA, BEN, ORC), 3))
    status = HeroStatus(1, wounds, {"will": 2})
    game.record(brought_in(game.fight, {ANA}, HouseRules(maximum_can_fell=fells), {"Ana": status}))
    assert (health(game, ANA, BEN, ORC), game[ANA].spent) == ([left, 17, 17], {"will": 2})
    assert health(caught_up(game), ANA, BEN, ORC) == [20, 20, 17]


@pytest.mark.parametrize(("begun", "kept"), [(False, ["Blessed", "Cover"]), (True, ["Cover"])])
def test_conditions_come_and_go_but_for_those_given_while_preparing(begun, kept):
    game = Encounter(begun=begun).do(give((ANA,), "Blessed"), give((ANA,), "Cover", lasts="encounter"))
    caught_up(game, Ana=HeroStatus(1, conditions=(CURSE, POISON)))
    assert (game.conditions(ANA), game[ANA].conditions[-1].last_round) == ([*kept, "Curse", "Poison"], 2)
    assert list(game.fight.own_conditions) == ["Blessed", "Cover"]
    assert [(each.name, each.secret) for each in catching_up(game.fight, library_of(), {})] == [
        ("Curse", True),
        ("Poison", False),
    ]
    assert caught_up(game).conditions(ANA) == kept


def test_a_host_comes_along_as_it_was_left_or_as_it_has_been_since():
    conditions = (Condition("Curse"), Condition.of(POISON, 1, 9), Condition("Cover", lasts="encounter"))
    ana = HeroStatus(1, body=replace(GUARD, conditions=conditions, withdrawal="fled"))
    events = catching_up(Encounter().fight, library_of(), {"Ana": ana})
    assert events[0].combatant == replace(GUARD, id=5, conditions=conditions[:1])
    assert (events[-1].who, events[-1].host, events[-1].carried) == (ANA, 5, True)
    game = caught_up(Encounter(), Ana=HeroStatus(1, body=GUARD))
    assert (game[5].name, game[5].health, game[5].spent) == ("Ana (Guard)", 12, {"will": 1})
    assert caught_up(game, Ana=ana, **{"host:1": HeroStatus(2, 15)})[5].health == 5
    assert (caught_up(game, **{"host:1": HeroStatus(2, 1)})[5].health, game[ANA].host) == (19, None)


@pytest.mark.parametrize(("begun", "others"), [(False, []), (True, ["Guard"])])
def test_a_body_that_only_came_along_goes_once_it_is_left(begun, others):
    game = caught_up(Encounter(begun=begun), Ana=HeroStatus(1, body=GUARD))
    assert names(caught_up(game))[4:] == others


def test_a_hero_can_be_the_host():
    game = Encounter(begun=False)
    caught_up(game, Ana=HeroStatus(1, body=game[BEN]), Ben=HeroStatus(1, 4))
    assert (names(game), game[BEN].health) == (["Ana", "Ana (Ben)", "Orc", "Rat"], 16)
    assert names(caught_up(game)) == ["Ana", "Ben", "Orc", "Rat"]


def test_no_host_comes_for_the_fallen_or_into_a_full_encounter(monkeypatch):
    assert len(caught_up(Encounter(), Ana=HeroStatus(1, FALLEN, body=GUARD)).fight.combatants) == 4
    for most, host in ((5, 5), (4, None)):
        monkeypatch.setattr(limits, "COMBATANTS", most)
        assert caught_up(Encounter(), Ana=HeroStatus(1, body=GUARD))[ANA].host == host


def test_a_hero_takes_the_librarys_sheet():
    game = Encounter()
    game.record(catching_up(game.fight, library_of(Ana=hero("Anna", health=30), Ben=foe("Ben")), {}))
    assert (game[ANA].name, game[ANA].health, game[BEN].sheet.player) == ("Anna", 30, True)


TIRED = HeroState(1, 5, {"Arrows": 2, "will": 1}, GUARD, False, ARCHER.gauges, (CURSE, POISON))


@pytest.mark.parametrize(
    ("later", "status"),
    [
        (HeroState(0, 9), HeroStatus(1, 5, TIRED.spent, GUARD, (CURSE, POISON))),
        (HeroState(2), HeroStatus(2, 0, {}, None, ())),
        (HeroState(2, only_rested=True), HeroStatus(2, 0, {"Arrows": 2}, GUARD, (CURSE,))),
        (HeroState(2, 3, {"Arrows": 1}, gauges=ARCHER.gauges, then_rested=True), HeroStatus(2, 0, {"Arrows": 1})),
    ],
)
def test_a_hero_is_as_they_were_last_left(later, status):
    summaries = {2: Summary("b", heroes={"Ana": later}), 1: Summary("a", heroes={"Ana": TIRED})}
    assert hero_statuses(summaries, library_of(Ana=ARCHER)) == {"Ana": status}


def test_a_rest_reaches_a_hero_who_has_left_or_never_came():
    game = Encounter().do(EnterHost(BEN, ORC), give((ANA,), "Curse"), Wound((ANA, RAT), 5), Remove((ANA,)))
    game.record([Rested({"Ana": "Ana", "Cy": "Cy"})])
    statuses = hero_statuses({1: summarise(game.fight)}, library_of())
    assert (statuses["Ana"], statuses["Cy"]) == (HeroStatus(1, conditions=(ConditionKind("Curse"),)), HeroStatus(1))
    assert statuses["Ben"].body.name == "Orc"
    game.record([Resumed(2), Rested({"Ana": "Ana"})])
    assert summarise(game.fight).heroes["Ana"] == HeroState(2, only_rested=True)


def test_whom_a_rest_would_do_good():
    statuses = {
        "Wounded": HeroStatus(1, 1),
        "Tired": HeroStatus(1, spent={"will": 1}),
        "Poisoned": HeroStatus(1, conditions=(POISON,)),
        "Well": HeroStatus(1, spent={"Arrows": 1}, conditions=(CURSE,)),
        "Ana": HeroStatus(1, 1),
    }
    sheets = {key: replace(ARCHER, name=key) for key in statuses}
    found = in_need_of_rest(Encounter().do(Wound((BEN, ORC), 1)).fight, statuses | {"Gone": HeroStatus(1, 1)}, sheets)
    assert found == [
        Sleeper("Ben", "Ben", BEN),
        *(Sleeper(each, each, None) for each in ("Poisoned", "Tired", "Wounded")),
    ]
