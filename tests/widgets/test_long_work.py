"""Work that outlasts a key press: it can be stopped, gives the same answer, and leaves nothing behind."""

import gc
import threading
import weakref

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from tests.support.play import play_rich_fight
from tracker.base.progress import finish
from tracker.base.refusal import Refusal
from tracker.encounter.actions.amend import StrikeOut
from tracker.encounter.actions.rounds import NextRound
from tracker.exports.report import Options, build_report, build_statistics
from tracker.models import log, log_search
from tracker.models.job import Worker
from tracker.models.log_search import LogFilter, LogSearch
from tracker.text.language import Language
from tracker.widgets.parts.please_wait import PleaseWait, wait_for


class Data:
    pass


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def slow_search(monkeypatch):
    """Every entry takes a slice. It must come before the window."""
    monkeypatch.setattr(log, "_SLICE", -1)
    monkeypatch.setattr(log_search, "_BETWEEN_PAUSES", 1)


@pytest.mark.parametrize("cancelled", [False, True])
@pytest.mark.parametrize("refuses", [False, True])
def test_a_job_that_has_ended_holds_nothing(qtbot, no_collector, cancelled, refuses):
    qtbot.addWidget(owner := QWidget())
    worker, go, held = Worker(owner), threading.Event(), []

    def work(progress):
        held.append(weakref.ref(data := Data()))
        go.wait()
        if refuses:
            raise Refusal("no_entry")
        progress(0.5)
        return data

    worker.start(work, lambda _: None)
    if cancelled:
        worker.cancel()
    go.set()
    qtbot.waitUntil(lambda: bool(held) and held[0]() is None)


def test_a_long_search_shows_its_progress_follows_play_and_can_be_stopped(slow_search, gm):
    gm.press("9 Enter N 4 Enter")
    panel, everything = gm.workspace.log, gm.log
    panel.search.setText("wounds")
    assert (panel.progress.isVisible(), gm.log) == (True, everything)
    panel.progress.stop.click()
    assert (panel.progress.isVisible(), panel.search.text(), gm.log) == (False, "", everything)
    panel.search.setText("lucile wounds schmurf")
    gm.qtbot.waitUntil(panel.progress.isHidden)
    assert gm.log == everything[:2]
    for _ in range(3):
        gm.workspace.commands["undo"].trigger()
    gm.qtbot.waitUntil(panel.progress.isHidden)
    assert (gm.log, panel.hint.isVisible()) == ([], True)


@pytest.mark.parametrize("wanted", [LogFilter("e w"), LogFilter(categories=("amended",)), LogFilter(who=2)])
def test_a_search_that_takes_over_finds_what_a_new_one_would(slow_search, campaign, wanted):
    play_rich_fight(campaign)
    search, first = LogSearch(Language()), next(each for each in campaign.timeline.entries if each.exchange)

    def check():
        entries = campaign.timeline.entries
        next(search.finding(entries, wanted), None)
        assert finish(search.finding(entries, wanted)) == finish(LogSearch(Language()).finding(entries, wanted))

    campaign.do(StrikeOut(first.id, not first.struck_out))
    for forward in (False, True):
        while campaign.step_to_move(forward):
            check()
            (campaign.redo if forward else campaign.undo)()
    check()


def test_the_statistics_are_those_of_the_whole_report(campaign):
    play_rich_fight(campaign)
    with campaign.together():
        for _ in range(130):
            campaign.do(NextRound())
    report = build_report(campaign.timeline, Language(), Options())
    table = report.statistics._replace(faces=())
    assert build_statistics(campaign.timeline, Language()) == (report.outcome, table, report.chart())


def test_the_window_answers_during_a_wait_but_takes_no_command(gm):
    go, seen, timer = threading.Event(), [], QTimer(gm.window, interval=1)

    def look():
        dialog = QApplication.activeModalWidget()
        dialog.reject()
        dialog.close()
        seen.append((type(dialog), dialog.isVisible()))
        timer.stop()
        go.set()

    def work():
        go.wait()
        raise Refusal("no_entry")

    timer.timeout.connect(look)
    timer.start()
    with pytest.raises(Refusal):
        wait_for(gm.window.context.style, gm.window, "", work)
    gm.settle()
    gm.press("9 Enter")
    assert (seen, len(gm.log)) == ([(PleaseWait, True)], 2)


def test_a_campaign_that_the_window_has_left_is_freed(no_collector, gm):
    gm.press("9 Enter")
    library = weakref.ref(gm.campaign.library)
    gm.command("read the campaign again")
    gm.settle()
    assert library() is None
