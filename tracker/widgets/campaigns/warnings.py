"""Telling the GM when the file and the window do not hold the same campaign, and where each side is."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.base.refusal import Refusal
from tracker.campaign import Campaign, Change
from tracker.locations import path_from, readable
from tracker.models.preferences import Preferences
from tracker.storage.ledger import Overview
from tracker.storage.writer import REPLACED
from tracker.text.encounters import progress_text
from tracker.text.entries import describe
from tracker.text.language import Language, dotted
from tracker.text.refusals import explain
from tracker.widgets.campaigns.files import CampaignFiles
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.notices import Notices, Remedy

_RESCUED = "rescued"
"""The preference that carries a rescue copy over to the next campaign opened, even after quitting."""


def remember_rescue(preferences: Preferences, campaign: Campaign) -> None:
    if campaign.rescue_copy is not None:
        preferences.set(_RESCUED, readable(str(campaign.rescue_copy)))


def _progress(lang: Language, overview: Overview) -> str:
    return progress_text(lang, overview.encounter, overview.round, overview.last_action, overview.last_action_at)


def _side(lang: Language, campaign: Campaign) -> str:
    """With the last line of its log, which says more than the kind of the last action."""
    last = campaign.timeline.entries[-1:] if campaign.encounter else []
    told = [
        lang.tr("log ends with “{line}”", line=describe(lang, each).headline) for each in last if each.kind != "round"
    ]
    return dotted(_progress(lang, campaign.overview()), *told)


class FileWarnings(QObject):
    def __init__(self, context: Context, actions: Actions, notices: Notices, files: CampaignFiles) -> None:
        super().__init__(notices)
        self._context, self._actions, self._notices, self._files = context, actions, notices, files
        context.session.save_failed.connect(self._failed)
        context.session.file_replaced.connect(self._replaced)
        context.session.changed.connect(self._follow)

    @property
    def _campaign(self) -> Campaign:
        return self._context.session.campaign

    def tell_on_opening(self) -> None:
        lang, preferences, backups = self._context.lang, self._context.style.preferences, self._files.backups
        restore: Remedy = (self._actions.label("restore"), self._actions["restore"].trigger)
        if (rescued := preferences.text(_RESCUED)) and path_from(rescued) != self._campaign.path:
            text = lang.tr(
                "A campaign’s file was replaced or gone while it was open. What the window held is safe in “{path}”.",
                path=rescued,
            )
            reopen = (lang.tr("Open it"), partial(self._files.open, path_from(rescued)))
            self._notices.post_once("rescued", text, [reopen])
        elif self._campaign.path.is_relative_to(backups.root):
            text = lang.tr("This is a rescue copy, among the backups. Save it where you keep your campaigns.")
            self._notices.post_once(
                "rescued", text, [(self._actions.label("save_copy"), self._actions["save_copy"].trigger)]
            )
        elif (later := self._campaign.missing_backup(backups)) and later.overview:
            lines = (
                lang.tr(
                    "This file lacks some of what was played on this computer. An older copy may have replaced it."
                ),
                lang.labelled(lang.tr("In the file"), _progress(lang, self._campaign.overview())),
                lang.labelled(lang.tr("In the last backup"), _progress(lang, later.overview)),
            )
            self._notices.post_once("backups", "\n".join(lines), [restore])
        elif self._campaign.is_blank and backups.newest_good(self._campaign.path):
            text = lang.tr("This campaign is empty, but there are backups of an earlier one at this place.")
            self._notices.post_once("backups", text, [restore])
        if rescued:
            preferences.set(_RESCUED, None)

    def _follow(self, change: Change) -> None:
        if change.added or change.undone:
            self._notices.post("saving", "")

    def _failed(self, refusal: Refusal) -> None:
        lang = self._context.lang
        self._tell(
            refusal, lang.tr("That could not be saved, so it was not done. {cause}", cause=explain(lang, refusal))
        )

    def _replaced(self, refusal: Refusal) -> None:
        self._tell(refusal, explain(self._context.lang, refusal))

    def _tell(self, refusal: Refusal, headline: str) -> None:
        lang, actions = self._context.lang, self._actions
        lines, remedies = [headline], ["save_copy"]
        if refusal.code in REPLACED:
            lines.append(lang.labelled(lang.tr("In this window"), _side(lang, self._campaign)))
            if refusal.code == "changed_elsewhere":
                lines.append(lang.labelled(lang.tr("In the file"), self._other_side()))
                remedies.insert(0, "reload")
            if (rescue := self._campaign.rescue_copy) is None:
                lines.append(lang.tr("No rescue copy could be written. Save a copy before you close this window."))
            else:
                lines.append(lang.tr("What this window holds is safe in “{path}”.", path=readable(str(rescue))))
            remember_rescue(self._context.style.preferences, self._campaign)
        self._notices.post("backup", "")
        labels = {"reload": lang.tr("Go on with the file"), "save_copy": lang.tr("Keep this window’s version…")}
        buttons = [
            (labels[name] if refusal.code in REPLACED else actions.label(name), actions[name].trigger)
            for name in remedies
        ]
        self._notices.post_once("saving", "\n".join(lines), buttons, alarm=True)

    def _other_side(self) -> str:
        lang = self._context.lang
        try:
            other = Campaign.view(self._campaign.path)
        except Refusal as refusal:
            return explain(lang, refusal)
        whole = lang.tr("it has all that this window has, and more") if other.continues(self._campaign) else ""
        return dotted(_side(lang, other), whole)
