"""Edge cases of play between fights."""

from tests.support.play import FERNAND, LUCILE, SCHMURF
from tracker.encounter.actions.amend import Correct
from tracker.encounter.actions.ending import End
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.party import ResolveParty
from tracker.encounter.state.revision import Revision
from tracker.encounter.state.setup import Setup
from tracker.rules.dice import Roll


def test_the_opponent_is_never_given_dice(campaign):
    setup = Setup().as_party_test((LUCILE, FERNAND), "perception", "").against(SCHMURF, None, campaign.timeline.fight)
    campaign.do(ResolveParty(setup, {LUCILE: Roll(2), FERNAND: Roll(9)}))
    campaign.do(Correct(campaign.timeline.lines[-1].id, Revision(Roll(12)), Revision(Roll(5))))
    rolls = [[side.roll for side in each.exchange.participants] for each in campaign.timeline.lines[-1].rolls]
    assert rolls == [[Roll(12), None], [Roll(9), None]]


def test_sparring_after_the_end_is_a_test_and_spends_no_turn(campaign):
    campaign.do(End())
    campaign.do(Resolve(LUCILE, FERNAND, Roll(7), wounding=False))
    assert (campaign.timeline.fight.outcome, campaign.timeline.fight.turns.spent) == ("undecided", {})
