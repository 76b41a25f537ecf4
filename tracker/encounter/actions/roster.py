"""Who is in the encounter: arriving, leaving, hiding, and changing sheet or number."""

from collections.abc import Iterable, Mapping
from typing import Self

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.record import Record
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Sheet, check_sheet
from tracker.encounter.actions.command import Command, Events, Situation
from tracker.encounter.actions.health import WoundsCarried
from tracker.encounter.actions.kinds import Affected, Logged, once_begun, require
from tracker.encounter.state import numbering
from tracker.encounter.state.combatant import Combatant, check_condition
from tracker.encounter.state.fight import Fight
from tracker.rules.house import HouseRules


class Arrived(Logged, frozen=True, tag="arrived"):
    kind, category, turn = "arrival", "arrival", "stays"
    combatant: Combatant

    def check(self) -> None:
        each = self.combatant
        check_sheet(each.sheet)
        limits.check_range("health", each.max_health, 1, limits.HEALTH)
        require(0 < each.id < 1 << 31 and 0 <= each.health <= each.max_health and numbering.is_tag(each.tag))
        for condition in each.conditions:
            check_condition(condition)

    def detached(self) -> Self:
        return replace(self, combatant=replace(self.combatant, hero=""))

    def apply(self, fight: Fight) -> Affected | None:
        return once_begun(fight, self.combatant, fight.put(self.combatant))


class Recruit(Record, frozen=True):
    sheet: Sheet
    count: int = 1
    hero: str = ""
    hidden: bool = False


class Add(Command, frozen=True):
    action = "add"
    recruits: tuple[Recruit, ...]

    def decide(self, situation: Situation) -> Events:
        fight = situation.fight
        total = sum(limits.check_range("count", each.count, 1, limits.COMBATANTS) for each in self.recruits)
        if len(fight.combatants) + total > limits.COMBATANTS:
            raise Refusal("too_many_combatants", limit=limits.COMBATANTS)
        heroes = {each.hero for each in fight.combatants.values()}
        first_id = fight.next_id()
        arrivals: list[Combatant] = []
        for recruit in self.recruits:
            sheet = check_sheet(recruit.sheet)
            if recruit.hero and (recruit.hero in heroes or recruit.count > 1):
                raise Refusal("hero_twice", name=sheet.name)
            heroes.add(recruit.hero)
            health = situation.rules.max_health(sheet.health, sheet.characteristics)
            for _ in range(recruit.count):
                who = first_id + len(arrivals)
                arrivals.append(Combatant(who, sheet, health, health, hero=recruit.hero, hidden=recruit.hidden))
        tags, events = _retag(fight, arrivals)
        events += [Arrived(replace(each, tag=tags[each.id])) for each in arrivals]
        for each in arrivals:
            if each.hero in situation.heroes and situation.heroes[each.hero].wounds:
                events.append(WoundsCarried(each.id, situation.heroes[each.hero].wounds))
        return events


class Duplicate(Command, frozen=True):
    """A copy is unhurt, and is never a player character: each of those is one person."""

    action = "duplicate"
    who: tuple[int, ...]

    def decide(self, situation: Situation) -> Events:
        copies = (Recruit(replace(each.sheet, player=False), hidden=each.hidden) for each in situation.those(self.who))
        return Add(tuple(copies)).decide(situation)


class SheetEdited(Logged, frozen=True, tag="sheet_edited"):
    kind, category, turn = "edit", "other", "stays"
    who: int
    sheet: Sheet
    max_health: int
    hero: str = ""

    def check(self) -> None:
        check_sheet(self.sheet)
        limits.check_range("health", self.max_health, 1, limits.HEALTH)

    def detached(self) -> Self:
        return replace(self, hero="")

    def apply(self, fight: Fight) -> Affected | None:
        was = fight.combatants[self.who]
        edited = replace(was, sheet=self.sheet, max_health=self.max_health, hero=self.hero)
        if (was.sheet.weapons, was.sheet.score is None) != (self.sheet.weapons, self.sheet.score is None):
            fight.stances.pop(was.id, None)
        return once_begun(fight, was, fight.set_health(edited, self.max_health - was.wounds if was.standing else 0))


