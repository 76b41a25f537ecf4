"""Commands that change who is in the encounter."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.encounter import events as ev
from tracker.encounter import numbering
from tracker.encounter.combatant import Combatant
from tracker.encounter.commands.command import Command, Scene
from tracker.encounter.fight import Fight
from tracker.encounter.sheet import Sheet, check_sheet
from tracker.rules import limits
from tracker.rules.record import Record
from tracker.rules.refusal import Refusal


class Recruit(Record, frozen=True):
    sheet: Sheet
    count: int = 1
    hero: str = ""
    hidden: bool = False


class Add(Command, frozen=True):
    action = "add"
    recruits: tuple[Recruit, ...]

    def decide(self, scene: Scene) -> list[ev.Event]:
        fight = scene.fight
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
            health = scene.rules.max_health(sheet.health, sheet.characteristics)
            for _ in range(recruit.count):
                who = first_id + len(arrivals)
                arrivals.append(Combatant(who, sheet, health, health, hero=recruit.hero, hidden=recruit.hidden))
        tags, events = _retag(fight, arrivals)
        events += [ev.Arrived(replace(each, tag=tags[each.id])) for each in arrivals]
        for each in arrivals:
            if each.hero in scene.heroes and scene.heroes[each.hero].wounds:
                events.append(ev.WoundsCarried(each.id, scene.heroes[each.hero].wounds))
        return events


class Duplicate(Command, frozen=True):
    """A copy is unhurt, and is never a player character: each of those is one person."""

    action = "duplicate"
    who: tuple[int, ...]

    def decide(self, scene: Scene) -> list[ev.Event]:
        copies = (Recruit(replace(each.sheet, player=False), hidden=each.hidden) for each in scene.those(self.who))
        return Add(tuple(copies)).decide(scene)


class Edit(Command, frozen=True):
    action = "edit"
    who: int
    sheet: Sheet
    hero: str = ""

    def decide(self, scene: Scene) -> list[ev.Event]:
        was, sheet = scene.fight.get(self.who), check_sheet(self.sheet)
        if (sheet, self.hero) == (was.sheet, was.hero):
            return []
        health = was.max_health_with(sheet, scene.rules)
        events: list[ev.Event] = [ev.SheetEdited(was.id, sheet, health, self.hero)]
        if sheet.name != was.sheet.name:
            tags, others = _retag(scene.fight, [replace(was, sheet=sheet, tag="")])
            events += others + ([ev.Retagged(was.id, tags[was.id])] if tags[was.id] != was.tag else [])
        return events


class Remove(Command, frozen=True):
    action = "remove"
    who: tuple[int, ...]

    def decide(self, scene: Scene) -> list[ev.Event]:
        return [ev.Left(each.id) for each in scene.those(self.who)]


class Hide(Command, frozen=True):
    action = "hide"
    who: tuple[int, ...]
    hidden: bool = True

    def decide(self, scene: Scene) -> list[ev.Event]:
        changed = [replace(each, hidden=self.hidden) for each in scene.those(self.who) if each.hidden != self.hidden]
        tags, others = _retag(scene.fight, changed, close_gaps=self.hidden)
        return [*(ev.VisibilityChanged(each.id, self.hidden, tags[each.id]) for each in changed), *others]


class Reorder(Command, frozen=True):
    """An empty order hands it back to the house rules."""

    action = "reorder"
    order: tuple[int, ...]

    def decide(self, scene: Scene) -> list[ev.Event]:
        order = tuple(each.id for each in scene.those(self.order)) if self.order else ()
        return [] if order == scene.fight.order else [ev.Reordered(order)]


class Pair(Command, frozen=True):
    action = "pair"
    who: tuple[int, ...]
    opponent: int | None

    def decide(self, scene: Scene) -> list[ev.Event]:
        if self.opponent is not None:
            opponent = scene.fight.get(self.opponent)
            if opponent.id in self.who:
                raise Refusal("against_itself", name=opponent.name)
        return [ev.Paired(each.id, self.opponent) for each in scene.those(self.who)]


class Rename(Command, frozen=True):
    action = "rename"
    name: str

    def decide(self, scene: Scene) -> list[ev.Event]:
        name = limits.check_name("name", self.name.strip())
        return [] if name == scene.fight.name else [ev.Named(name)]


def _retag(
    fight: Fight, changed: Iterable[Combatant], close_gaps: bool = False
) -> tuple[dict[int, str], list[ev.Event]]:
    """The tags of everyone who shares a name with the changed, and the events for those who were not changed."""
    updated = {each.id: each for each in changed}
    copies: dict[str, list[Combatant]] = {each.sheet.name: [] for each in updated.values()}
    for each in (fight.combatants | updated).values():
        if each.sheet.name in copies:
            copies[each.sheet.name].append(each)
    in_play = fight.begun_at is not None
    tags = {who: tag for group in copies.values() for who, tag in numbering.tags(group, close_gaps, in_play).items()}
    others = [who for who in tags if who not in updated and tags[who] != fight.combatants[who].tag]
    return tags, [ev.Retagged(who, tags[who]) for who in others]
