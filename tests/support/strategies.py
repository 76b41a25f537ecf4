"""Hypothesis strategies for sheets and commands."""

from functools import cache
from typing import get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from tracker.base.spelling import fold
from tracker.characters.sheet import Gauge, Sheet, Specialisation, Weapon
from tracker.characters.stance import Stance
from tracker.encounter.actions.amend import Annotate, ChangeOutcome, Correct, Overrule, StrikeOut, StrikeOutAll
from tracker.encounter.actions.conditions import EndCondition, GiveCondition
from tracker.encounter.actions.encounter import Describe, Rename, Resume
from tracker.encounter.actions.ending import End, Withdraw
from tracker.encounter.actions.exchanges import DropTest, Resolve
from tracker.encounter.actions.gauges import ChangeGauge, Reload
from tracker.encounter.actions.health import Heal, Rest, Wound
from tracker.encounter.actions.order import Pair, Reorder
from tracker.encounter.actions.party import ResolveParty, RollDice
from tracker.encounter.actions.roster import Add, Duplicate, Edit, Hide, Recruit, Remove
from tracker.encounter.actions.rounds import NextRound, Pass, Wait
from tracker.encounter.actions.showing import Show
from tracker.encounter.actions.sides import ChangeSide, SetAttitude
from tracker.encounter.actions.transfert import EnterHost, LeaveHost, ToggleSecrecy
from tracker.encounter.state.combatant import Withdrawal
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.fight import Attitude, Ending, Fight, Texts
from tracker.encounter.state.intent import (
    AreaAttack,
    Attack,
    Extension,
    Move,
    Purpose,
    SkillTest,
    TransferTest,
    intent_for,
    manoeuvre,
)
from tracker.encounter.state.revision import Aim, Revision
from tracker.encounter.state.setup import Setup
from tracker.imports.values import is_nothing
from tracker.rules.conditions import READY_MADE, ConditionKind, Scope
from tracker.rules.dice import Roll
from tracker.rules.house import HouseRules
from tracker.rules.traits import BOOK_GAUGES, CHARACTERISTICS, COMBAT_SKILLS, INDICATORS

stats = st.integers(-99, 99)
_traps = [
    "Name",
    "Force",
    "Melee",
    "Age",
    "Total",
    "-",
    "=1+1",
    "'x",
    "007",
    "a;b",
    "a: b +1",
    "SP2",
    " a ",
    "n/a",
    "?",
    "Tours",
    "Spends",
]
texts = st.text(st.characters(codec="utf-8"), max_size=12) | st.sampled_from(
    [*_traps, '"', "a\r\nb", "Épée +2", "Cuisine"]
)
words = texts.filter(str.strip)
skills = words | st.sampled_from(COMBAT_SKILLS)
weapons = st.builds(
    Weapon,
    words,
    stats,
    st.sampled_from([None, "", "score", *CHARACTERISTICS]),
    st.none() | st.just("") | skills,
    st.none() | texts,
)
gauges = st.builds(
    lambda sizes, shield: tuple(Gauge(*each, place == shield) for place, each in enumerate(sizes)),
    st.lists(
        st.tuples(words | st.sampled_from(["Bouclier", "Clip 2"]), st.integers(1, 9999)).filter(
            lambda each: each[0] not in BOOK_GAUGES
        ),
        max_size=3,
        unique_by=lambda each: fold(each[0]),
    ),
    st.integers(0, 3),
)
_plain_sheets = st.builds(
    Sheet,
    name=words,
    side=texts,
    player=st.booleans(),
    count=st.integers(1, 500),
    score=st.none() | stats,
    health=st.none() | st.integers(1, 9999),
    armour=stats,
    characteristics=st.dictionaries(st.sampled_from(CHARACTERISTICS), stats),
    skills=st.dictionaries(skills, stats | st.integers(0, 10), max_size=4),
    specialisations=st.lists(st.builds(Specialisation, skills, words, stats), max_size=3).map(tuple),
    weapons=st.lists(weapons, max_size=3, unique_by=lambda weapon: weapon.name).map(tuple),
    notes=texts,
    gauges=gauges,
    turns=st.integers(1, 9),
)
_inflicted = st.sampled_from(["", "Empoisonné", "1d6", "Jambe cassée -2"]) | texts.filter(
    lambda name: not is_nothing(name)  # In a cell, `none` is no condition.
)


@st.composite
def _with_effects(draw, plain):
    sheet = draw(plain)
    spent = st.sampled_from(["", *(each.name for each in sheet.gauges)])
    armed = [replace(each, spends=draw(spent), inflicts=draw(_inflicted)) for each in sheet.weapons]
    return replace(sheet, weapons=tuple(armed))


sheets = _with_effects(_plain_sheets)

