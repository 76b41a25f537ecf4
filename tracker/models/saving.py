"""Whether the file holds what the window does; and if not, what each side holds, and where the rescue copy is."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from tracker.base.refusal import Refusal
from tracker.campaign import Campaign
from tracker.encounter.log.entry import Entry
from tracker.locations import readable
from tracker.models.notices import NoticeBoard, Remedy, Text
from tracker.models.preferences import Preferences
from tracker.models.session import Session
from tracker.storage.ledger import Overview
from tracker.storage.writer import REPLACED
from tracker.text.encounters import progress_text
from tracker.text.entries import describe
from tracker.text.language import Language, dotted, phrase
from tracker.text.refusals import explain

RESCUED = "rescued"
"""The preference that carries a rescue copy over to the next campaign opened, even after quitting."""


def holding_text(label: str, overview: Overview, last: Entry | None, lang: Language) -> str:
    """The last line of a log says more than the kind of the last action."""
    progress = progress_text(lang, overview.encounter, overview.round, overview.last_action, overview.last_action_at)
    ending = lang.tr("log ends with “{line}”", line=describe(lang, last).headline) if last else ""
    return lang.labelled(lang.tr(label), dotted(progress, ending))


def in_lines(lines: list[Text]) -> Text:
    return lambda lang: "\n".join(line(lang) for line in lines)


def _holding(label: str, campaign: Campaign) -> Text:
    last = campaign.timeline.entries[-1] if campaign.encounter and campaign.timeline.entries else None
    return partial(holding_text, label, campaign.overview(), last if last and not last.is_heading else None)


def _cause(refusal: Refusal) -> Text:
    bare = Refusal(refusal.code, **refusal.values)  # The one that was raised keeps all that its frames hold.
    return lambda lang: explain(lang, bare)


class Saving(QObject):
    changed = Signal()

    def __init__(self, session: Session, notices: NoticeBoard, preferences: Preferences) -> None:
        super().__init__(session)
        self._session, self._notices, self._preferences = session, notices, preferences
        self.trouble = ""
        """A phrase, from a failure until the file takes a write."""
        self._revision_then = 0
        session.save_failed.connect(self._failed)
        session.file_replaced.connect(self._replaced)
        session.changed.connect(self._follow)

    def prepare_to_leave(self) -> bool:
        """Sees to the rescue copy. False if what the window holds would be lost."""
        campaign = self._session.campaign
        try:
            campaign.check_file()
        except Refusal as refusal:
            if refusal.code in REPLACED:
                return bool(self._remember_rescue()) or self._in_the_file()[1]
        else:
            self._forget_rescue()
        return True

    def backup_failed(self, refusal: Refusal) -> None:
        if "saving" not in self._notices.posted:
            cause = _cause(refusal)
            self._notices.post_once(
                "backup", lambda lang: lang.tr("No backup could be made. {cause}", cause=cause(lang))
            )

    def _follow(self) -> None:
        """Some actions write nothing, and so prove nothing."""
        if self.trouble and self._session.campaign.revision > self._revision_then:
            self.trouble = ""
            self._forget_rescue()
            self._notices.withdraw("saving")
            self.changed.emit()

    def _failed(self, refusal: Refusal) -> None:
        text, cause = phrase("That could not be saved, so it was not done. {cause}"), _cause(refusal)
        self._alarm(refusal, phrase("The last action was not saved"), lambda lang: lang.tr(text, cause=cause(lang)))

    def _replaced(self, refusal: Refusal) -> None:
        self._alarm(refusal, phrase("The campaign’s file is gone or replaced"), _cause(refusal))

    def _alarm(self, refusal: Refusal, trouble: str, headline: Text) -> None:
        lines = [headline]
        remedies: list[Remedy] = ["save_copy"]
        if refusal.code in REPLACED:
            lines.append(_holding(phrase("In this window"), self._session.campaign))
            remedies = [(phrase("Keep this window’s version…"), "save_copy")]
            if refusal.code == "changed_elsewhere":
                lines.append(self._in_the_file()[0])
                remedies.insert(0, (phrase("Go on with the file"), "reload"))
            if rescue := self._remember_rescue():
                lines.append(lambda lang: lang.tr("What this window holds is safe in “{path}”.", path=rescue))
            else:
                advice = phrase("No rescue copy could be written. Save a copy before you close this window.")
                lines.append(lambda lang: lang.tr(advice))
        self.trouble, self._revision_then = trouble, self._session.campaign.revision
        self._notices.withdraw("backup")
        self._notices.post_once("saving", in_lines(lines), remedies, "alarm")
        self.changed.emit()

    def _in_the_file(self) -> tuple[Text, bool]:
        """What it holds, and whether that is all that the window does."""
        label, campaign = phrase("In the file"), self._session.campaign
        try:
            other = Campaign.view(campaign.path)
        except Refusal as refusal:
            cause = _cause(refusal)
            return lambda lang: lang.labelled(lang.tr(label), cause(lang)), False
        holding = _holding(label, other)
        if other.continues(campaign):
            return lambda lang: dotted(holding(lang), lang.tr("it has all that this window has, and more")), True
        return holding, False

    def _rescue(self) -> str:
        """The last one written, which is out of date once the file has taken a write."""
        path = self._session.campaign.rescue_copy
        return "" if path is None else readable(str(path))

    def _remember_rescue(self) -> str:
        if rescue := self._rescue():
            self._preferences.set(RESCUED, rescue)
        return rescue

    def _forget_rescue(self) -> None:
        if self._rescue() and self._preferences.text(RESCUED) == self._rescue():
            self._preferences.set(RESCUED, None)
