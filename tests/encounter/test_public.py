"""Nothing secret reaches the players: neither their screen nor their version of the report."""

import re
from contextlib import suppress

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import strategies
from tests.support.play import FERNAND, LUCILE, SCHMURF, check_megas, exchange, play_on
from tracker.base.refusal import Refusal
from tracker.characters.sheet import Gauge, Sheet, Weapon
from tracker.encounter.actions.amend import Annotate
from tracker.encounter.actions.encounter import Named, Resumed
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.roster import Add, Arrived, Hide, Recruit
from tracker.encounter.actions.rounds import RoundStarted
from tracker.encounter.actions.transfert import EnterHost, ToggleSecrecy
from tracker.encounter.log.public import PublicProjection
from tracker.encounter.log.public_view import public_view
from tracker.encounter.log.timeline import Timeline, numbered
from tracker.encounter.state.combatant import Combatant
from tracker.encounter.state.intent import (
    Extension,
    SkillTest,
)
from tracker.encounter.state.setup import Setup
from tracker.exports.formats import FORMATS
from tracker.exports.report import Options, build_report
from tracker.imports.reading import read_file
from tracker.rules.house import HouseRules
from tracker.text.language import Language

RULES = HouseRules(indicators="full")
# Figures that cannot come up by chance among dice, rounds and a hero's health.
foes = st.builds(
    Sheet,
    st.sampled_from(["Guard", "Wolf"]),
    st.just("Foes"),
    score=st.just(87),
    health=st.just(7777),
    weapons=st.just((Weapon("Drawn blade"), Weapon("SECRET blade"))),
    notes=st.just("SECRET plan"),
    gauges=st.just((Gauge("Ammo", 7555), Gauge("SECRET field", 3, shield=True))),
)


ASSASSIN = Sheet("Assassin", "Cult", score=87, health=7777, weapons=(Weapon("Garrotte"),), portrait="Assassin")


def random_fight(data, foes=foes):
    hero = Combatant(1, Sheet("Hero", "Megas", True, score=87, notes="SECRET past"), 15, 15)
    timeline = Timeline(numbered([Named("Fight"), RoundStarted(1), Arrived(hero), Resumed(1)]))
    opening = Add((Recruit(data.draw(foes), 3), Recruit(ASSASSIN, hidden=True)))
    for step in range(data.draw(st.integers(5, 25))):
        command = data.draw(strategies.commands(timeline, foes, often_megas=True)) if step else opening
        with suppress(Refusal):
            play_on(timeline, command)
    return timeline


@settings(max_examples=200)
@given(st.data())
def test_nothing_secret_is_shown(data):
    timeline = random_fight(data)
    everyone = timeline.fight.combatants | timeline.fight.gone
    pair = [data.draw(st.sampled_from([None, *everyone])) for _ in range(2)]
    view = public_view(timeline, RULES, Setup(*pair))
    report = build_report(timeline, Language(), Options(players=True), rules=RULES)
    shown = [msgspec.json.encode(view).decode(), *(FORMATS[key].write(report) for key in ("json", "txt", "csv", "md"))]

    secrets = {each.own_name for each in everyone.values() if each.hidden} - {
        each.own_name for each in everyone.values() if not each.hidden
    }
    arrivals = [event.combatant for event in timeline.events if isinstance(event, Arrived)]
    if all(everyone[each.id].hidden for each in arrivals if each.sheet == ASSASSIN):
        secrets.add("Garrotte")
    for text in shown:
        assert not re.search(r"SECRET|\b7\d\d\d\b|(?<![\d.])87\b|margin|threshold|balance|ifficulty", text)
        assert not any(re.search(rf"{name}\b(?! \d)", text) for name in secrets)
    in_sight = [each for each in timeline.fight.combatants.values() if not each.hidden]
    assert sorted(each.name for each in view.combatants) == sorted(each.as_seen().name for each in in_sight)
    assert all(each.player or (each.health, each.gauges) == (None, ()) for each in view.combatants)
    check_megas(timeline.fight, RULES)


