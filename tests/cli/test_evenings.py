"""Which encounters `export --all` tells, under which evening, and what it refuses."""

import json
import sys

import pytest

from tests.support.evening import BRIDGE, MARKET, at, play_evening
from tests.support.play import LUCILE, SCHMURF, exchange
from tracker.campaign import Campaign
from tracker.cli import main
from tracker.encounter.actions.amend import Annotate, StrikeOut
from tracker.encounter.actions.ending import End
from tracker.exports.evenings import evenings_of
from tracker.storage.ledger import Ledger

AMBUSH = "Ambush at the transit point"


@pytest.fixture
def told(campaign, capsysbinary):
    def run(*options):
        assert main(["export", str(campaign.path), "--all", "--format", "json", *options]) == 0
        document = json.loads(capsysbinary.readouterr().out)
        names = [each["encounter"] for each in document["encounters"]]
        return [(each["date"], [names[place] for place in each["encounters"]]) for each in document["evenings"]]

    return run


@pytest.fixture
def refusal(campaign, capsys):
    def run(*options):
        assert main(["export", str(campaign.path), "--lang", "en", "--format", *options]) == 2
        out, error = capsys.readouterr()
        assert (out, error.count("\n")) == ("", 1)
        return error

    return run


def test_an_evening_past_midnight_is_never_split(campaign, told):
    play_evening(campaign)
    evening = ("2026-12-18", [AMBUSH, MARKET, BRIDGE])
    assert told() == told("--since", "2026-12-18") == [evening]
    with at("2026-12-19 20:00"):
        campaign.open_encounter(campaign.find_encounter("Next week"))
        exchange(campaign, 1, 3, 7)
    assert told() == [evening, ("2026-12-19", ["Next week"])]
    assert told("--since", "2026-12-19") == [("2026-12-19", ["Next week"])]


def test_tidying_up_the_next_day_is_no_evening(campaign, told):
    play_evening(campaign)
    with at("2026-12-20 10:00"):
        last = next(each for each in reversed(campaign.timeline.entries) if each.kind == "exchange")
        campaign.do(Annotate(last.id, "Typed the next day"))
        campaign.do(StrikeOut(last.id))
        campaign.do(End())
        exchange(campaign, 1, 2, 7)
        campaign.undo()
    assert len(evenings_of(campaign.played())) == 1


def test_a_resumed_encounter_is_told_once_and_belongs_to_both_evenings(campaign, told):
    play_evening(campaign)
    with at("2026-12-25 20:00"):
        campaign.open_encounter(campaign.find_encounter("Next week"))
        exchange(campaign, 1, 3, 7)
        campaign.open_encounter(campaign.find_encounter(BRIDGE))
        exchange(campaign, 1, 2, 7)
    assert told() == [("2026-12-18", [AMBUSH, MARKET, BRIDGE]), ("2026-12-25", ["Next week"])]
    assert told("--since", "2026-12-20") == [("2026-12-25", ["Next week", BRIDGE])]


@pytest.mark.parametrize(
    ("moments", "evenings"),
    [
        (["18 14:00", "18 23:00", "19 04:30"], 1),
        (["18 23:00", "19 03:00", "19 06:30", "19 08:00"], 1),
        (["18 23:00", "19 10:00"], 2),
        (["18 21:00", "11 21:00"], 2),
    ],
)
def test_where_an_evening_ends(campaign, moments, evenings):
    for moment in moments:
        with at(f"2026-12-{moment}"):
            exchange(campaign, LUCILE, SCHMURF, 4)
    assert len(evenings_of(campaign.played())) == evenings


def test_reading_keeps_no_encounter_and_later_play_changes_nothing(campaign, monkeypatch):
    play_evening(campaign)
    archive, entries = campaign.played(), campaign.timeline.entries
    exchange(campaign, 1, 2, 7)
    assert archive.timeline(campaign.encounter).entries == entries
    archive = Campaign.view(campaign.path).played()
    monkeypatch.delattr(Ledger, "history")
    assert [archive.timeline(key).fight.name for key in archive] == [AMBUSH, BRIDGE, MARKET]


def test_refusals(campaign, refusal):
    assert "Nothing has been played in this campaign yet" in refusal("md", "--all")
    play_evening(campaign)
    assert "that of Friday 18 December 2026" in refusal("md", "--all", "--since", "2026-12-19")
    assert "--since needs --all" in refusal("md", "--since", "2026-12-18")
    assert "--rounds is for one encounter" in refusal("md", "--all", "--rounds", "1")
    assert "--encounter is for one encounter" in refusal("md", "--all", "--encounter", AMBUSH)
    assert all("is not a date" in refusal("md", "--all", "--since", text) for text in ("18/12/2026", "2026-02-30", ""))


@pytest.mark.parametrize("key", ["xlsx", "pdf"])
def test_a_terminal_gets_no_binary_file(refusal, monkeypatch, key):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "Add -o" in refusal(key)
