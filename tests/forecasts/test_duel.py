import pytest

from tests.support.yardsticks import icepool_duel
from tracker.forecasts import duel as duels
from tracker.forecasts.duel import Duel, Duellist, Forecast, forecast
from tracker.rules.house import HouseRules


def duel(balance, healths, weapons=(0, 0), armours=(0, 0), simultaneous=False, penalties=False):
    pair = (
        Duellist(health, health, weapon, armour)
        for health, weapon, armour in zip(healths, weapons, armours, strict=True)
    )
    return Duel(balance, *pair, simultaneous, HouseRules(penalties=penalties))


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (duel(1, (20, 20)), (0.969618195265, 0, 13.5307564326)),
        (duel(0, (12, 12), simultaneous=True), (0.471272109604, 0.057455780793, 10.4780998364)),
        (duel(3, (15, 21), (2, 2), (1, 0)), (0.999979136158, 0, 4.9570892672)),
    ],
)
def test_known_values(case, expected):
    result = forecast(case)
    assert (result.active, result.both, result.exchanges) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("penalties", [False, True])
@pytest.mark.parametrize("simultaneous", [False, True])
@pytest.mark.parametrize("case", [(0, (6, 5)), (-1, (8, 4), (1, 0), (0, 2)), (2, (3, 9), (0, 3), (1, 1))])
def test_agrees_with_icepool(case, simultaneous, penalties):
    options = {"simultaneous": simultaneous, "penalties": penalties}
    assert forecast(duel(*case, **options))[:3] == pytest.approx(icepool_duel(*case, **options), abs=1e-12)


def test_a_stalemate_has_no_length():
    assert forecast(duel(0, (9, 9), armours=(9, 9))) == Forecast(0, 0, 0, 1, None)
    assert forecast(duel(0, (999, 999), armours=(9, 9))) == Forecast(0, 0, 0, 1, None, exact=False)


def test_one_who_only_defends_cannot_win():
    result = forecast(Duel(4, Duellist(5, 5, wounds=False), Duellist(5, 5)))
    assert (result.active, result.reactive, result.exchanges) == (0, 1, pytest.approx(180))


def test_exact_up_to_200_a_side():
    result = forecast(duel(0, (200, 200)))
    assert (result.exact, result.active) == (True, pytest.approx(0.5))
    assert not duel(0, (201, 200)).exact


@pytest.mark.parametrize("options", [{}, {"simultaneous": True, "penalties": True}])
def test_the_estimate_is_close_to_the_exact_answer(options, monkeypatch):
    case = duel(0, (260, 240), **options)
    estimate = forecast(case)
    monkeypatch.setattr(duels, "EXACT_STATES", 10**6)
    exact = forecast(case)
    assert (estimate.exact, exact.exact) == (False, True)
    assert estimate[:4] == pytest.approx(exact[:4], abs=0.03)
    assert estimate.exchanges == pytest.approx(exact.exchanges, rel=0.02)


@pytest.mark.parametrize(
    "case",
    [
        duel(0, (12, 12), simultaneous=True),
        duel(0, (30, 28), armours=(4, 4), penalties=True),
        duel(4, (3, 150), (0, 0), (0, 3), simultaneous=True, penalties=True),
        Duel(0, Duellist(9, 30, shield=25), Duellist(20, 24), rules=HouseRules(penalties=True)),
        Duel(
            0,
            Duellist(12, 12, wounds=False),
            Duellist(9, 9),
            rules=HouseRules(penalties=True, half_penalty=0, quarter_penalty=-9),
        ),
    ],
)
def test_the_estimate_follows_penalties_shields_and_rare_blows(case, monkeypatch):
    exact = forecast(case)
    monkeypatch.setattr(duels, "EXACT_STATES", 0)
    estimate = forecast(case)
    assert estimate[:4] == pytest.approx(exact[:4], abs=0.03)
    assert estimate.exchanges == pytest.approx(exact.exchanges, rel=0.04)
    assert forecast(case) == estimate


def test_the_estimate_finds_a_stalemate_that_a_wound_brings(monkeypatch):
    rules = HouseRules(penalties=True, half_penalty=-3, quarter_penalty=0)
    case = Duel(5, Duellist(6, 12, wounds=False), Duellist(9, 9, weapon=3), rules=rules)
    exact = forecast(case)
    assert exact.stalemate == pytest.approx(5 / 6)
    monkeypatch.setattr(duels, "EXACT_STATES", 0)
    estimate = forecast(case)
    assert (estimate.stalemate, estimate.exchanges) == (pytest.approx(exact.stalemate, abs=0.03), None)


def test_the_longest_duel_takes_few_steps():
    """One blow in 36 exchanges lands, for one point."""
    case = duel(0, (9999, 9999), armours=(99, 4))
    assert forecast(case) == Forecast(1, 0, 0, 0, pytest.approx(36 * 9999), exact=False)
    assert len(list(duels.forecasting(duel(0, (9999, 9999), armours=(4, 4))))) < 200
