"""Telling a newcomer that the fight on screen is a demo, and how to start their own."""

from PySide6.QtCore import QObject

from tracker.demo import DEMO_NAME
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.notices import Notices, Remedy

_DISMISSED = "welcomed"


class Welcome(QObject):
    """It goes once the campaign has another encounter, or for good when the GM closes it."""

    def __init__(self, context: Context, actions: Actions, notices: Notices) -> None:
        super().__init__(notices)
        self._context, self._actions, self._notices = context, actions, notices
        self._dismissed = bool(context.style.preferences.text(_DISMISSED))
        context.session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lang, session, actions = self._context.lang, self._context.session, self._actions
        demo = len(session.campaign.encounters) == 1 and session.fight.name in (DEMO_NAME, lang.tr(DEMO_NAME))
        if self._dismissed or not demo:
            self._notices.post("demo", "")
        elif "demo" not in self._notices.texts:
            remedies: list[Remedy] = [
                (lang.tr("Start my own fight"), actions["new_encounter"].trigger),
                (actions.label("manual"), actions["manual"].trigger),
                (lang.tr("Close"), self._dismiss),
            ]
            text = lang.tr("This fight is a demo. Try anything: {key} undoes it.", key=actions.key("undo"))
            self._notices.post("demo", text, remedies, "advice")

    def _dismiss(self) -> None:
        self._dismissed = True
        self._context.style.preferences.set(_DISMISSED, "yes")
        self._refresh()