small = st.integers(-2, 12)
extras = st.builds(
    Sheet,
    st.sampled_from(["Guard", "Wolf"]),
    st.sampled_from(["Foes", "Megas", ""]),
    score=small,
    health=st.integers(1, 12),
    gauges=st.sampled_from([(), (Gauge("Field", 4, shield=True),), (Gauge("Ammo", 2),)]),
    turns=st.integers(1, 2),
) | st.builds(
    Sheet,
    st.just("Archer"),
    st.sampled_from(["Foes", "Bandits", "Neutral"]),
    score=small,
    weapons=st.just((Weapon("Bow", 1, spends="Ammo", inflicts="Poison"), Weapon("Knife", inflicts="Bleeding"))),
    gauges=st.just((Gauge("Ammo", 1),)),
)
gauge_keys = st.sampled_from([*BOOK_GAUGES, "Field", "Ammo"])
rolls = st.builds(Roll, st.integers(2, 12))
house_rules = st.builds(
    HouseRules,
    penalties=st.booleans(),
    health_factor=st.integers(1, 4),
    reacting_is_acting=st.booleans(),
    outnumbered=st.booleans(),
    players_roll=st.booleans(),
    out_of_reach=st.booleans(),
    stance_lasts=st.booleans(),
    indicators=st.sampled_from([*INDICATORS]),
)


labels = st.sampled_from(["", "Door", "Chase"])
scopes = st.sampled_from(get_args(Scope))
condition_kinds = st.builds(
    ConditionKind,
    st.sampled_from(["Stunned", "Prone"]),
    small,
    scopes,
    st.sampled_from([1, 2, "exchange", "turn", "encounter", "first_aid", "ended"]),
    st.sampled_from([0, 0, -4, 2]),
    st.sampled_from(["", "", "Field", "will"]),
    no_turn=st.booleans(),
    no_weapon=st.booleans(),
    secret=st.booleans(),
)


def scene_commands(ids, wounding=None):
    """Tests, healing and help."""
    stances = st.none() | st.builds(Stance, st.just("intellect"), st.just("Médecine"), modifier=small)
    obstacles = st.builds(Difficulty, small)
    extensions = st.none() | st.builds(Extension, st.integers(1, 2), st.just(6), st.sampled_from([1, -1]))
    tests = st.builds(SkillTest, labels, extension=extensions)
    aid = st.builds(intent_for, st.sampled_from(["healing", "help"]), ids)
    wounding = st.booleans() if wounding is None else st.just(wounding)
    return st.one_of(
        st.builds(Resolve, ids, ids | obstacles, rolls, st.none() | rolls, stances, stances, wounding, tests),
        st.builds(Resolve, ids, obstacles, st.none() | rolls, active_stance=stances, intent=aid),
    )


def keeping_track_commands(ids):
    """Sides, turns, stakes and ammunition."""
    some, attitudes = st.lists(ids, min_size=1, max_size=2).map(tuple), st.sampled_from(get_args(Attitude))
    moves = st.builds(manoeuvre, st.sampled_from(get_args(Move)), st.just(READY_MADE))
    stakes = st.builds(SkillTest, stake=st.sampled_from(READY_MADE))
    return st.one_of(
        st.builds(ChangeSide, some, st.sampled_from(["Megas", "Foes", "Neutral", "Wolves"])),
        st.builds(SetAttitude, st.sampled_from(["megas", "foes", "bandits"]), attitudes),
        st.builds(Wait, ids),
        st.builds(Reload, some),
        st.builds(Resolve, ids, ids, rolls, wounding=st.just(False), intent=moves | stakes),
    )


def mega_commands(ids):
    """Gauges and hosts."""
    some = st.lists(ids, min_size=1, max_size=2).map(tuple)
    intents = st.builds(SkillTest, gauge=gauge_keys) | st.just(TransferTest())
    return st.one_of(
        st.builds(EnterHost, ids, ids),
        st.builds(LeaveHost, some),
        st.builds(ToggleSecrecy, some),
        st.builds(ChangeGauge, some, gauge_keys, st.integers(-9, 9)),
        st.builds(Resolve, ids, ids, rolls, st.none() | rolls, wounding=st.just(False), intent=intents),
    )


def _party_test(rolls, skill, against, label, stake, gauge, extension, secret):
    setup = Setup().as_party_test(list(rolls), "perception", skill).against(against, label, Fight())
    intent = replace(setup.intent, stake=stake, gauge=gauge, extension=extension, secret=secret)
    return ResolveParty(replace(setup, intent=intent), rolls)


