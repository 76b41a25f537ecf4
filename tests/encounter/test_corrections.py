from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, health, refused, state
from tracker.encounter.actions.amend import Correct, Overrule, StrikeOut
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.state.revision import Revision
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules


def test_a_correction_flips_the_winner_under_the_rules_of_its_time(campaign):
    entry = exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.change_rules(HouseRules(margin_factor=3))
    for _ in range(40):
        campaign.do(NextRound())
    before = state(campaign)
    campaign.do(Correct(entry.id, Revision(Roll(2)), Revision(None)))
    assert health(campaign, LUCILE, SCHMURF) == [12, 21]
    assert campaign.timeline.entry(entry.id).original == entry.event
    campaign.undo()
    assert state(campaign) == before


def test_later_exchanges_keep_their_dice_and_are_flagged(campaign):
    first = exchange(campaign, FERNAND, WHELP, 7)
    later = exchange(campaign, WHELP, FERNAND, 10)
    campaign.do(Overrule(first.id, 0, 9))
    flagged = campaign.timeline.entry(later.id)
    assert (flagged.exchange, [each.id for each in flagged.already_out]) == (later.exchange, [WHELP])


def test_striking_out_and_reinstating(campaign):
    entry = exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.do(StrikeOut(entry.id))
    assert (health(campaign, SCHMURF), campaign.timeline.fight.turns.spent) == ([21], {})
    campaign.do(StrikeOut(entry.id, struck_out=False))
    assert campaign.timeline.entry(entry.id) == entry


def test_a_tie_cannot_be_given_damage(campaign):
    entry = exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.do(Overrule(entry.id, 0, 2))
    campaign.do(Correct(entry.id, Revision(Roll(4), overrule=2), Revision(None)))
    assert health(campaign, SCHMURF) == [21]
    with refused("no_blow"):
        campaign.do(Overrule(entry.id, 0, 2))


def test_steps_played_over_can_be_brought_back(campaign):
    exchange(campaign, LUCILE, SCHMURF, 9)
    exchange(campaign, LUCILE, SCHMURF, 9)
    lost = state(campaign)
    campaign.undo()
    campaign.undo()
    exchange(campaign, LUCILE, SCHMURF, 4)
    instead = state(campaign)
    (line,) = campaign.history().set_aside()
    assert (len(line), len(campaign.would_bring_back(line[-1].id))) == (2, 2)
    campaign.bring_back(line[-1].id)
    assert state(campaign) == lost
    assert [len(each) for each in campaign.history().set_aside()] == [1]
    campaign.undo()
    assert state(campaign) == instead
