"""What must always hold of an encounter, whatever has been played in it."""

import msgspec
from msgspec.structs import asdict, replace

from tracker.characters.sheet import Sheet
from tracker.encounter.actions.amend import Corrected, Noted
from tracker.encounter.actions.exchanges import Exchanged
from tracker.encounter.actions.order import Paired
from tracker.encounter.actions.roster import Arrived, SheetEdited
from tracker.encounter.log.public import PublicProjection
from tracker.encounter.log.public_view import public_view
from tracker.encounter.log.statistics import public_tallies, tallies
from tracker.encounter.log.timeline import Timeline
from tracker.encounter.state import sides, turns
from tracker.encounter.state.combatant import Combatant
from tracker.text.language import Language
from tracker.text.narrative import narrate_public

_SPY = Combatant(9999, Sheet("Spy", "Spies", score=9), 5, 5, hidden=True)


def friends_fight_only_by_choice(timeline, rules):
    """The GM chose the pair, by setting it or by playing it, since either last changed side."""
    fight = timeline.fight
    for setup in (turns.next_turn(fight, rules), turns.next_played_turn(fight, rules), turns.spare_turn(fight, rules)):
        if setup and setup.purpose == "attack" and setup.targets:
            pair = {setup.active, setup.reactive}
            assert sides.are_foes(*map(fight.get, pair)) or _was_chosen(timeline, pair)


def _was_chosen(timeline, pair):
    entries, sides_now = {each.id: each for each in timeline.entries}, [timeline.fight.get(who).side for who in pair]
    for event in reversed(timeline.events):
        if isinstance(event, Paired) and {event.who, event.opponent} == pair:
            return True
        if isinstance(event, Exchanged) and {each.id for each in entries[event.id].before} == pair:
            return True
        if [timeline.before(event.id).get(who).side for who in pair] != sides_now:
            return False
    return False


def _with_other_secrets(event):
    def sheet(was):
        return was if was.player else replace(was, notes="another plan", skills=was.skills | {"Poison": 3})

    def exchange(was):
        active, reactive = (replace(each, base=each.base + 1) for each in was.participants)
        return replace(was, active=active, reactive=reactive)

    match event:
        case Arrived():
            return replace(event, combatant=replace(event.combatant, sheet=sheet(event.combatant.sheet)))
        case SheetEdited():
            return replace(event, sheet=sheet(event.sheet))
        case Exchanged() | Corrected():
            return replace(event, exchange=exchange(event.exchange), others=tuple(map(exchange, event.others)))
        case Noted(public=False):
            return replace(event, text="another note")
    return event


def _players_bytes(timeline, rules):
    projection = PublicProjection(timeline.fight, rules)
    seen = filter(None, map(projection.entry, timeline.entries))
    return msgspec.json.encode(
        [public_view(timeline, rules), [narrate_public(Language(), each, True) for each in seen]]
    )


def secrets_change_nothing_for_players(timeline, rules):
    """The other game has other notes, skills and scores, and a spy in hiding."""
    other = Timeline([*map(_with_other_secrets, timeline.events), Arrived(_SPY, id=timeline.events[-1].id + 1)])
    assert _players_bytes(other, rules) == _players_bytes(timeline, rules)


def without_secrets_players_know_what_the_gm_does(timeline, rules):
    fight, played = timeline.fight, [each.exchange for each in timeline.entries if each.exchange]
    people = [*(fight.gone | fight.combatants).values(), *(who for each in timeline.entries for who in each.after)]
    if any(each.hidden or each.secret for each in people) or any(each.intent.transfer for each in played):
        return
    projection, start = PublicProjection(fight, rules), timeline.at_start().combatants.values()
    assert public_view(timeline, rules).acted == projection.ids(fight.turns.acted)
    assert [each.state for each in projection.roster(start)] == [each.state for each in start]
    own, theirs = tallies(timeline.entries), public_tallies(filter(None, map(projection.entry, timeline.entries)))
    withheld = {"damage_dealt": 0, "damage_taken": 0, "healing_given": 0}
    if not any(each.in_another_body for each in timeline.entries):
        for who in own:
            (seen,) = projection.ids([who])
            assert asdict(theirs[seen]) | withheld == asdict(own[who]) | withheld


def each_line_holds_or_is_marked(timeline):
    for entry in timeline.entries:
        if entry.exchange and not entry.struck_out:
            assert entry.other_scores == entry.event.other_scores(timeline.before(entry.id))


def check_all(timeline, rules):
    friends_fight_only_by_choice(timeline, rules)
    secrets_change_nothing_for_players(timeline, rules)
    without_secrets_players_know_what_the_gm_does(timeline, rules)
    each_line_holds_or_is_marked(timeline)
