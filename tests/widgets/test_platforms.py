"""What macOS and Windows do to the window, played on any system."""

import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTemporaryDir
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtPrintSupport import QPrinter

from tests.support.play import refused
from tests.support.processes import run
from tracker.base.refusal import Refusal
from tracker.widgets.campaigns.trouble import TroubleDialog
from tracker.widgets.reports.printer import ask_for_printer, file_of


def test_a_shared_menu_bar_does_not_play_behind_the_manual(gm):
    actions = gm.workspace.commands
    for name in actions.items:
        actions[name].setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
    gm.press("9 Enter F1")
    gm.qtbot.waitUntil(gm.dialog.isActiveWindow)
    before = gm.health, gm.log
    gm.dialog.text.setFocus()
    gm.press("Ctrl+Down Ctrl+Up Ctrl+Up N Ctrl+Z")
    assert (gm.health, gm.log) == before


def test_only_quit_and_about_move_to_the_application_menu(gm):
    actions = gm.workspace.commands
    special = {name for name in actions.items if actions[name].menuRole() != QAction.MenuRole.NoRole}
    assert special == {"quit", "about", "cut", "copy", "paste", "select_all"}


def test_the_edit_menu_works_on_whatever_has_the_focus(gm):
    gm.press("9 Enter Ctrl+F")
    gm.type("Luc")
    for name in ("select_all", "cut", "paste", "paste"):
        gm.workspace.commands[name].trigger()
    assert gm.focus.text() == "LucLuc"
    gm.press("Esc F7 End Ctrl+C")
    assert "Lucile wounds Schmurf" in QGuiApplication.clipboard().text()
    gm.press("F6 Ctrl+A")
    assert len(gm.workspace.roster.view.selected()) == 6


def test_windows_file_port_is_no_path(qapp, monkeypatch):
    monkeypatch.setattr(QPrinter, "outputFileName", lambda _: "FILE:")
    assert file_of(QPrinter()) is None


def test_where_there_is_no_printer_the_gm_is_told(gm, monkeypatch):
    gm.press("Ctrl+P")
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    with monkeypatch.context() as windows, refused("no_printer_set_up"):
        windows.setattr(sys, "platform", "win32")
        ask_for_printer(gm.dialog, "Ambush")


def test_a_second_double_click_is_answered_by_close_and_not_by_quit(gm, backups):
    dialog = TroubleDialog(gm.window.context, None, backups, Refusal("already_open", path=gm.path), gm.path)
    gm.qtbot.addWidget(dialog)
    assert (dialog.leave.text(), dialog.leave.isDefault()) == ("Close", True)


def test_a_preview_is_written_before_the_event_loop_turns(gm):
    gm.press("Ctrl+P")
    folder, printer = QTemporaryDir(), QPrinter()
    printer.setOutputFileName(folder.filePath("Ambush.pdf"))
    gm.dialog.print_on(printer)
    assert Path(printer.outputFileName()).read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("moment", ["__init__", "double_clicked"])
def test_a_campaign_double_clicked_at_launch_opens_however_early_it_comes(campaign, moment):
    campaign.close()
    script = f"""
import os, sys
from PySide6.QtGui import QFileOpenEvent
from tracker import app

step = app.Application.{moment}
def then_double_click(application):
    result = step(application)
    application.sendEvent(application, QFileOpenEvent(sys.argv[1]))
    return result
def tell(application):
    print(application._window.context.session.campaign.path.samefile(sys.argv[1]), flush=True)
    os._exit(0)
app.Application.{moment}, app.Application.exec = then_double_click, tell
app.run(None, False, "en")
"""
    result = run("-c", script, campaign.path, program=(sys.executable,), QT_QPA_PLATFORM="offscreen")
    assert result.stdout == "True\n", result.stderr
