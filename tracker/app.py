"""Starting the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from tracker import __version__
from tracker.base.refusal import Refusal
from tracker.campaign import Campaign
from tracker.locations import CAMPAIGN_SUFFIX, data_folder, path_from
from tracker.models.job import share_the_interpreter
from tracker.models.preferences import Preferences
from tracker.phones.address import Place
from tracker.storage.backups import Backups
from tracker.storage.failures import refusing
from tracker.text.refusals import explain
from tracker.widgets.campaigns.files import another_campaign, open_for_play
from tracker.widgets.parts.appearance import Appearance
from tracker.widgets.shell.faults import FaultReporter
from tracker.widgets.shell.main_window import MainWindow


class _FinderOpens(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file().endswith(CAMPAIGN_SUFFIX):
            self._window.files.open(path_from(event.file()))
        return False


def _first_campaign(path: Path | None, demo: bool, appearance: Appearance, backups: Backups) -> Campaign | None:
    """The one named, else the last one used, else a new one with the demo. None if the GM gives up."""
    lang, recent, create = appearance.style.lang, appearance.preferences.recent, True
    try:
        if path is None and recent:
            path, create = recent[0], False
        elif path is None:
            path = data_folder() / path_from(lang.tr("My campaign") + CAMPAIGN_SUFFIX)
            with refusing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
            demo = demo or not path.exists()
        return open_for_play(path, backups, lang, create, demo)
    except Refusal as refusal:
        if sys.stderr is not None:
            print(explain(lang, refusal), file=sys.stderr, flush=True)
        if QApplication.platformName() == "offscreen":
            return None  # Nobody can see a dialog.
        return another_campaign(appearance, backups, refusal, path)


def start(application: QApplication, path: Path | None, demo: bool, language: str | None) -> MainWindow | None:
    application.setCursorFlashTime(0)  # A blinking cursor would wake an idle laptop twice a second.
    share_the_interpreter()
    appearance = Appearance(application, Preferences(data_folder()), language)
    application.setWindowIcon(appearance.style.theme.pixmap("app", "text", 128))
    backups = Backups(data_folder() / "backups")
    campaign = _first_campaign(path, demo, appearance, backups)
    if campaign is None:
        return None
    window = MainWindow(appearance, backups, campaign)
    window.show()
    window.activateWindow()
    return window


def run(path: Path | None, demo: bool, language: str | None, share: Place | None = None) -> int:
    # Qt's loop would keep Ctrl+C from Python until the next event. Everything is already saved, so just go.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(["opposition-tracker", "-style", "Fusion"])
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("opposition-tracker")
    faults = FaultReporter(data_folder() / "errors.log", application)
    sys.excepthook = faults.record
    window = start(application, path, demo, language)
    if window is None:
        return 2
    faults.report_in(window)
    if share is not None and window.context.session.attempt(lambda: window.sharing.start(share)):
        print(window.sharing.url, flush=True)
    if sys.platform == "darwin":
        application.installEventFilter(_FinderOpens(window))
    return application.exec()
