"""The notices that follow the open encounter: where its heroes differ from what they are elsewhere."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.encounter.actions.conditions import ConditionEnded, ConditionGiven
from tracker.encounter.actions.health import WoundsCarried
from tracker.encounter.actions.transfert import HostEntered, HostLeft
from tracker.encounter.state.fight import Fight
from tracker.models.differences import Differences
from tracker.models.notices import NoticeBoard, Remedy
from tracker.models.session import Session
from tracker.text.conditions import condition_name
from tracker.text.gauges import points_text
from tracker.text.language import Language, isolated, phrase, signed
from tracker.text.public import away_text

_CARRIED = WoundsCarried | ConditionGiven | ConditionEnded | HostEntered | HostLeft


def _arrivals_text(heroes: list[int], before: Fight, after: Fight, lang: Language) -> str:
    def state(who: int) -> str:
        hero = after.combatants[who]
        parts = [isolated(hero.name), f"{hero.health}/{hero.max_health}"]
        if hero.host:
            parts.append(away_text(lang, after.body_of(who).own_name))
        elif before.get(who).host:
            parts.append(lang.tr("out of the host"))
        extras = [points_text(lang, key, -points) for key, points in hero.spent.items()]
        extras += [isolated(condition_name(lang, each.name)) for each in hero.conditions if each.carried]
        return " ".join([*parts, *(f"({each})" for each in extras)])

    states = ", ".join(map(state, heroes))
    return lang.tr("When play goes on here, the heroes come in as they are now: {list}.", list=states)


class EncounterNotices(QObject):
    def __init__(self, session: Session, notices: NoticeBoard) -> None:
        super().__init__(session)
        self._session, self._differences, self._notices = session, Differences(session), notices
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._notices.withdraw("deleted")  # Its button is undo, which now means something else.
        self._tell_of_differences()
        self._tell_of_arrivals()

    def _tell_of_differences(self) -> None:
        encounters = self._session.campaign.encounters
        changes = ", ".join(
            f"{isolated(each.name)} {signed(each.health)} ({isolated(encounters[each.encounter].summary.name)})"
            for each in self._differences.pending()
        )
        if changes:
            text = phrase("A hero’s health changed here only. Carry the difference over? {list}")
            remedies: list[Remedy] = [
                (phrase("Carry it over"), self._differences.carry_over),
                (phrase("Leave it"), self._decline),
            ]
            self._notices.post("differences", lambda lang: lang.tr(text, list=changes), remedies)
        else:
            self._notices.withdraw("differences")

    def _tell_of_arrivals(self) -> None:
        session = self._session
        events = () if "differences" in self._notices.posted else session.campaign.catching_up()
        changed = (each.who for each in events if isinstance(each, _CARRIED))
        if heroes := list(dict.fromkeys(changed)):
            text = partial(_arrivals_text, heroes, session.fight, session.timeline.after(events))
            self._notices.post("heroes", text, ["resume"])
        else:
            self._notices.withdraw("heroes")

    def _decline(self) -> None:
        self._differences.dismiss()
        self._follow()
