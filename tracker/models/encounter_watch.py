"""Keeping the encounter forecast current. An answer is dropped the moment that its question changes."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tracker.base.progress import Progress
from tracker.forecasts.crowd import Crowd, Outlook
from tracker.forecasts.lineup import Lineup, kinds_of_foe, lineup, with_one_fewer, with_one_more
from tracker.models.job import Worker
from tracker.models.session import Session

_FIGHTS = 20_000
_FIGHTER_FIGHTS = 400_000
"""A great crowd gets fewer fights, and so a wider margin of error, for about the same wait."""


class Answer(NamedTuple):
    foes: int
    """-1, 0 or 1: one foe fewer, as it stands, one more."""
    foe: str
    lineup: Lineup | None
    outlook: Outlook | None = None


def _simulate(crowd: Crowd, progress: Progress) -> Outlook:
    from tracker.forecasts.simulation import simulate

    return simulate(crowd, min(_FIGHTS, _FIGHTER_FIGHTS // len(crowd.fighters)), progress=progress)


class EncounterWatch(QObject):
    changed = Signal()

    def __init__(self, session: Session, worker: Worker) -> None:
        super().__init__(worker)
        self._session, self._worker = session, worker
        self._kind = ""
        self.kinds: list[str] = []
        self._questions: list[Answer] = []
        self.answers: list[Answer] = []
        """As it stands first, then the others as they come."""
        session.changed.connect(self._ask)
        self._ask()

    @property
    def impossible(self) -> bool:
        return not self._questions

    @property
    def kind(self) -> str:
        """Of the foe that is added or taken away."""
        return self._kind

    def vary(self, kind: str) -> None:
        self._kind = kind
        self._ask()

    def _ask(self) -> None:
        fight, rules = self._session.fight, self._session.rules
        self._worker.cancel()
        self._questions, self.answers, self.kinds = [], [], []
        known = self._session.campaign.condition_kinds()
        if present := lineup(fight, rules, known):
            kinds = kinds_of_foe(fight, present)
            self.kinds, self._questions = list(kinds), [Answer(0, "", present)]
            if foe := kinds.get(self._kind) or next(iter(kinds.values()), None):
                self._kind = foe.sheet.name
                variants = {1: with_one_more(fight, foe), -1: with_one_fewer(fight, foe)}
                self._questions += [Answer(n, self._kind, lineup(each, rules, known)) for n, each in variants.items()]
        self._go_on()

    def _go_on(self) -> None:
        for question in self._questions[len(self.answers) :]:
            if question.lineup is not None:
                self._worker.start(partial(_simulate, question.lineup.crowd), partial(self._answered, question))
                break
            self.answers.append(question)
        self.changed.emit()

    def _answered(self, question: Answer, outlook: Outlook) -> None:
        self.answers.append(question._replace(outlook=outlook))
        self._go_on()
