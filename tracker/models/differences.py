"""When an old fight is corrected, offering the difference to the fight that its heroes are in now."""

from typing import NamedTuple

from PySide6.QtCore import QObject

from tracker.campaign import Campaign, Change
from tracker.encounter.actions.health import CarryOver
from tracker.models.session import Session


class Difference(NamedTuple):
    name: str
    encounter: int
    who: int
    """Their id in that encounter."""
    health: int
    """To add; negative for a wound."""


class Differences(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._wounds: dict[str, int] = {}
        self.dismiss()
        session.changed.connect(self._follow)

    def pending(self) -> list[Difference]:
        campaign, differences = self._session.campaign, []
        for each in self._session.fight.combatants.values():
            if each.hero in self._wounds and (gain := self._wounds[each.hero] - each.wounds):
                home = campaign.hero_statuses()[each.hero].encounter
                there = campaign.timeline_of(home).fight.combatants.values()
                selves = (other for other in there if other.hero == each.hero and (gain < 0 or other.wounds))
                differences += [Difference(each.name, home, other.id, gain) for other in selves]
        return differences

    def carry_over(self) -> None:
        def carry(campaign: Campaign) -> Change:
            with campaign.together() as change:
                differences = self.pending()
                for encounter in dict.fromkeys(each.encounter for each in differences):
                    gains = tuple((each.who, each.health) for each in differences if each.encounter == encounter)
                    campaign.do(CarryOver(gains), elsewhere=encounter)
            self.dismiss()
            return change

        self._session.perform(carry)

    def dismiss(self) -> None:
        """Differences count from here."""
        fight, elsewhere = self._session.fight, self._elsewhere()
        heroes = fight.combatants.values() if fight.resumed_at else ()
        self._wounds = {each.hero: each.wounds for each in heroes if each.hero in elsewhere}

    def _elsewhere(self) -> set[str]:
        campaign = self._session.campaign
        return {hero for hero, known in campaign.hero_statuses().items() if known.encounter != campaign.encounter}

    def _follow(self, change: Change) -> None:
        if change.reopened or not self._wounds or not self._wounds.keys() <= self._elsewhere():
            self.dismiss()
