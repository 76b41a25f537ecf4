"""Within an encounter a name means one combatant."""

from contextlib import suppress
from operator import itemgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.play import LUCILE, names, play_on
from tracker.base.refusal import Refusal
from tracker.base.spelling import fold
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.encounter import Named, Resumed
from tracker.encounter.actions.roster import Add, Duplicate, Edit, Hide, Recruit, Remove
from tracker.encounter.actions.rounds import NextRound, RoundStarted
from tracker.encounter.log.timeline import Timeline, numbered

GUARD = Sheet("Guard", "Foes")


@pytest.fixture
def gate(campaign):
    """Three guards, in play."""
    campaign.new_encounter("Gate")
    campaign.add_character(GUARD, 3)
    campaign.do(NextRound())
    return campaign


def test_a_number_seen_in_play_is_never_given_again(gate):
    gate.do(Remove((3,)))
    gate.add_character(GUARD)
    gate.add_character(Sheet("guard 2", "Foes"))
    assert names(gate) == ["Guard 1", "Guard 2", "Guard 4", "guard 5"]


def test_copies_pass_over_a_number_that_was_typed_into_a_name(campaign):
    campaign.new_encounter("Gate")
    campaign.add_character(Sheet("Guard 2"))
    campaign.add_character(GUARD, 2)
    assert names(campaign) == ["Guard 2", "Guard 1", "Guard 3"]


def test_one_who_hides_in_play_keeps_their_number_and_the_unseen_take_none(gate):
    gate.add_character(GUARD, hidden=True)
    gate.do(Hide((2,)))
    gate.add_character(GUARD)
    assert names(gate) == ["Guard 1", "Guard 2", "Guard 3", "Guard A", "Guard 4"]
    gate.do(Hide((2, 4), hidden=False))
    assert names(gate) == ["Guard 1", "Guard 2", "Guard 3", "Guard 5", "Guard 4"]


def test_a_hero_keeps_their_name(campaign):
    campaign.do(NextRound())
    hero = campaign.timeline.fight.get(LUCILE).hero
    campaign.do(Duplicate((LUCILE,)))
    assert names(campaign)[::6] == ["Lucile", "Lucile 2"]
    campaign.do(Remove((LUCILE,)))
    campaign.add_from_library({hero: 1})
    assert names(campaign)[-2:] == ["Lucile 2", "Lucile"]


@settings(max_examples=150)
@given(st.data())
def test_no_name_is_shared_or_passed_on(data):
    timeline = Timeline(numbered([Named("Fight"), RoundStarted(1)]))
    sheets = st.builds(Sheet, st.sampled_from(["Guard", "guard", "Guard 2", "Guard A", "Wolf"]))
    play_on(timeline, Add((Recruit(GUARD, data.draw(st.integers(1, 3))),)))
    timeline.splice(0, numbered([Resumed(1)], after=timeline.events[-1].id))
    seen = {}
    for _ in range(12):
        present = timeline.fight.combatants.values()
        assert len({fold(each.name) for each in present}) == len(present)
        assert all(seen.setdefault(fold(each.name), each.id) == each.id for each in present if not each.hidden)
        who = st.tuples(st.sampled_from([*timeline.fight.combatants] or [1]))
        add = st.builds(Add, st.tuples(st.builds(Recruit, sheets, st.integers(1, 2), hidden=st.booleans())))
        others = (st.builds(Remove, who), st.builds(Hide, who, st.booleans()), st.builds(Duplicate, who))
        with suppress(Refusal):
            play_on(timeline, data.draw(st.one_of(add, *others, st.builds(Edit, who.map(itemgetter(0)), sheets))))
