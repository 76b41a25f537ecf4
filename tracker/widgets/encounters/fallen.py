"""Pointing out the heroes who come to an encounter fallen, with first aid and rest at hand."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.encounter.actions.carrying import CatchUp
from tracker.encounter.state.proposals import best_medic
from tracker.models.matchup import Matchup
from tracker.models.notices import Remedy
from tracker.models.session import Session
from tracker.text.language import Language, phrase
from tracker.widgets.parts.context import Context


class FallenNotice(QObject):
    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        context.session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session, notices = self._context.session, self._context.notices
        if not (fallen := session.campaign.arriving_fallen()):
            notices.withdraw("fallen")
            return
        remedies: list[Remedy] = [(phrase("Rest"), "rest")]
        if medic := best_medic(session.campaign.up_to_date(session.campaign.encounter).fight, session.rules):
            treat = partial(_treat, session, self._context.matchup, medic.id, fallen[0].id)
            remedies.insert(0, (phrase("First aid"), treat))
        notices.post("fallen", partial(_text, [each.name for each in fallen]), remedies)


def _text(names: list[str], lang: Language) -> str:
    return lang.trn(
        "{names} comes here at 0 health, and cannot act.",
        "{names} come here at 0 health, and cannot act.",
        len(names),
        names=lang.listing(names),
    )


def _treat(session: Session, matchup: Matchup, medic: int, patient: int) -> None:
    if session.campaign.catching_up():
        session.do(CatchUp())
    matchup.aid("healing", medic, patient)
