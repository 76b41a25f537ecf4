"""What the players are shown is stored, and undone."""

import pytest

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, refused
from tracker.campaign import Campaign
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.amend import Annotate
from tracker.encounter.actions.health import Rest, Wound
from tracker.encounter.actions.roster import Hide
from tracker.encounter.actions.showing import Show
from tracker.encounter.actions.transfert import EnterHost
from tracker.encounter.log.public import PublicProjection
from tracker.encounter.log.public_view import public_view
from tracker.encounter.state import turns
from tracker.encounter.state.intent import (
    AreaAttack,
    TransferTest,
)
from tracker.exports.chronicle import build_chronicle
from tracker.exports.evenings import evenings_of
from tracker.exports.report import Options
from tracker.text.language import Language

DEMO, FINALE = 1, 2


def shown(campaign):
    """The same in the window and after a restart."""
    assert Campaign.view(campaign.path).players_encounter == campaign.players_encounter
    return campaign.players_encounter


def test_only_a_sole_encounter_shows_by_itself(campaign):
    assert shown(campaign) == DEMO
    campaign.duplicate_encounter(DEMO)
    assert shown(campaign) == 0
    campaign.delete_encounter(DEMO)
    assert shown(campaign) == 0


def test_undoing_a_roll_takes_its_encounter_off_the_screens(campaign):
    exchange(campaign, LUCILE, SCHMURF, 4)
    campaign.duplicate_encounter(DEMO)
    exchange(campaign, LUCILE, SCHMURF, 4)
    assert shown(campaign) == FINALE
    campaign.undo()
    assert shown(campaign) == DEMO
    campaign.redo()
    assert shown(campaign) == FINALE


@pytest.mark.parametrize("command", [Rest(), Wound((LUCILE,), 1), EnterHost(SCHMURF, FERNAND)])
def test_what_is_done_while_preparing_shows_nothing(campaign, command):
    exchange(campaign, SCHMURF, LUCILE, 12)
    campaign.duplicate_encounter(DEMO)
    campaign.do(command)
    assert shown(campaign) == DEMO
    archive = campaign.played()
    chronicles = (build_chronicle(archive, evenings_of(archive), Language(), Options(each)) for each in (False, True))
    assert [len(each.reports) for each in chronicles] == [2, 1]
    exchange(campaign, LUCILE, 4, 4)
    assert shown(campaign) == FINALE


def test_a_waiting_screen_lasts_through_play_unless_it_was_chosen_before_play(campaign):
    campaign.do(Show(in_sight=False))
    assert shown(campaign) == 0
    exchange(campaign, LUCILE, SCHMURF, 4)
    assert shown(campaign) == DEMO
    campaign.do(Show(in_sight=False))
    exchange(campaign, LUCILE, SCHMURF, 4)
    assert shown(campaign) == 0
    campaign.duplicate_encounter(DEMO)
    campaign.do(Show())
    assert (shown(campaign), campaign.status(FINALE)) == (FINALE, "prepared")
    campaign.open_encounter(DEMO)
    exchange(campaign, LUCILE, SCHMURF, 4)
    assert shown(campaign) == DEMO


def test_a_players_chronicle_of_nothing_shown_is_refused(campaign):
    campaign.do(Wound((LUCILE,), 1))
    archive = campaign.played()
    with refused("nothing_played"):
        build_chronicle(archive, evenings_of(archive), Language(), Options(players=True))


def test_a_hero_secretly_possessed_is_not_shown_against_a_friend(campaign):
    campaign.do(EnterHost(SCHMURF, LUCILE))
    fight, rules = campaign.timeline.fight, campaign.rules
    setup = turns.next_turn(fight, rules)
    assert (setup.active, setup.reactive) == (LUCILE, FERNAND)
    view = public_view(campaign.timeline, rules, setup)
    assert view.active.side != view.reactive.side


@pytest.mark.parametrize("secret", ["attacker", "target", "transfert"])
def test_a_public_note_waits_until_all_of_its_entry_is_seen(campaign, secret):
    campaign.add_character(Sheet("Sniper", "Foes", score=20), hidden=secret != "transfert")
    if secret == "transfert":
        entry = exchange(campaign, 7, LUCILE, 12, intent=TransferTest())
    elif secret == "attacker":
        entry = exchange(campaign, 7, LUCILE, 4)
    else:
        entry = exchange(campaign, LUCILE, SCHMURF, 9, intent=AreaAttack(), others=(7,))
    campaign.do(Annotate(entry.id, "The sniper fires", public=True))
    seen = PublicProjection(campaign.timeline.fight, campaign.rules).entry(campaign.timeline.entry(entry.id))
    assert (bool(seen.wounds), seen.note) == (True, "")


def test_a_note_on_someone_since_hidden_goes_with_them(campaign):
    entry = exchange(campaign, SCHMURF, LUCILE, 12)
    campaign.do(Annotate(entry.id, "It leaps", public=True))
    notes = []
    for hidden in (True, False):
        campaign.do(Hide((SCHMURF,), hidden))
        notes.append(PublicProjection(campaign.timeline.fight, campaign.rules).note(campaign.timeline.entry(entry.id)))
    assert notes == ["", "It leaps"]


def test_nobody_is_proposed_a_foe_who_seems_to_be_a_friend(campaign):
    campaign.do(EnterHost(SCHMURF, FERNAND))
    setup = turns.next_turn(campaign.timeline.fight, campaign.rules)
    assert (setup.active, setup.reactive) == (LUCILE, WHELP)


@pytest.mark.parametrize("leaving", ["undo", "deletion"])
def test_an_encounter_prepared_further_does_not_come_back_by_itself(campaign, leaving):
    campaign.duplicate_encounter(DEMO)
    campaign.do(Show())
    campaign.open_encounter(DEMO)
    exchange(campaign, LUCILE, SCHMURF, 4)
    campaign.open_encounter(FINALE)
    campaign.add_character(Sheet("Traitor"))
    campaign.open_encounter(DEMO)
    campaign.undo() if leaving == "undo" else campaign.delete_encounter(DEMO)
    assert shown(campaign) == 0


def test_a_rest_elsewhere_leaves_a_waiting_screen_alone(campaign):
    exchange(campaign, SCHMURF, LUCILE, 12)
    campaign.do(Show(in_sight=False))
    campaign.duplicate_encounter(DEMO)
    campaign.do(Rest())
    campaign.open_encounter(DEMO)
    exchange(campaign, LUCILE, SCHMURF, 4)
    assert shown(campaign) == 0


def test_an_empty_encounter_that_is_deleted_leaves_the_other_one_sole(campaign):
    campaign.new_encounter("Mistake")
    campaign.delete_encounter(FINALE)
    assert shown(campaign) == DEMO
