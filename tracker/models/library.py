"""The library as an item model."""

from PySide6.QtCore import QObject

from tracker.base.spelling import fold
from tracker.characters.sheet import Sheet
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.exchange import first_score
from tracker.models.rows import RowsModel
from tracker.models.session import Session
from tracker.text.language import Language
from tracker.text.sheets import gear_text


class LibraryModel(RowsModel[tuple[str, Sheet]]):
    def __init__(self, session: Session, lang: Language, parent: QObject | None = None) -> None:
        names = (lang.tr("Name"), lang.tr("Kind"), lang.tr("Side"))
        super().__init__((*names, lang.tr("Score"), lang.tr("Health"), lang.tr("Equipment")), parent)
        self._session, self._lang = session, lang
        self._query = ""
        self._indexed: dict[str, Sheet] | None = None
        self._index: list[tuple[str, str, str]] = []
        """Folded name, folded side and key, in order."""
        self._refresh()
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        sheets = self._session.campaign.library.sheets
        self._heroes = self._session.campaign.hero_statuses()
        if sheets is not self._indexed:
            self._indexed, sides = sheets, {side: fold(side) for side in {each.side for each in sheets.values()}}
            self._index = sorted([(fold(sheet.name), sides[sheet.side], key) for key, sheet in sheets.items()])
            self._list()
        self.retell()  # Scores and health follow the house rules and the heroes' wounds.

    def _list(self) -> None:
        sheets, found, query = self._session.campaign.library.sheets, self._index, self._query
        for word in query.split():
            found = [each for each in found if word in each[0] or word in each[1]]
        if query:
            found.sort(key=lambda each: 0 if each[0].startswith(query) else 1 if query in each[0] else 2)
        self.replace([(key, sheets[key]) for _, _, key in found])

    def key(self, row: tuple[str, Sheet]) -> str:
        return row[0]

    def text(self, row: tuple[str, Sheet], column: int) -> str:
        (key, sheet), lang = row, self._lang
        if column < 3:
            return (sheet.name, lang.tr("player character") if sheet.player else lang.tr("NPC"), sheet.side)[column]
        if column != 4:
            return str(first_score(sheet, self._session.rules)) if column == 3 else ", ".join(gear_text(lang, sheet))
        most = self._session.rules.max_health(sheet.health, sheet.characteristics)
        wounds = self._heroes[key].wounds if sheet.player and key in self._heroes else 0
        return f"{Combatant(0, sheet, most, most).carrying(wounds).health} / {most}" if sheet.player else str(most)

    def search(self, query: str) -> None:
        """By name or side, whatever the accents. Names that start with the query come first."""
        if fold(query) != self._query:
            self._query = fold(query)
            self._list()
