"""An encounter is replayed when it is first looked at, which takes a while if its log is long."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.widgets.parts.context import Context
from tracker.widgets.parts.please_wait import wait_for


def read_encounter(context: Context, parent: QWidget, encounter: int) -> None:
    campaign = context.session.campaign
    text = context.lang.tr("Opening “{name}”…", name=campaign.encounters[encounter].summary.name)
    wait_for(context.style, parent, text, partial(campaign.timeline_of, encounter))
