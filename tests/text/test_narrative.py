"""The story that a report tells, and the headlines of the log."""

import pytest

from tests.support.play import FERNAND, LUCILE, SCHMURF, WHELP, exchange, give
from tracker.characters.sheet import Sheet
from tracker.characters.stance import Stance
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.health import Rest, Wound
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.actions.transfert import EnterHost, ToggleSecrecy
from tracker.encounter.log.public_view import public_view
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.intent import (
    AreaAttack,
    Attack,
    FirstAid,
    Help,
    SkillTest,
)
from tracker.exports.report import Options, build_report
from tracker.text.entries import describe, describe_public
from tracker.text.grammar import of_skill, with_weapon
from tracker.text.language import Language

FRENCH, ENGLISH = Language("fr"), Language()


def last_line(campaign, lang=ENGLISH, **options):
    return build_report(campaign.timeline, lang, Options(**options)).rounds[-1].lines[-1]


def story(campaign, lang=FRENCH, players=True):
    wording = last_line(campaign, lang, players=players, narrative=True).wording
    return " ".join([wording.headline, *wording.details]).replace("\u00a0", " ")


def test_an_attack_is_told_from_the_attackers_side_with_figures_for_heroes_only(campaign):
    exchange(campaign, LUCILE, SCHMURF, 9)
    told = "Lucile attaque Schmurf au sabre et lui inflige une blessure sérieuse."
    assert story(campaign) == told
    assert story(campaign, players=False) == f"{told} Schmurf perd 7 PV : il lui en reste 14 sur 21."
    campaign.do(NextRound())
    exchange(campaign, LUCILE, SCHMURF, 2)
    assert story(campaign, ENGLISH) == (
        "Lucile goes for Schmurf with a sabre, but meets a counter-attack with claws and takes a light wound. "
        "Lucile loses 3 health, and has 12 left out of 15."
    )


def test_the_attacker_stays_the_subject_when_the_player_rolls(campaign):
    exchange(campaign, FERNAND, WHELP, 10, intent=Attack(turned=True))
    assert story(campaign, ENGLISH).startswith("Schmurf whelp 1 attacks Fernand with claws, but meets a counter-attack")


def test_a_test_names_its_obstacle_and_skill_and_a_condition_has_no_gender(campaign):
    exchange(campaign, LUCILE, Difficulty(2), 12, intent=SkillTest("Porte"), active_stance=Stance("intellect"))
    assert story(campaign) == "Lucile réussit l’épreuve d’Intellect « Porte »."
    campaign.do(give((LUCILE,), "house:stunned", -1))
    assert story(campaign) == "Lucile vacille sous le choc."


def test_a_skill_is_named_unless_it_is_a_secret_megas(campaign):
    campaign.add_character(Sheet("Guard", "Foes", score=5))
    campaign.do(Wound((FERNAND,), 9))
    campaign.do(EnterHost(LUCILE, 7))
    aid = {"intent": FirstAid(beneficiary=FERNAND), "active_stance": Stance("intellect", "Surgery")}
    exchange(campaign, 7, Difficulty(2), 7, **aid)
    assert story(campaign, ENGLISH).startswith("Lucile (Guard) treats Fernand, thanks to skill in Surgery.")
    campaign.do(ToggleSecrecy((LUCILE,)))
    exchange(campaign, 7, Difficulty(2), 7, intent=SkillTest(), active_stance=Stance("intellect", "Surgery"))
    assert story(campaign, ENGLISH) == "Guard passes a test of Intellect."


@pytest.mark.parametrize(
    ("weapon", "told"),
    [
        ("Épée longue", "à l’épée longue"),
        ("Hache", "à la hache"),
        ("Griffes", "à coups de griffes"),
        ("Excalibur", "avec son arme (Excalibur)"),
    ],
)
def test_no_article_is_guessed(weapon, told):
    assert with_weapon(FRENCH, "Igor attaque", weapon) == f"Igor attaque {told}"


def test_no_elision_is_guessed():
    skills = [of_skill(FRENCH, each) for each in ("Force", "Équitation", "Histoire")]
    assert skills == ["de Force", "d’Équitation", "en Histoire"]


@pytest.mark.parametrize(
    ("options", "headline"),
    [
        ({}, "Lucile takes out Schmurf whelp 1"),
        (
            {"intent": AreaAttack(), "others": (SCHMURF,)},
            "Lucile’s area attack takes out Schmurf whelp 1, and wounds Schmurf",
        ),
    ],
)
def test_a_knock_out_has_its_own_headline_on_both_screens(campaign, options, headline):
    entry = exchange(campaign, LUCILE, WHELP, 12, **options)
    seen = public_view(campaign.timeline, campaign.rules).last
    assert describe(ENGLISH, entry).headline == describe_public(ENGLISH, seen).headline == headline


def test_help_without_a_roll_has_no_arithmetic(campaign):
    campaign.do(Resolve(FERNAND, Difficulty(7), None, intent=Help(beneficiary=LUCILE)))
    line = last_line(campaign)
    assert (*line.wording.details, *line.arithmetic) == ("without a roll · +1 on the next exchange",)


def test_wounds_from_elsewhere_are_told_as_part_of_the_story(campaign):
    first = campaign.encounter
    campaign.do(Wound((LUCILE,), 4))
    hero = campaign.timeline.fight.get(LUCILE).hero
    campaign.new_encounter("Later")
    campaign.add_from_library({hero: 1}, False)
    campaign.do(Rest())
    assert "Lucile still bears the marks of earlier ordeals" in [
        describe(ENGLISH, each).headline for each in campaign.timeline.entries
    ]
    campaign.open_encounter(first)
    campaign.do(NextRound())
    assert "Lucile has got some strength back" in [
        describe(ENGLISH, each).headline for each in campaign.timeline.entries
    ]
