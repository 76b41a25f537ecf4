"""What an older format left unwritten keeps the meaning that it had."""

import json
import shutil
from pathlib import Path

from tests.support.play import LUCILE, SCHMURF, health
from tracker.campaign import Campaign
from tracker.encounter.actions.amend import StrikeOut
from tracker.encounter.actions.rounds import NextRound
from tracker.imports.reading import read_pasted

SAMPLES = Path(__file__).parent / "samples"


def test_a_condition_ended_by_hand_has_not_run_out(campaign):
    exported = json.loads((SAMPLES / "format-1.json").read_text(encoding="utf-8"))
    exported["events"] += [
        {"type": "ConditionGiven", "who": LUCILE, "condition": {"name": "Prone"}},
        {"type": "ConditionEnded", "who": LUCILE, "name": "Prone"},
    ]
    sent = read_pasted(json.dumps(exported))
    campaign.new_encounter(sent.name, sent.events)
    ends = [entry.event for entry in campaign.timeline.entries if entry.kind == "condition_end"]
    assert [(each.name, each.expired) for each in ends] == [("Stunned_*", True), ("Prone", False)]


def test_format_2_gets_the_identities_and_rules_that_it_left_to_the_replay(tmp_path, backups):
    """The demo with a struck test, two imports of it with a host each, then a copy in which the heroes only rested."""
    path = Path(shutil.copyfile(SAMPLES / "format-2-identities.opposition", tmp_path / "old.opposition"))
    with Campaign.open(path, backups) as campaign:
        assert (campaign.encounter, campaign.players_encounter) == (4, 3)
        campaign.open_encounter(2)
        campaign.do(NextRound())
        assert health(campaign, SCHMURF) == [21]
        campaign.open_encounter(1)
        assert campaign.timeline.entries[-1].wounds[0][1:] == (4, "critical")
        campaign.do(StrikeOut(next(each.id for each in campaign.timeline.entries if each.struck_out), False))
        tests = campaign.timeline.fight.extended_tests.values()
        assert [(each.last.intent.label, each.total) for each in tests] == [("Door", 2), ("Safe", 2)]