def party_tests(ids):
    extensions = st.builds(Extension, st.integers(0, 2), st.just(6))
    return st.builds(
        _party_test,
        st.dictionaries(ids, rolls, min_size=1, max_size=3),
        st.sampled_from(["", "Discrétion/Filature"]),
        ids | st.builds(Difficulty, small, hazard=st.booleans()),
        st.none() | labels,
        st.none() | st.sampled_from(READY_MADE) | condition_kinds,
        st.just("") | gauge_keys,
        st.none() | extensions,
        st.booleans(),
    )


def between_fights_commands(ids):
    texts = st.builds(Texts, st.just("SECRET plot"), st.sampled_from(["", "Dawn."]), st.sampled_from(["", "Dusk."]))
    return party_tests(ids) | st.builds(RollDice, rolls) | st.builds(Describe, texts)


def commands(timeline, newcomers=extras, often_megas=False, often_scenes=False):
    """Every command of an encounter, to be drawn at once. Some are bound to be refused, which must change nothing."""
    strategy, ids, entries = _commands(newcomers, often_megas, often_scenes)
    ids[:] = [*timeline.fight.combatants, *timeline.fight.gone] or [1]
    entries[:] = [entry.id for entry in timeline.entries][::-1]
    return strategy


@cache
def _commands(newcomers, often_megas, often_scenes):
    """Built once, on lists that are filled for each draw: building takes fifty times as long as drawing."""
    pools = [], []
    ids, entries = (st.sampled_from(range(30)).map(lambda n, pool=pool: pool[n % len(pool)]) for pool in pools)
    every = _every_command(ids, entries, newcomers)
    groups = [every, mega_commands(ids)] if often_megas else [every]
    if often_scenes:
        groups += [party_tests(ids), _amendments(ids, entries), st.just(End()) | scene_commands(ids)]
    return st.sampled_from(groups).flatmap(lambda group: group) if groups[1:] else every, *pools


def _amendments(ids, entries):
    stances = st.none() | st.builds(Stance, st.just("reflex"), modifier=small, defending=st.booleans())
    revision = st.builds(Revision, rolls, small, st.none() | small, stances, st.none() | ids | st.just(Difficulty(9)))
    aims = st.none() | st.builds(Aim, st.sampled_from(get_args(Purpose)), labels, st.none() | ids, st.booleans())
    return st.one_of(
        st.builds(Correct, entries, revision, revision | st.just(Revision(None)), aim=aims),
        st.builds(Overrule, entries, st.integers(0, 1), small),
        st.builds(StrikeOut, entries, st.booleans()),
        st.builds(StrikeOutAll, st.lists(entries, max_size=3, unique=True).map(tuple), st.booleans()),
        st.builds(Annotate, entries, st.sampled_from(["", "SECRET note"])),
    )


def _every_command(ids, entries, newcomers):
    some = st.lists(ids, min_size=1, max_size=3).map(tuple)
    stances = st.none() | st.builds(Stance, st.just("reflex"), modifier=small, defending=st.booleans())
    conditions = st.sampled_from(["Stunned", "Prone", "house:held", "house:bleeding"])
    against = ids | st.builds(Difficulty, small, hazard=st.booleans())
    return st.one_of(
        scene_commands(ids),
        mega_commands(ids),
        st.builds(Resolve, ids, ids, rolls, intent=st.just(AreaAttack()), others=some),
        st.builds(Resolve, ids, ids, rolls, intent=st.just(Attack(turned=True))),
        st.builds(DropTest, st.integers(1, 2)),
        st.builds(Withdraw, some, st.sampled_from(get_args(Withdrawal))),
        st.just(End()),
        st.builds(ChangeOutcome, entries, st.sampled_from(get_args(Ending))),
        keeping_track_commands(ids),
        st.builds(GiveCondition, some, st.sampled_from(READY_MADE)),
        st.builds(Resolve, ids, ids, rolls),
        st.builds(Resolve, ids, against, rolls, st.none() | rolls, stances, stances, st.booleans()),
        st.builds(Pass, some),
        st.just(NextRound()),
        st.just(Resume()),
        st.builds(Show, st.booleans()),
        st.builds(Add, st.tuples(st.builds(Recruit, newcomers, st.integers(1, 3), hidden=st.booleans()))),
        st.builds(Duplicate, some),
        st.builds(Edit, ids, newcomers),
        st.builds(Remove, st.tuples(ids)),
        st.builds(Hide, some, st.booleans()),
        st.builds(Reorder, some),
        st.builds(Pair, some, st.none() | ids),
        st.builds(Rename, st.sampled_from(["Dawn", "Dusk", " "])),
        st.builds(Wound, some, small),
        st.builds(Heal, some, small),
        st.just(Rest()),
        st.builds(GiveCondition, some, condition_kinds, st.none() | ids),
        st.builds(EndCondition, some, conditions),
        _amendments(ids, entries),
        between_fights_commands(ids),
    )
