"""What the GM is told on opening a campaign: that some play is not in it, and where that is."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.campaign import Campaign
from tracker.locations import path_from
from tracker.models.notices import NoticeBoard, Remedy, Text
from tracker.models.preferences import Preferences
from tracker.models.saving import RESCUED, holding_text, in_lines
from tracker.storage.backups import Backups
from tracker.text.language import phrase

_OLDER = phrase("This file lacks some of what was played on this computer. An older copy may have replaced it.")
_EMPTY = phrase("This campaign is empty, but there are backups of an earlier one at this place.")
_IS_RESCUE = phrase("This is a rescue copy, among the backups. Save it where you keep your campaigns.")
_HAS_RESCUE = phrase(
    "A campaign’s file was replaced or gone while it was open. What the window held is safe in “{path}”."
)


def _adds_to(campaign: Campaign, rescue: Path) -> bool:
    try:
        return rescue != campaign.path and not campaign.continues(Campaign.view(rescue))
    except Refusal:
        return rescue.exists()


def tell_on_opening(
    campaign: Campaign,
    backups: Backups,
    preferences: Preferences,
    notices: NoticeBoard,
    open_file: Callable[[Path], object],
) -> None:
    """All in one notice, so that no part hides another."""
    lines: list[Text] = []
    remedies: list[Remedy] = []
    if (later := campaign.missing_backup(backups)) and later.overview:
        lines.append(lambda lang: lang.tr(_OLDER))
        lines.append(partial(holding_text, phrase("In the file"), campaign.overview(), None))
        lines.append(partial(holding_text, phrase("In the last backup"), later.overview, None))
        remedies.append("restore")
    elif campaign.is_blank and backups.newest_good(campaign.path):
        lines.append(lambda lang: lang.tr(_EMPTY))
        remedies.append("restore")
    lacking = bool(lines)
    if rescued := preferences.text(RESCUED):
        preferences.set(RESCUED, None)
    if rescued and _adds_to(campaign, path_from(rescued)):
        lines.append(lambda lang: lang.tr(_HAS_RESCUE, path=rescued))
        remedies.append((phrase("Open it"), partial(open_file, path_from(rescued))))
    elif campaign.path.is_relative_to(backups.root):
        lines.append(lambda lang: lang.tr(_IS_RESCUE))
        remedies.append("save_copy")
    if lacking:
        notices.post_once("backups", in_lines(lines), remedies, "alarm")
    elif lines:
        notices.post_once("rescued", in_lines(lines), remedies)
