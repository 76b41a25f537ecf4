"""From one encounter to the next, with the same heroes."""

from msgspec.structs import replace

from tracker.base.spelling import fold
from tracker.characters.sheet import Sheet
from tracker.encounter.actions.carrying import CatchUp, coming_from
from tracker.encounter.actions.command import Events, Situation
from tracker.encounter.actions.ending import End
from tracker.encounter.actions.roster import Add, Edit, Recruit
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.fight import Fight
from tracker.encounter.state.sides import last_side_standing

NEXT_ENCOUNTER = "next_encounter"
"""The action of two linked steps, even if empty: one in the encounter that is left, then one in the next."""


def leaving(situation: Situation) -> Events:
    """A fight that is won or lost is ended. Any other is left as it is."""
    fight = situation.fight
    decided = fight.begun_at is not None and last_side_standing(fight) is not None
    return End().decide(situation) if decided and fight.outcome is None else []


def joining(situation: Situation, left: Fight) -> Events:
    """The heroes of `left` are added unless they are there already, and everyone is brought up to date."""
    events = Events()

    def so_far() -> Situation:
        return situation._replace(fight=situation.timeline.after(events))

    heroes = [each for each in left.combatants.values() if each.sheet.player]
    doubles = _doubles(situation.fight, heroes)
    for hero in heroes:
        if hero.hero and (double := doubles.get(hero.id)) and not double.hero:
            events += Edit(double.id, _own_sheet(hero, situation), hero.hero).decide(so_far())
    missing = [each for each in heroes if each.id not in doubles]
    first_id = situation.fight.next_id()
    if missing:
        recruits = (Recruit(_own_sheet(each, situation), 1, each.hero, each.hidden) for each in missing)
        events += Add(tuple(recruits)).decide(so_far())
    places = {who: each.id for who, each in doubles.items()} | {each.id: n for n, each in enumerate(missing, first_id)}
    events += CatchUp().decide(so_far())
    now = so_far().fight
    untracked = {places[each.id]: each for each in heroes if not now.get(places[each.id]).hero}
    return events + coming_from(now, left, untracked, situation.rules, situation.heroes)


def _doubles(fight: Fight, heroes: list[Combatant]) -> dict[int, Combatant]:
    """Who each of them is there. A player character of an imported encounter has no identity, and goes by name."""
    free, found = [each for each in fight.combatants.values() if each.sheet.player], {}
    for hero in sorted(heroes, key=lambda hero: all(not hero.hero or each.hero != hero.hero for each in free)):
        same = [each for each in free if each.hero and each.hero == hero.hero]
        same += [each for each in free if not (each.hero and hero.hero) and fold(each.own_name) == fold(hero.own_name)]
        if same:
            found[hero.id] = same[0]
            free.remove(same[0])
    return found


def _own_sheet(hero: Combatant, situation: Situation) -> Sheet:
    """The library's; failing that, the one that they have, on the side that they came from."""
    if (kept := situation.sheets.get(hero.hero)) and kept.player:
        return kept
    return hero.sheet if hero.home_side is None else replace(hero.sheet, side=hero.home_side)
