"""What a phone is sent of scenes, party tests and the encounter's texts."""

import json

from msgspec.structs import replace

from tests.support.play import FERNAND, LUCILE, SCHMURF, exchange, ready_made
from tests.support.quiet_evening import new_scene, party_setup, party_test
from tracker.encounter.actions.conditions import GiveCondition
from tracker.encounter.actions.encounter import Describe
from tracker.encounter.actions.ending import End
from tracker.encounter.actions.roster import Hide
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.log.public import PublicProjection
from tracker.encounter.log.public_view import PublicStory, public_view
from tracker.encounter.state.fight import Texts
from tracker.phones.page import Content, view_json
from tracker.text.language import Language

HEROES = [LUCILE, FERNAND]
SPLIT = {LUCILE: 12, FERNAND: 2}


def sent(campaign, setup=None):
    timeline, rules = campaign.timeline, campaign.rules
    story = PublicStory(timeline.lines, PublicProjection(timeline.fight, rules))
    return json.loads(view_json(Content(public_view(timeline, rules, setup), story), Language()))


def test_a_scene_has_no_round_and_no_turn(campaign):
    new_scene(campaign)
    party_test(campaign, SPLIT)
    view = sent(campaign)
    assert "round " not in json.dumps(view).lower()
    assert [view[key] for key in ("round", "caption", "active", "following", "acted")] == ["", "", None, None, []]
    assert [(n["name"], n["dice"], n["passed"]) for n in view["last"]["rolls"]] == [
        ("Lucile", 12, True),
        ("Fernand", 2, False),
    ]


def test_the_story_has_rounds_only_from_the_first_attack_to_the_ending(campaign):
    party_test(campaign, SPLIT)
    exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.do(NextRound())
    exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.do(End())
    party_test(campaign, SPLIT)
    view = sent(campaign)
    parts = [(each["title"], len(each["lines"])) for each in view["story"]["rounds"]]
    assert (parts, view["acted"]) == ([("", 1), ("Round 2", 2), ("Round 1", 1), ("", 1)], [])


def test_a_party_test_in_hand_shows_who_rolls_and_nobody_hidden(campaign):
    setup = party_setup(campaign, HEROES, SCHMURF)
    keys = ("caption", "party", "active", "reactive", "following")
    assert [sent(campaign, setup)[key] for key in keys] == ["Party test", HEROES, LUCILE, SCHMURF, None]
    assert sent(campaign, replace(setup, left_out=frozenset([FERNAND])))["party"] == [LUCILE]
    campaign.do(Hide((SCHMURF,)))
    against_nobody = sent(campaign, party_setup(campaign, HEROES))
    assert sent(campaign, setup) == sent(campaign, party_setup(campaign, [SCHMURF, *HEROES])) == against_nobody
    assert sent(campaign, party_setup(campaign, HEROES, secret=True)) == sent(campaign)


def test_a_secret_party_test_reads_as_if_by_hand(campaign):
    party_test(campaign, SPLIT)
    party_test(campaign, {LUCILE: 2, FERNAND: 2}, secret=True, stake=ready_made("surprised"))
    in_secret = sent(campaign)
    campaign.undo()
    campaign.do(GiveCondition(tuple(HEROES), ready_made("surprised")))
    assert sent(campaign) == in_secret


def test_the_conclusion_waits_for_the_ending_and_the_preparation_never_comes(campaign):
    campaign.do(Describe(Texts("PREPARED", "OPENING", "CLOSING")))
    assert sent(campaign)["text"] == "OPENING"
    exchange(campaign, LUCILE, SCHMURF, 9)
    view = sent(campaign)
    assert (view["text"], view["story"]["rounds"][-1]["note"]) == ("", "OPENING")
    assert "CLOSING" not in json.dumps(view) + repr(public_view(campaign.timeline, campaign.rules))
    campaign.do(End())
    assert sent(campaign)["text"] == "CLOSING" and "PREPARED" not in json.dumps(sent(campaign))