@settings(max_examples=60)
@given(st.data())
def test_a_secret_mega_shows_no_skill_and_an_unseen_entry_no_note(data):
    """Whatever is played while the Mega is secretly in a guard, and with a public note on every line."""
    hero = Combatant(1, Sheet("Hero", "Megas", True, skills={"Médecine": 3}), 15, 15)
    timeline = Timeline(numbered([Named("Fight"), RoundStarted(1), Arrived(hero), Resumed(1)]))
    play_on(timeline, Add((Recruit(data.draw(foes), 2), Recruit(ASSASSIN, hidden=True))))
    for command in (Wound((3, 4), 5), EnterHost(1, 2), ToggleSecrecy((1,))):
        play_on(timeline, command)
    for command in data.draw(st.lists(strategies.scene_commands(st.sampled_from([2, 2, 3, 4])), max_size=6)):
        stances = [
            stance and replace(stance, skill="SECRET art" if who in (2, 4) else stance.skill)
            for who, stance in ((command.active, command.active_stance), (command.reactive, command.reactive_stance))
        ]
        with suppress(Refusal):
            play_on(timeline, replace(command, active_stance=stances[0], reactive_stance=stances[1]))
    projection = PublicProjection(timeline.fight, RULES)
    seen = [each.id for each in timeline.entries if each.kind == "round" or projection.entry(each)]
    for entry in timeline.entries:
        play_on(timeline, Annotate(entry.id, f"Note {entry.id}!" if entry.id in seen else "SECRET", public=True))

    report = build_report(timeline, Language(), Options(players=True), rules=RULES)
    text = FORMATS["json"].write(report)
    assert "SECRET" not in text + msgspec.json.encode(public_view(timeline, RULES)).decode()
    assert [int(each) for each in re.findall(r"Note (\d+)!", text)] == seen


@settings(max_examples=60)
@given(st.data())
def test_a_hidden_arrival_changes_nothing_for_the_players(data):
    """Not the names, not the numbering, and not whose turn it seems to be, even with the newcomer in hand."""
    timeline = random_fight(data)
    before = public_view(timeline, RULES)
    newcomer = timeline.fight.next_id()
    play_on(timeline, Add((Recruit(data.draw(foes), 2, hidden=True),)))
    assert (
        public_view(timeline, RULES, Setup(newcomer, 1)) == public_view(timeline, RULES, Setup(1, newcomer)) == before
    )


def test_a_blow_from_hiding_looks_like_any_wound(campaign):
    campaign.add_character(Sheet("Sniper", "Foes", score=9), hidden=True)
    exchange(campaign, 7, FERNAND, 10)
    shot = public_view(campaign.timeline, RULES, Setup(LUCILE, SCHMURF))
    campaign.undo()
    campaign.do(Wound((FERNAND,), 3))
    assert public_view(campaign.timeline, RULES, Setup(LUCILE, SCHMURF)) == shot


def test_a_public_note_stays_public_through_an_export(campaign, tmp_path):
    campaign.do(Annotate(exchange(campaign, LUCILE, SCHMURF, 9).id, "It howls", public=True))
    campaign.do(Annotate(exchange(campaign, LUCILE, SCHMURF, 9).id, "It bluffs"))
    path = tmp_path / "fight.json"
    path.write_text(FORMATS["json"].write(build_report(campaign.timeline, Language(), Options())), encoding="utf-8")
    sent = read_file(path)
    campaign.new_encounter(sent.name, sent.events)
    notes = [(each.note, each.public_note) for each in campaign.timeline.entries if each.note]
    assert notes == [("It howls", True), ("It bluffs", False)]


def test_an_extended_test_with_someone_hidden_is_not_shown(campaign):
    exchange(campaign, LUCILE, SCHMURF, 5, wounding=False, intent=SkillTest(extension=Extension(1, 20, 1)))
    assert len(public_view(campaign.timeline, RULES).tests) == 1
    campaign.do(Hide((SCHMURF,)))
    assert public_view(campaign.timeline, RULES).tests == ()
