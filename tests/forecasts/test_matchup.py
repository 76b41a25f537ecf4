"""When a pair has a duel, and what an extended test makes of conditions that end."""

import pytest

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, give, ready_made
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.characters.stance import Stance
from tracker.encounter.actions.conditions import GiveCondition
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.actions.sides import ChangeSide
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import AreaAttack, SkillTest
from tracker.encounter.state.setup import Setup
from tracker.forecasts.duel import Duel
from tracker.forecasts.extended import forecast_setup
from tracker.forecasts.matchup import duel_of
from tracker.rules.odds import resolutions


def duel(campaign, active=LUCILE, reactive=SCHMURF, **options):
    setup = Setup(active, reactive, **options)
    return duel_of(setup, campaign.timeline.fight, campaign.rules, campaign.condition_kinds())


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"reactive": FERNAND}, "not_foes"),
        ({"reactive": None}, "no_pair"),
        ({"reactive": Difficulty(9)}, "no_pair"),
        ({"wounding": False}, "no_pair"),
        ({"intent": AreaAttack()}, "no_pair"),
        ({"active": FERNAND}, "out_of_reach"),
        ({"stances": {SCHMURF: Stance("reflex", defending=True)}}, "defends"),
    ],
)
def test_an_exchange_that_is_no_duel(campaign, options, reason):
    assert duel(campaign, **options) == reason


def test_a_bystander_has_none_and_a_shooter_has_one_at_close_quarters(campaign):
    campaign.do(ChangeSide((SCHMURF,), "Neutral"))
    exchange(campaign, WHELP, FERNAND, 8)
    assert (duel(campaign), type(duel(campaign, FERNAND, WHELP))) == ("not_foes", Duel)


@pytest.mark.parametrize("who", [LUCILE, SCHMURF])
@pytest.mark.parametrize(
    ("code", "reason"), [("bleeding", "acts"), ("surprised", "ends"), ("prone", "ends"), ("aiming", "ends")]
)
def test_a_condition_that_acts_or_ends(campaign, who, code, reason):
    campaign.do(GiveCondition((who,), ready_made(code)))
    assert duel(campaign) == reason


def test_conditions_that_last_or_change_nothing_in_it_keep_the_duel(campaign):
    before = duel(campaign).balance
    campaign.do(GiveCondition((SCHMURF,), ready_made("cover")))
    campaign.do(give((LUCILE,), "Marked", lasts=2))
    campaign.do(give((LUCILE,), "Drained", change=-1, gauge="will"))
    assert duel(campaign).balance == before - 2
    campaign.do(GiveCondition((LUCILE,), ready_made("disarmed")))
    assert duel(campaign).active.weapon == 0
    assert duel(campaign, stances={LUCILE: Stance("reflex", "melee", weapon="Sabre")}) == "disarmed"


def test_weapons(campaign):
    weapons = Weapon("Saw", spends="Fuel"), Weapon("Fangs", inflicts="Poisoned"), Weapon("Brush", inflicts="Painted")
    campaign.add_character(Sheet("Thing", "Foes", score=9, weapons=weapons, gauges=(Gauge("Fuel", 9),)))
    saw, fangs, brush = (duel(campaign, LUCILE, 7, stances={7: Stance("score", weapon=each.name)}) for each in weapons)
    assert (saw, fangs, type(brush)) == ("ammunition", "inflicts", Duel)


@pytest.mark.parametrize("lasts", ["exchange", "turn", 1])
def test_in_an_extended_test_a_condition_about_to_end_counts_once(campaign, lasts):
    def setup():
        return Setup(LUCILE, Difficulty(12), wounding=False, intent=SkillTest("Door")).extended(fight(), 6)

    def fight():
        return campaign.timeline.fight

    campaign.do(give((LUCILE,), "Dazzled", -2, lasts))
    expected, wins, length = forecast_setup(setup(), fight(), campaign.rules), 0, 1
    for result, chance in resolutions(-2, False):
        roll = result.active_margin - result.reactive_margin + 9
        exchange(campaign, LUCILE, Difficulty(12), roll, wounding=False, intent=setup().intent)
        campaign.do(NextRound())
        if not fight().extended_tests[1].decided:
            then = forecast_setup(setup(), fight(), campaign.rules)
            wins, length = wins + chance * then.wins, length + chance * then.exchanges
        for _ in range(2):
            campaign.undo()
    assert expected == pytest.approx((wins, length))
