"""A sheet's skills: a row for each that we know, then the GM's own. An empty row stores nothing."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Sheet
from tracker.characters.skills import KNOWN_SKILLS, distinct_skills, skill_key
from tracker.characters.vocabulary import Vocabulary
from tracker.rules.traits import COMBAT_SKILLS, POWER, POWERS
from tracker.text.headings import skill_of
from tracker.text.terms import skill_name
from tracker.widgets.parts.context import Style
from tracker.widgets.parts.fields import NumberField
from tracker.widgets.parts.labels import Label, Line
from tracker.widgets.parts.layouts import column, row
from tracker.widgets.sheets.rows import Choices, RowList, WordField


class SkillList(RowList):
    """The widget holds the GM's own skills. `grid` lays out the known ones."""

    def __init__(self, style: Style, sheet: Sheet, vocabulary: Vocabulary) -> None:
        super().__init__(style)
        self._vocabulary, self._given = vocabulary, sheet.skills
        self.setLayout(column(Label(style.theme, style.lang.tr("Other skills"), 14, bold=True), self._column, None))
        levels = distinct_skills(sheet.skills)
        self._spellings = {skill_key(name): name for name in levels if skill_key(name) not in COMBAT_SKILLS}
        self.known = {skill: NumberField(style, skill, sheet.skill(skill)) for skill in KNOWN_SKILLS}
        self.others: list[tuple[QLineEdit, NumberField]] = []
        for skill, level in levels.items():
            if skill_key(skill) not in self.known:
                self.add(skill, level)
        self.add()

    def grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(4)
        for place, field in enumerate(self.known.values()):
            across, down = divmod(place, len(COMBAT_SKILLS))
            grid.addLayout(row((Line(self._style.theme, field.accessibleName()), 1), field), down, across)
            grid.setColumnStretch(across, 5 if across else 4)
        return grid

    def add(self, skill: str = "", level: int | None = None) -> QWidget:
        label = self._lang.tr("Skill")
        line = (
            WordField(label, skill, label, lambda: self._vocabulary.skills),
            NumberField(self._style, "skill", level),
        )
        self.others.append(line)
        self._append(line[0], line[1:], (1, 0), partial(self.others.remove, line))
        return line[0]

    def offer_powers(self, mega: bool) -> None:
        """A figure of the GM's own stays."""
        for power in POWERS:
            if self.known[power].text() in ("", str(POWER)):
                self.known[power].setText(str(POWER) if mega else "")

    def _stored(self, typed: str) -> str:
        """A skill that we know keeps the spelling that the sheet had, or else takes ours."""
        if typed in self._given:
            return typed
        name = skill_of(typed.strip())
        key = skill_key(name)
        return self._spellings.get(key, key) if key in self.known else name

    def choices(self) -> Choices:
        names = filter(None, map(self._stored, (*self.known, *(name.text() for name, _ in self.others))))
        return [(skill_name(self._lang, name), name) for name in distinct_skills(dict.fromkeys(names, 0))]

    def values(self) -> dict[str, int]:
        levels = ((skill, field.optional()) for skill, field in self.known.items())
        skills = {self._spellings.get(skill, skill): level for skill, level in levels if level is not None}
        taken = set(map(skill_key, skills))
        for name, field in self.others:
            if name.text().strip() or field.text().strip():
                field.field = skill = limits.check_name("skill", self._stored(name.text()))
                if skill_key(skill) in taken:
                    name.setFocus()
                    raise Refusal("skill_twice", name=name.text())
                taken.add(skill_key(skill))
                skills[skill] = field.optional() or 0
        return skills
