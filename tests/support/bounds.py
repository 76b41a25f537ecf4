"""Trying a check on both sides of its limits."""

from tests.support.play import refused


def check_refusal(check, argument, code, **values):
    with refused(code) as caught:
        check(argument)
    assert caught.value.values == values


def check_bounds(check, field, low, high):
    check(low)
    check(high)
    for figure in (low - 1, high + 1):
        check_refusal(check, figure, "out_of_range", field=field, value=figure, low=low, high=high)


def check_length(check, field, limit=200, required=False):
    check("x" * limit)
    check_refusal(check, "x" * (limit + 1), "too_long", field=field, length=limit + 1, limit=limit)
    if required:
        check_refusal(check, " ", "empty", field=field)
