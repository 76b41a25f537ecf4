"""The members of the party test being set up, as an item model."""

from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt

from tracker.encounter.state import party
from tracker.models.matchup import Matchup
from tracker.models.rows import Index, RowsModel
from tracker.models.session import Session
from tracker.rules.dice import Roll
from tracker.rules.odds import PartyOdds, odds, party_odds
from tracker.rules.opposition import threshold
from tracker.text.language import Language, dotted, signed
from tracker.text.party import margin_text

NAME, TO_BEAT, CHANCE, DICE = range(4)
_CERTAIN = 6
"""The balance at which any dice succeed."""


class Member(NamedTuple):
    id: int
    name: str
    modifier: int
    balance: int | None
    """None if they are left out, or while the test is against nothing."""
    roll: Roll | None
    takes_part: bool

    @property
    def margin(self) -> int | None:
        return None if self.roll is None or self.balance is None else self.roll.total - threshold(self.balance)


class PartyModel(RowsModel[Member]):
    def __init__(self, session: Session, matchup: Matchup, lang: Language, parent: QObject) -> None:
        super().__init__((lang.tr("Who rolls"), lang.tr("must beat"), lang.tr("Chance"), lang.tr("Dice")), parent)
        self._session, self._matchup, self._lang = session, matchup, lang

    def refresh(self) -> None:
        setup, fight, rules = self._matchup.setup, self._session.fight, self._session.rules
        self.replace(
            [
                Member(
                    each.id,
                    each.name,
                    setup.stances[each.id].modifier if each.id in setup.stances else 0,
                    None if each.id in setup.left_out else party.balance(setup, fight, rules, each.id),
                    setup.dice.get(each.id),
                    each.id not in setup.left_out,
                )
                for each in party.members(setup, fight)
            ]
        )

    def odds(self) -> PartyOdds | None:
        """Given the dice that are in."""
        balances = [
            each.balance if each.margin is None else _CERTAIN if each.margin > 0 else -_CERTAIN
            for each in self.rows
            if each.balance is not None
        ]
        return party_odds(balances) if balances else None

    def key(self, row: Member) -> int:
        return row.id

    def text(self, row: Member, column: int) -> str:
        if column == NAME:
            return dotted(row.name, signed(row.modifier) if row.modifier else "")
        if row.balance is None:
            return self._lang.tr("left out") if column == DICE and not row.takes_part else ""
        if column == TO_BEAT:
            return str(threshold(row.balance)).replace("-", "−")
        if column == CHANCE:
            return self._lang.percent(odds(row.balance)["active"])
        if row.roll is None or row.margin is None:
            return ""
        return dotted(str(row.roll.total), margin_text(self._lang, row.margin))

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return usual | Qt.ItemFlag.ItemIsUserCheckable if index.isValid() and index.column() == NAME else usual

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and (row := self.row_at(index)) and index.column() == NAME:
            return Qt.CheckState.Checked if row.takes_part else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role != Qt.ItemDataRole.CheckStateRole or (row := self.row_at(index)) is None:
            return False
        left_out = Qt.CheckState(value) != Qt.CheckState.Checked
        self._matchup.revise(party.leaving_out(self._matchup.setup, self._session.fight, row.id, left_out))
        return True