def sheet_updates(fight: Fight, sheets: Mapping[str, Sheet], rules: HouseRules) -> list[SheetEdited]:
    """The events that give this fight's heroes the sheets that they have in the library."""
    newer = ((each, sheets.get(each.hero, each.sheet)) for each in fight.combatants.values() if each.hero)
    return [
        SheetEdited(each.id, sheet, each.max_health_with(sheet, rules), each.hero)
        for each, sheet in newer
        if sheet != each.sheet and sheet.player
    ]


class Edit(Command, frozen=True):
    action = "edit"
    who: int
    sheet: Sheet
    hero: str = ""

    def decide(self, situation: Situation) -> Events:
        was, sheet = situation.fight.get(self.who), check_sheet(self.sheet)
        if (sheet, self.hero) == (was.sheet, was.hero):
            return []
        health = was.max_health_with(sheet, situation.rules)
        events: Events = [SheetEdited(was.id, sheet, health, self.hero)]
        if sheet.name != was.sheet.name:
            tags, others = _retag(situation.fight, [replace(was, sheet=sheet, tag="")])
            events += others + ([Retagged(was.id, tags[was.id])] if tags[was.id] != was.tag else [])
        return events


class Left(Logged, frozen=True, tag="left"):
    kind, category, turn = "departure", "departure", "may_change_if_undone"
    who: int

    def check(self) -> None:
        """The replay checks that they are there."""

    def apply(self, fight: Fight) -> Affected | None:
        was = fight.gone[self.who] = fight.combatants.pop(self.who)
        if was.hero and fight.resumed_at:
            fight.absent_heroes[was.hero] = (fight.resumed_at, was.wounds)
        return once_begun(fight, was, was)


class Remove(Command, frozen=True):
    action = "remove"
    who: tuple[int, ...]

    def decide(self, situation: Situation) -> Events:
        return [Left(each.id) for each in situation.those(self.who)]


class VisibilityChanged(Logged, frozen=True, tag="visibility_changed"):
    kind, category, turn = "visibility", "other", "stays"
    who: int
    hidden: bool
    tag: str

    def check(self) -> None:
        require(numbering.is_tag(self.tag))

    def apply(self, fight: Fight) -> Affected | None:
        was = fight.combatants[self.who]
        return once_begun(fight, was, fight.put(replace(was, hidden=self.hidden, tag=self.tag)))


class Hide(Command, frozen=True):
    action = "hide"
    who: tuple[int, ...]
    hidden: bool = True

    def decide(self, situation: Situation) -> Events:
        changed = [
            replace(each, hidden=self.hidden) for each in situation.those(self.who) if each.hidden != self.hidden
        ]
        tags, others = _retag(situation.fight, changed, close_gaps=self.hidden)
        return [*(VisibilityChanged(each.id, self.hidden, tags[each.id]) for each in changed), *others]


class Retagged(Logged, frozen=True, tag="retagged"):
    kind, category, turn = "renumbering", "other", "stays"
    who: int
    tag: str

    def check(self) -> None:
        require(numbering.is_tag(self.tag))

    def apply(self, fight: Fight) -> Affected | None:
        was = fight.combatants[self.who]
        return once_begun(fight, was, fight.put(replace(was, tag=self.tag)))


def _retag(fight: Fight, changed: Iterable[Combatant], close_gaps: bool = False) -> tuple[dict[int, str], Events]:
    """The tags of everyone who shares a name with the changed, and the events for those who were not changed."""
    updated = {each.id: each for each in changed}
    copies: dict[str, list[Combatant]] = {each.sheet.name: [] for each in updated.values()}
    for each in (fight.combatants | updated).values():
        if each.sheet.name in copies:
            copies[each.sheet.name].append(each)
    in_play = fight.begun_at is not None
    tags = {who: tag for group in copies.values() for who, tag in numbering.tags(group, close_gaps, in_play).items()}
    others = [who for who in tags if who not in updated and tags[who] != fight.combatants[who].tag]
    return tags, [Retagged(who, tags[who]) for who in others]


RosterEvent = Arrived | SheetEdited | Left | VisibilityChanged | Retagged
