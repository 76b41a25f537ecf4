"""What every format is given, what it is spared, and that its work can be stopped."""

import pytest

from tests.support.evening import play_evening
from tests.support.play import play_rich_fight
from tracker.base.progress import Cancelled
from tracker.encounter.actions.amend import Annotate
from tracker.exports import outline
from tracker.exports.chronicle import build_chronicle
from tracker.exports.evenings import evenings_of
from tracker.exports.formats import FORMATS
from tracker.exports.report import Options, build_report
from tracker.text.language import Language

WITHOUT_QT = [key for key in FORMATS if key != "pdf"]


class Listening(Language):
    def __init__(self):
        super().__init__()
        self.asked = set()

    def tr(self, message, /, **values):
        self.asked.add(message)
        return super().tr(message, **values)


def kinds(blocks):
    return " ".join(type(block).__name__ for block in blocks)


def test_the_order_of_a_chronicle(campaign):
    play_evening(campaign)
    archive = campaign.played()
    chronicle = build_chronicle(archive, evenings_of(archive), Language(), Options())
    blocks = list(outline.blocks(chronicle))
    assert kinds(blocks) == "Cover Contents Encounter Encounter Encounter Heroes Credit"
    assert kinds(blocks[2].blocks) == "Roster Round Round Round Outcome Statistics HealthByRound"
    on_paper = outline.blocks(chronicle, on_paper=True)
    assert kinds(on_paper) == "Cover Contents Heroes Encounter Encounter Encounter Sheets Credit"


@pytest.mark.parametrize(("key", "worded"), [("md", True), ("json", False), ("csv", False), ("xlsx", False)])
def test_data_words_no_roster_and_no_closing_sentence(campaign, key, worded):
    play_rich_fight(campaign)
    FORMATS[key].write(build_report(campaign.timeline, lang := Listening(), Options()))
    prose = {"Roster at the start", "At the end of the round, {clauses}.", "Mean roll (against 7)"}
    assert lang.asked & prose == (prose if worded else set())


@pytest.mark.parametrize("key", WITHOUT_QT)
def test_writing_can_be_stopped(campaign, key):
    def stop(share):
        raise Cancelled

    play_rich_fight(campaign)
    with pytest.raises(Cancelled):
        FORMATS[key].write(build_report(campaign.timeline, Language(), Options()), stop)


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("key", ["md", "csv", "json"])
def test_players_read_the_note_of_a_round_only_if_it_is_public(campaign, key, public):
    campaign.do(Annotate(campaign.timeline.entries[0].id, "Rain falls", public))
    for players in (False, True):
        text = FORMATS[key].write(build_report(campaign.timeline, Language(), Options(players)))
        assert ("Rain falls" in text) == (public or not players)
