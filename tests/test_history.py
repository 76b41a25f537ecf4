"""Where an undo stops, and what is set aside."""

from tests.support.play import LUCILE, SCHMURF, exchange, health
from tracker.encounter.actions.health import Wound


def test_neighbouring_groups_are_undone_one_at_a_time(campaign):
    for group in (100, 100, 200, 200):
        campaign.do(Wound((SCHMURF,), 1), group)
    campaign.undo(whole_group=True)
    assert health(campaign, SCHMURF) == [19]


def test_a_line_brought_back_and_played_on_is_set_aside_once(campaign):
    exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.undo()
    exchange(campaign, LUCILE, SCHMURF, 5)
    (first,) = campaign.history().set_aside()
    campaign.bring_back(first[-1].id)
    campaign.undo()
    campaign.undo()
    campaign.bring_back(first[-1].id)
    campaign.do(Wound((SCHMURF,), 1))
    campaign.undo()
    campaign.undo()
    exchange(campaign, LUCILE, SCHMURF, 4)
    lines = [[step.action for step in line] for line in campaign.history().set_aside()]
    assert lines == [["exchange", "wound"], ["exchange"]]
