"""Saying what became of everything that was not read as a plain field: nothing is dropped silently."""

from collections.abc import Iterable, Mapping

from tracker.base.spelling import fold
from tracker.characters.sheet import Sheet
from tracker.characters.skills import distinct_skills, skill_key
from tracker.imports.table import Table, letters
from tracker.text.headings import role_of
from tracker.text.language import Language
from tracker.text.terms import field_name

_SHOWN = 8


def remarks(lang: Language, table: Table) -> list[str]:
    def headings(role: str) -> list[str]:
        columns = (each for each in table.columns if each.role == role and any(each.cells))
        guessed = (each for each in columns if role != "name" or not role_of(each.heading))
        return [each.heading or letters(each.place) for each in guessed]

    groups = (
        (lang.tr("Taken for the names"), headings("name")),
        (lang.tr("Read as skills"), headings("skill")),
        (lang.tr("Added to the notes"), headings("extra")),
        (lang.tr("Left out"), headings("ignore")),
        (lang.tr("Taken for titles or totals, and left out"), table.titles),
        (lang.tr("Worksheets without a roster"), table.unread),
    )
    return [lang.labelled(label, _some(items)) for label, items in groups if items]


def respellings(lang: Language, sheets: Iterable[Sheet]) -> list[str]:
    """The sheets that give one skill two levels, under two spellings."""
    found = []
    for sheet in sheets:
        if len(set(map(skill_key, sheet.skills))) < len(sheet.skills):
            best = {skill_key(name): level for name, level in distinct_skills(sheet.skills).items()}
            lower = (name for name, level in sheet.skills.items() if level != best[skill_key(name)])
            found += [f"{sheet.name} ({field_name(lang, name)} {best[skill_key(name)]})" for name in lower]
    return (
        [lang.labelled(lang.tr("One skill under two names, where the higher level counts"), _some(found))]
        if found
        else []
    )


def _some(items: list[str]) -> str:
    return ", ".join(item[:80] for item in items[:_SHOWN]) + (f"… (+{len(items) - _SHOWN})" if items[_SHOWN:] else "")


def losses(lang: Language, library: Mapping[str, Sheet], updates: Mapping[str, Sheet]) -> list[str]:
    """What updating would take off known sheets, since an empty cell means "not on the sheet"."""
    lost = []
    for old, new in ((library[key], sheet) for key, sheet in updates.items() if key in library):
        items = [field_name(lang, code) for code in old.characteristics if code not in new.characteristics]
        skills = set(map(skill_key, new.skills))
        items += [field_name(lang, name) for name in old.skills if skill_key(name) not in skills]
        items += [each.name for each in old.weapons if new.weapon(each.name) is None]
        items += [each.name for each in old.specialisations if new.specialisation(each.skill, each.name) is None]
        items += [each.name for each in old.gauges if all(fold(each.name) != fold(kept.name) for kept in new.gauges)]
        items += [lang.tr("Notes")] if old.notes not in new.notes else []
        lost += [f"{old.name} ({', '.join(items)})"] if items else []
    return [lang.labelled(lang.tr("Updating takes off the sheets"), _some(lost))] if lost else []
