"""A sheet's side: typed, or chosen among the campaign's."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QSizePolicy

from tracker.characters.kinds import is_neutral_side
from tracker.characters.vocabulary import Words
from tracker.models.heroes_sides import heroes_sides, side_as_hero
from tracker.widgets.parts.context import Context
from tracker.widgets.sheets.rows import WordField


class SideChoice(QComboBox):
    def __init__(self, context: Context, side: str, known: Sequence[str]) -> None:
        super().__init__()
        lang, self._context = context.lang, context
        self._first = self._as_hero = side
        names = [*filter(None, known)]
        words = Words(names if any(map(is_neutral_side, set(names))) else [*names, lang.tr("Neutral")])
        self.field = WordField(lang.tr("Side"), "", "", lambda: words)
        self.setLineEdit(self.field)
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setAccessibleName(lang.tr("Side"))
        self.setMaxVisibleItems(20)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.addItems(list(words))
        self._show(side)

    def follow_player(self, player: bool) -> None:
        """Ticking joins the heroes, and unticking comes back. A side that the GM has just chosen stays."""
        if player and self.field.text() == self._first:
            heroes = heroes_sides(self._context.session) or [self._context.lang.tr("Heroes")]
            self._as_hero = side_as_hero(self._first, heroes)
            self._show(self._as_hero)
        elif not player and self.field.text() == self._as_hero:
            self._show(self._first)

    def _show(self, side: str) -> None:
        self.setCurrentIndex(self.findText(side))
        self.setEditText(side)
