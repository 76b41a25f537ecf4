"""A sheet's specialisations and weapons. A row left empty is ignored."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from tracker.characters.kinds import weapon_kind
from tracker.characters.sheet import Sheet, Specialisation, Weapon
from tracker.characters.skills import skill_key
from tracker.characters.stance import wielding
from tracker.characters.vocabulary import Vocabulary, Words
from tracker.rules.house import HouseRules
from tracker.rules.traits import CHARACTERISTICS, TOTAL
from tracker.text.terms import skill_name, trait_name
from tracker.widgets.parts.buttons import Button
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import NumberField
from tracker.widgets.parts.labels import Label, Line
from tracker.widgets.parts.layouts import column, row
from tracker.widgets.sheets.gauges import GaugeList
from tracker.widgets.sheets.rows import Choices, LiveChoice, RowList, WordField
from tracker.widgets.sheets.skills import SkillList
from tracker.widgets.sheets.weapon_effects import WeaponEffects

_WEAPON_COLUMNS = (5, 0, 8, 10, 7)


class SpecialisationList(RowList):
    def __init__(self, style: Style, sheet: Sheet, vocabulary: Vocabulary, skills: SkillList) -> None:
        super().__init__(style)
        self._vocabulary, self._skills = vocabulary, skills
        self.setLayout(column(Label(style.theme, style.lang.tr("Specialisations"), 14, bold=True), self._column, None))
        self.lines: list[tuple[QLineEdit, LiveChoice, NumberField]] = []
        self._guessing: list[QWidget] = []
        """The skills of new rows that the GM has not chosen: they follow the name."""
        for each in sheet.specialisations:
            self.add(each)
        self.add()

    def add(self, given: Specialisation | None = None) -> QWidget:
        lang, shown = self._lang, given or Specialisation("melee", "")
        label = lang.tr("Specialisation")
        line = (
            WordField(label, shown.name, label, lambda: self._vocabulary.specialisations),
            LiveChoice(lang.tr("Skill"), self._skills.choices, shown.skill, skill_key),
            NumberField(self._style, "specialisation", shown.bonus),
        )
        if given is None:
            self._guessing.append(line[1])
            line[0].textChanged.connect(self._guess_skills)
            line[1].activated.connect(self._stop_guessing)
        self.lines.append(line)
        self._append(line[0], line[1:], (2, 3, 0), partial(self.lines.remove, line))
        return line[0]

    def _guess_skills(self) -> None:
        for name, skill, _ in self.lines:
            if skill in self._guessing:
                skill.choose(self._vocabulary.skill_for(name.text()) or weapon_kind(name.text()) or "melee")

    def _stop_guessing(self) -> None:
        self._guessing = [each for each in self._guessing if each is not self.sender()]

    def names(self) -> list[str]:
        return [name.text().strip() for name, _, _ in self.lines if name.text().strip()]

    def values(self) -> tuple[Specialisation, ...]:
        filled = (line for line in self.lines if line[0].text().strip())
        return tuple(
            Specialisation(skill.value() or "", name.text().strip(), bonus.value()) for name, skill, bonus in filled
        )


class WeaponList(RowList):
    """What a weapon spends and inflicts shows for those that do, and for the others on request."""

    unlinked = Signal(str)
    """A sentence that names the weapons whose gauge was just removed."""

    def __init__(
        self,
        style: Style,
        sheet: Sheet,
        vocabulary: Vocabulary,
        skills: SkillList,
        specialisations: SpecialisationList,
        gauges: GaugeList,
        conditions: Words,
    ) -> None:
        lang = style.lang
        super().__init__(style)
        self._vocabulary, self._skills, self._specialisations = vocabulary, skills, specialisations
        self._gauges, self._conditions = gauges, conditions
        self._effects_asked = False
        gauges.removing.connect(self._tell_unlinked)
        self.effects: dict[QLineEdit, WeaponEffects] = {}
        """By the field of the weapon's name."""
        self.effects_button = Button(lang.tr("+ Ammunition or condition"), self._ask_for_effects, small=True)
        self._advice = Label(
            style.theme,
            lang.tr("A weapon can spend one of the gauges below, and give a condition with each wound (house rules)."),
            12,
            tone="muted",
            wrap=True,
        )
        title = Label(style.theme, lang.tr("Weapons"), 14, bold=True)
        self.setLayout(column(title, self._column, row(self.effects_button, None), self._advice))
        self._advice.hide()
        self.lines: list[tuple[QLineEdit, NumberField, LiveChoice, LiveChoice, LiveChoice]] = []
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
        self._column.addLayout(heading)
        for each in sheet.weapons:
            self.add(each)
        self.add()

    def _specialised(self) -> Words:
        """A specialisation often has the name of a weapon."""
        return Words(name[:1].upper() + name[1:] for name in self._specialisations.names())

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
            WordField(
                lang.tr("Weapon"), given.name, lang.tr("Weapon"), lambda: self._vocabulary.weapons, self._specialised
            ),
            NumberField(self._style, "weapon_bonus", given.bonus if given.name else None),
            LiveChoice(lang.tr("Characteristic"), traits, given.characteristic),
            LiveChoice(lang.tr("Skill"), skills, given.skill, skill_key),
            LiveChoice(lang.tr("Specialisation"), specialisations, given.specialisation),
        )
        line[1].setPlaceholderText("+0")
        self.lines.append(line)
        effects = self.effects[line[0]] = WeaponEffects(self._style, given, self._gauges, self._conditions)
        if not (given.spends or given.inflicts):
            effects.hide()
        line[0].textChanged.connect(self._show_effects)

        def forget() -> None:
            self.lines.remove(line)
            del self.effects[line[0]]

        self._append(line[0], line[1:], _WEAPON_COLUMNS, forget, effects)
        return line[0]

    def _ask_for_effects(self) -> None:
        self._effects_asked = True
        self._show_effects()
        name, effects = next(iter(self.effects.items()))
        (effects.spends if name.text() else name).setFocus()
        self.effects_button.hide()
        self._advice.show()
        self.grew.emit()

    def _show_effects(self) -> None:
        for name, effects in self.effects.items():
            if self._effects_asked and name.text():
                effects.show()

    def _tell_unlinked(self, gauge: str) -> None:
        if names := [name.text() for name, each in self.effects.items() if gauge and each.spends.value() == gauge]:
            self.unlinked.emit(
                self._lang.tr(
                    "“{gauge}” is removed, and no longer spent by {weapons}.",
                    gauge=gauge,
                    weapons=self._lang.listing(names),
                )
            )

    def show_choices(self, sheet: Sheet, rules: HouseRules) -> None:
        lang = self._lang
        for name, _, *boxes in self.lines:
            trait, skill, special = (box.value() for box in boxes)
            use = wielding(sheet, Weapon(name.text().strip(), 0, trait, skill, special), rules)
            chosen = (trait_name(lang, use.characteristic), skill_name(lang, use.skill), use.specialisation)
            for box, text in zip(boxes, chosen, strict=True):
                box.name_automatic(lang.tr("{choice} (auto)", choice=text or "–") if name.text().strip() else "")

    def values(self) -> tuple[Weapon, ...]:
        filled = (line for line in self.lines if line[0].text().strip() or line[1].text().strip())
        return tuple(
            Weapon(
                name.text().strip(),
                bonus.optional() or 0,
                trait.value(),
                skill.value(),
                special.value(),
                self.effects[name].spends.value(),
                self.effects[name].inflicts.text().strip(),
            )
            for name, bonus, trait, skill, special in filled
        )
