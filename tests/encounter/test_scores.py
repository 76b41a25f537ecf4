"""Each term of a score, and the state of the fight that an exchange leaves."""

import pytest

from tests.support.encounters import ANA, BEN, ORC, RAT, Encounter, foe
from tests.support.play import exchange, give
from tracker.characters.sheet import Specialisation, Weapon
from tracker.characters.stance import Stance
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.gauges import ChangeGauge
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.state.exchange import Difficulty, Term, first_score, participant_of
from tracker.encounter.state.intent import Help, SkillTest
from tracker.rules.house import HouseRules

FENCER = {
    "score": None,
    "armour": 1,
    "characteristics": {"reflex": 6, "will": 3},
    "skills": {"melee": 4},
    "specialisations": (Specialisation("melee", "Sabre", 2),),
    "weapons": (Weapon("Sabre", 5),),
}
SABRE = Stance("reflex", "melee", "Sabre", "Sabre")


@pytest.mark.parametrize(
    ("stance", "kept", "terms"),
    [
        (SABRE, SABRE, (6, 4, 2, 5)),
        (Stance("reflex", "melee", "Sabre", "Lost"), Stance("reflex", "melee", "Sabre"), (6, 4, 2, 0)),
        (Stance("reflex", "melee", "Lost", "Sabre"), Stance("reflex", "melee", "", "Sabre"), (6, 4, 0, 5)),
        (Stance("mental", "Art", "Sabre"), Stance("mental", "Art"), (0, 0, 0, 0)),
        (Stance("reflex", "will"), Stance("reflex", "will"), (6, 3, 0, 0)),
    ],
)
def test_only_what_the_sheet_has_counts(stance, kept, terms):
    found = participant_of(Encounter(ana=FENCER)[ANA], stance, HouseRules())
    assert (found.stance, (found.base, found.skill, found.specialisation, found.weapon)) == (kept, terms)
    assert (found.armour, found.spends, found.guest, found.lent, found.unready) == (1, "", None, False, False)


def test_a_fresh_sheets_score():
    assert first_score(foe("Fencer", **FENCER), HouseRules(penalties=True)) == 12


@pytest.mark.parametrize(("starting", "names"), [(None, ["Wet"]), (True, ["Wet", "Aim"]), (False, ["Wet", "Cover"])])
def test_circumstances(starting, names):
    game = Encounter(ana=FENCER, penalties=True, indicators="simple").do(Wound((ANA,), 15))
    game.do(give((ANA,), " Wet ", 10), give((ANA,), "Aim", 10, scope="active"), give((ANA,), "Marked"))
    game.do(give((ANA,), "Cover", 10, scope="reactive"), ChangeGauge((ANA,), "general", -3))
    found = participant_of(game[ANA], SABRE, game.rules, starting, crowding=-1)
    assert (found.conditions, found.penalty, found.general) == (tuple(Term(name, 10) for name in names), -2, -3)
    assert found.score == 12 + 10 * len(names) - 2 - 3 - 1


def test_a_characteristic_says_whether_it_is_the_hosts():
    game = Encounter(ana=FENCER, orc={"characteristics": {"reflex": 2, "will": 9}}).do(EnterHost(ANA, ORC))
    found = (participant_of(game[ORC], Stance(code), game.rules) for code in ("reflex", "will"))
    assert [(each.base, each.lent, each.guest) for each in found] == [(2, True, ANA), (3, False, ANA)]


def test_help_without_a_roll_has_no_margin():
    given = Encounter().do(Resolve(ANA, Difficulty(10), None, intent=Help(beneficiary=BEN))).last.exchange
    assert (given.outcome, given.active.margin, given.reactive.margin, given.granted) == ("active", 0, 0, 1)


def test_only_an_attack_counts_towards_being_outnumbered_and_each_attacker_once():
    game = Encounter(outnumbered=True)
    exchange(game, RAT, ORC, 7, wounding=False, intent=SkillTest())
    scores = [exchange(game, who, ORC, 2).exchange.reactive.score for who in (ANA, ANA, BEN, RAT)]
    assert (scores, exchange(game, ORC, ANA, 2).exchange.active.score) == ([7, 7, 6, 5], 7)


@pytest.mark.parametrize(
    ("rules", "stance"),
    [({}, Stance("will", modifier=2)), ({"modifier_lasts": False}, Stance("will")), ({"stance_lasts": False}, SABRE)],
)
def test_what_stays_for_the_next_attack(rules, stance):
    game = Encounter(ana=FENCER, **rules)
    exchange(game, ANA, ORC, 7, active_stance=Stance("will", modifier=2))
    assert game.fight.participant(ANA, game.rules).stance == stance
