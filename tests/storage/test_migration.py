"""What format 1 left unwritten keeps the meaning that it had."""

import json
from pathlib import Path

from tests.support.play import LUCILE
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
