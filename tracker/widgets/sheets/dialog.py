"""Writing a character sheet."""

import re
from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLayout, QLineEdit, QPlainTextEdit, QWidget

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Sheet, Specialisation
from tracker.rules.traits import CHARACTERISTICS, MENTAL, PHYSICAL
from tracker.text.terms import trait_name
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.dialog import Dialog
from tracker.widgets.parts.fields import NumberField, text_field
from tracker.widgets.parts.forms import captioned
from tracker.widgets.parts.labels import Label
from tracker.widgets.parts.layouts import column, framed, row, scrolling, tab_as_laid_out
from tracker.widgets.sheets.lists import SkillList, SpecialisationList, WeaponList


class SheetDialog(Dialog):
    def __init__(
        self,
        context: Context,
        parent: QWidget,
        sheet: Sheet,
        save: Callable[[Sheet], object],
        new: bool = False,
        with_count: bool = True,
    ) -> None:
        lang, style = context.lang, context.style
        super().__init__(style, parent, lang.tr("New character…") if new else lang.tr("Character sheet"), 1000, 600)
        self._context, self._first_side = context, sheet.side if new else None
        self.name = text_field(lang.tr("Name"), sheet.name)
        self.score = NumberField(style, "score", sheet.score)
        self.side = text_field(lang.tr("Side"), sheet.side)
        self.player = QCheckBox(lang.tr("Player character"))
        self.player.setChecked(sheet.player)
        self.player.toggled.connect(self._follow_player)
        self.health = NumberField(style, "health", sheet.health, 1, limits.HEALTH)
        self.armour = NumberField(style, "armour", sheet.armour or None)
        self.armour.setPlaceholderText("0")
        self.count = NumberField(style, "count", sheet.count, 1, limits.COMBATANTS)
        self.count.setEnabled(with_count and not sheet.player)
        self._with_count = with_count
        self.traits = {code: NumberField(style, code, sheet.characteristics.get(code)) for code in CHARACTERISTICS}
        self.traits[context.session.rules.health_characteristic].textChanged.connect(self._show_health)
        self.skills = SkillList(style, sheet)
        self.specialisations = SpecialisationList(style, sheet, self.skills)
        self.weapons = WeaponList(style, sheet, self.skills, self.specialisations)
        self.notes = QPlainTextEdit(sheet.notes)
        self.notes.setAccessibleName(lang.tr("Notes"))
        self.notes.setTabChangesFocus(True)
        self.notes.setMinimumHeight(self.theme.px(60))
        self._show_health()
        self._lay_out(self.main_button(lang.tr("Add") if new else lang.tr("Save"), lambda: save(self.sheet())))
        for part in (self.skills, self.specialisations, self.weapons):
            part.grew.connect(self._follow_fields)
        self._follow_fields()
        self._safe_to_lose = self._typed()
        self.name.setFocus()

    def reject(self) -> None:
        """Undo cannot bring back what was never saved, so leaving a changed sheet takes asking twice."""
        if self._typed() == self._safe_to_lose:
            super().reject()
        else:
            self._safe_to_lose = self._typed()
            self.complaint.complain(Refusal("unsaved_sheet"))

    def _typed(self) -> list[str]:
        texts = [field.text() for field in self.findChildren(QLineEdit)] + [self.notes.toPlainText()]
        return [*filter(None, texts), *(str(box.currentIndex()) for box in self.findChildren(QComboBox))]

    def _show_weapon_choices(self) -> None:
        """From the figures that can be read so far: a bad one is only refused on saving."""

        def figures(fields: Mapping[str, QLineEdit]) -> dict[str, int]:
            return {
                key: int(field.text())
                for key, field in fields.items()
                if re.fullmatch(r"\s*-?[0-9]{1,2}\s*", field.text())
            }

        specialisations = tuple(
            Specialisation(skill.value() or "", name.text().strip()) for name, skill, _ in self.specialisations.lines
        )
        score = figures({"": self.score}).get("")
        sheet = Sheet(
            "",
            score=score,
            characteristics=figures(self.traits),
            skills=figures(self.skills.combat),
            specialisations=specialisations,
        )
        self.weapons.show_choices(sheet, self._context.session.rules)

    def _follow_fields(self) -> None:
        for field in self.findChildren(QLineEdit):
            field.textEdited.connect(self._show_weapon_choices, Qt.ConnectionType.UniqueConnection)
        for box in self.findChildren(QComboBox):
            box.activated.connect(self._show_weapon_choices, Qt.ConnectionType.UniqueConnection)
        self._show_weapon_choices()
        if (layout := self.layout()) is not None:
            tab_as_laid_out(layout)

    def _lay_out(self, save: QWidget) -> None:
        lang, style = self.lang, self.ui
        identity = row(
            (captioned(style, lang.tr("Name"), self.name), 3),
            captioned(style, lang.tr("Total score"), self.score),
            (captioned(style, lang.tr("Side"), self.side), 2),
            column(None, self.player, margin=(0, 4)),
            captioned(style, lang.tr("Health"), self.health),
            captioned(style, lang.tr("Armour"), self.armour),
            captioned(style, lang.tr("Count"), self.count),
            spacing=14,
        )
        advice = lang.tr(
            "A name and a total score are enough for an extra. Leave the score empty to use the sheet below."
        )
        left = column(
            self.heading(lang.tr("Characteristics")),
            self._traits(),
            self.heading(lang.tr("Notes")),
            (self.notes, 1),
            margin=12,
        )
        automatic = lang.tr(
            "Automatic: the weapon’s name gives its kind, and so its skill and characteristic (a house rule). "
            "A specialisation of the same name is added."
        )
        lists = row((self.skills, 2), (self.specialisations, 3), spacing=20)
        right = scrolling(column(lists, self.weapons, self.hint(automatic), None, spacing=14, margin=4))
        body = row(framed(left, "panel"), (framed(column(right, margin=8), "panel"), 1), spacing=10)
        self.notes.setFixedWidth(self.theme.px(290))
        buttons = row((self.complaint, 100), None, self.close_button(cancels=True), save)
        self.setLayout(column(identity, self.hint(advice), (body, 1), buttons, spacing=8, margin=14))

    def _traits(self) -> QLayout:
        """In the book's five pairs: mental on the left, physical on the right."""
        grid = QGridLayout()
        grid.setColumnMinimumWidth(2, 8)
        for place, codes in enumerate((MENTAL, PHYSICAL)):
            for line, code in enumerate(codes):
                grid.addWidget(Label(self.theme, trait_name(self.lang, code)), line, place * 3)
                grid.addWidget(self.traits[code], line, place * 3 + 1)
        return grid

    def _follow_player(self, player: bool) -> None:
        """A new hero does not join the foes just because that was the side suggested."""
        self.count.setEnabled(self._with_count and not player)
        if player and self.side.text() == self._first_side:
            session = self._context.session
            known = (
                *(each.sheet for each in session.fight.combatants.values()),
                *session.campaign.library.sheets.values(),
            )
            self.side.setText(next((sheet.side for sheet in known if sheet.player), self.lang.tr("Heroes")))

    def _show_health(self) -> None:
        rules = self._context.session.rules
        text = self.traits[rules.health_characteristic].text().strip()
        known = {rules.health_characteristic: int(text)} if text.isdecimal() and len(text) < 3 else {}
        self.health.setPlaceholderText(str(rules.max_health(None, known)))

    def sheet(self) -> Sheet:
        if not self.name.text().strip():
            self.name.setFocus()
        return Sheet(
            limits.check_name("name", self.name.text().strip()),
            self.side.text().strip(),
            self.player.isChecked(),
            self.count.optional() or 1,
            self.score.optional(),
            self.health.optional(),
            self.armour.optional() or 0,
            {code: value for code, field in self.traits.items() if (value := field.optional()) is not None},
            self.skills.values(),
            self.specialisations.values(),
            self.weapons.values(),
            self.notes.toPlainText(),
        )
