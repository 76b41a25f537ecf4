"""The parts of a sheet that grow: skills, specialisations and weapons. A line left empty is simply ignored."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QWidget

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Sheet, Specialisation, Weapon
from tracker.characters.stance import wielding
from tracker.rules.house import HouseRules
from tracker.rules.traits import CHARACTERISTICS, COMBAT_SKILLS, TOTAL
from tracker.text.headings import skill_of
from tracker.text.terms import skill_name, trait_name
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import NumberField, text_field
from tracker.widgets.parts.labels import Label, Line
from tracker.widgets.parts.layouts import column, framed, row

_WEAPON_COLUMNS = (3, 0, 4, 4, 4)
Choices = list[tuple[str, str | None]]


class _LiveChoice(QComboBox):
    """Its choices come from other fields of the sheet, so they are read again whenever it is reached."""

    def __init__(self, name: str, choices: Callable[[], Choices], value: str | None) -> None:
        super().__init__()
        self._choices, self._automatic = choices, ""
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._fill(value)

    def _fill(self, value: str | None) -> None:
        choices = self._choices()
        if value not in [each for _, each in choices]:
            choices.append((str(value), value))
        self._values = [each for _, each in choices]
        self.clear()
        self.addItems([self._automatic if each is None and self._automatic else label for label, each in choices])
        self.setCurrentIndex(self._values.index(value))

    def name_automatic(self, chosen: str) -> None:
        """Says what leaving it to the tracker comes to."""
        self._automatic = chosen
        self._fill(self.value())

    def value(self) -> str | None:
        return self._values[self.currentIndex()]

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._fill(self.value())
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._fill(self.value())
        super().showPopup()


class _List(QWidget):
    grew = Signal()

    def __init__(self, style: Style, title: str, add_label: str, add: Callable[[], QWidget]) -> None:
        super().__init__()
        self._style, self._lang = style, style.lang
        self._lines = column(spacing=4)
        self.add_button = Button(add_label, lambda: add().setFocus(), small=True)
        self.setLayout(column(Label(style.theme, title, 14, bold=True), self._lines, row(self.add_button, None), None))

    def _append(self, fields: Iterable[tuple[QWidget, int]], forget: Callable[[], object]) -> None:
        line = framed(row(*fields, spacing=4))

        def remove() -> None:
            forget()
            self.add_button.setFocus()
            line.deleteLater()

        cross = Button("", remove, small=True).named(self._lang.tr("Remove"))
        cross.setIcon(self._style.theme.icon("close", "muted"))
        if (layout := line.layout()) is not None:
            layout.addWidget(cross)
        self._lines.addWidget(line)
        self.grew.emit()


class SkillList(_List):
    def __init__(self, style: Style, sheet: Sheet) -> None:
        super().__init__(style, style.lang.tr("Skills"), style.lang.tr("+ Skill"), self.add)
        self.combat = {skill: NumberField(style, skill, sheet.skills.get(skill)) for skill in COMBAT_SKILLS}
        self.others: list[tuple[QLineEdit, NumberField]] = []
        self._unchanged = set(sheet.skills)
        for field in self.combat.values():
            self._lines.addLayout(row((Line(style.theme, field.accessibleName()), 1), field))
        for skill, value in sheet.skills.items():
            if skill not in COMBAT_SKILLS:
                self.add(skill, value)

    def add(self, skill: str = "", value: int | None = None) -> QWidget:
        line = (
            text_field(self._lang.tr("Skill"), skill, self._lang.tr("Skill")),
            NumberField(self._style, "skill", value),
        )
        self.others.append(line)
        self._append([(line[0], 1), (line[1], 0)], partial(self.others.remove, line))
        return line[0]

    def _key(self, name: QLineEdit) -> str:
        return name.text() if name.text() in self._unchanged else skill_of(name.text().strip())

    def choices(self) -> Choices:
        skills = dict.fromkeys([*COMBAT_SKILLS, *(self._key(name) for name, _ in self.others)])
        return [(skill_name(self._lang, skill), skill) for skill in skills if skill]

    def values(self) -> dict[str, int]:
        skills = {skill: value for skill, field in self.combat.items() if (value := field.optional()) is not None}
        for name, level in self.others:
            if name.text().strip() or level.text().strip():
                level.field = skill = limits.check_name("skill", self._key(name))
                if skill in skills:
                    raise Refusal("skill_twice", name=name.text())
                skills[skill] = level.optional() or 0
        return skills


class SpecialisationList(_List):
    def __init__(self, style: Style, sheet: Sheet, skills: SkillList) -> None:
        super().__init__(style, style.lang.tr("Specialisations"), style.lang.tr("+ Specialisation"), self.add)
        self._skills = skills
        self.lines: list[tuple[QLineEdit, _LiveChoice, NumberField]] = []
        for each in sheet.specialisations:
            self.add(each)

    def add(self, given: Specialisation | None = None) -> QWidget:
        lang, given = self._lang, given or Specialisation("melee", "")
        line = (
            text_field(lang.tr("Specialisation"), given.name, lang.tr("sabre")),
            _LiveChoice(lang.tr("Skill"), self._skills.choices, given.skill),
            NumberField(self._style, "specialisation", given.bonus),
        )
        self.lines.append(line)
        self._append(list(zip(line, (2, 3, 0), strict=True)), partial(self.lines.remove, line))
        return line[0]

    def names(self) -> list[str]:
        return [name.text().strip() for name, _, _ in self.lines if name.text().strip()]

    def values(self) -> tuple[Specialisation, ...]:
        filled = (line for line in self.lines if line[0].text().strip())
        return tuple(
            Specialisation(skill.value() or "", name.text().strip(), bonus.value()) for name, skill, bonus in filled
        )


class WeaponList(_List):
    def __init__(self, style: Style, sheet: Sheet, skills: SkillList, specialisations: SpecialisationList) -> None:
        lang = style.lang
        super().__init__(style, lang.tr("Weapons"), lang.tr("+ Weapon"), self.add)
        self._skills, self._specialisations = skills, specialisations
        self.lines: list[tuple[QLineEdit, NumberField, _LiveChoice, _LiveChoice, _LiveChoice]] = []
        captions = (
            lang.tr("Name"),
            lang.tr("Damage"),
            lang.tr("Characteristic"),
            lang.tr("Skill"),
            lang.tr("Specialisation"),
        )
        labels = [Line(style.theme, caption, 12, tone="muted") for caption in captions]
        labels[1].setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        labels[1].setFixedWidth(style.theme.px(48))
        heading = row(*zip(labels, _WEAPON_COLUMNS, strict=True), spacing=4)
        heading.addSpacing(36)
        self._lines.addLayout(heading)
        for each in sheet.weapons or (Weapon(""),):
            self.add(each)

    def add(self, given: Weapon | None = None) -> QWidget:
        lang, given = self._lang, given or Weapon("")

        def traits() -> Choices:
            known = [(trait_name(lang, code), code) for code in (*CHARACTERISTICS, TOTAL)]
            return [(lang.tr("Automatic"), None), *known, (lang.tr("No characteristic"), "")]

        def skills() -> Choices:
            return [(lang.tr("Automatic"), None), *self._skills.choices(), (lang.tr("No skill"), "")]

        def specialisations() -> Choices:
            known = [(name, name) for name in self._specialisations.names()]
            return [(lang.tr("Automatic"), None), *known, (lang.tr("No specialisation"), "")]

        line = (
            text_field(lang.tr("Weapon"), given.name, lang.tr("Weapon")),
            NumberField(self._style, "weapon_bonus", given.bonus if given.name else None),
            _LiveChoice(lang.tr("Characteristic"), traits, given.characteristic),
            _LiveChoice(lang.tr("Skill"), skills, given.skill),
            _LiveChoice(lang.tr("Specialisation"), specialisations, given.specialisation),
        )
        line[1].setPlaceholderText("+0")
        self.lines.append(line)
        self._append(list(zip(line, _WEAPON_COLUMNS, strict=True)), partial(self.lines.remove, line))
        return line[0]

    def show_choices(self, sheet: Sheet, rules: HouseRules) -> None:
        lang = self._lang
        for name, _, *boxes in self.lines:
            use = wielding(sheet, Weapon(name.text().strip(), 0, *(box.value() for box in boxes)), rules)
            chosen = (trait_name(lang, use.characteristic), skill_name(lang, use.skill), use.specialisation)
            for box, text in zip(boxes, chosen, strict=True):
                box.name_automatic(lang.tr("{choice} (auto)", choice=text or "–") if name.text().strip() else "")

    def values(self) -> tuple[Weapon, ...]:
        filled = (line for line in self.lines if line[0].text().strip() or line[1].text().strip())
        return tuple(
            Weapon(name.text().strip(), bonus.optional() or 0, trait.value(), skill.value(), special.value())
            for name, bonus, trait, skill, special in filled
        )
