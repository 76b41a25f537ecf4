"""What every panel and dialog is given."""

from typing import NamedTuple

from tracker.models.matchup import Matchup
from tracker.models.notices import NoticeBoard
from tracker.models.preferences import Preferences
from tracker.models.round_runner import RoundRunner
from tracker.models.saving import Saving
from tracker.models.session import Session
from tracker.models.sharing import Sharing
from tracker.models.view_state import ViewState
from tracker.text.language import Language
from tracker.widgets.parts.theme import Theme


class Style(NamedTuple):
    """Enough for a window that needs no campaign."""

    lang: Language
    theme: Theme
    preferences: Preferences


class Context(NamedTuple):
    style: Style
    session: Session
    matchup: Matchup
    runner: RoundRunner
    sharing: Sharing
    notices: NoticeBoard
    saving: Saving
    view: ViewState

    @property
    def lang(self) -> Language:
        return self.style.lang

    @property
    def theme(self) -> Theme:
        return self.style.theme
