"""Party tests, and an evening in which no blow is struck."""

from msgspec.structs import replace

from tests.support.evening import at
from tests.support.play import FERNAND, LUCILE, ready_made
from tracker.characters.sheet import Sheet
from tracker.characters.stance import Stance
from tracker.encounter.actions.amend import Annotate
from tracker.encounter.actions.encounter import Describe
from tracker.encounter.actions.ending import End
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.party import ResolveParty, RollDice
from tracker.encounter.actions.roster import Remove
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.state.exchange import Difficulty
from tracker.encounter.state.fight import Texts
from tracker.encounter.state.intent import Extension, SkillTest
from tracker.encounter.state.setup import Setup
from tracker.rules.dice import Roll

TEXTS = Texts(
    "Le marchand ment sur le prix.\nUn guetteur suit le groupe depuis le port.",
    "La nuit tombe sur le marché de Norjane.\n\nEntre deux étals, un vieil homme vous fait signe.",
    "Le groupe repart avec la carte, et une dette.",
)


def party_setup(campaign, members, against=None, label="", **intent):
    setup = Setup().as_party_test(members, "perception", "")
    setup = setup.against(against or Difficulty(7), label, campaign.timeline.fight)
    return replace(setup, intent=replace(setup.intent, **intent))


def party_test(campaign, dice, against=None, label="", **intent):
    """`dice` is by member. Returns its line."""
    setup = party_setup(campaign, list(dice), against, label, **intent)
    campaign.do(ResolveParty(setup, {who: Roll(total) for who, total in dice.items()}))
    return campaign.timeline.lines[-1]


def new_scene(campaign, name="Le marché"):
    """From the demo: its two heroes, who keep their ids, and nobody else."""
    heroes = {campaign.timeline.fight.get(who).hero: 1 for who in (LUCILE, FERNAND)}
    campaign.new_encounter(name)
    campaign.add_from_library(heroes)


def play_quiet_evening(campaign):
    with at("2026-12-18 21:00"), campaign.together():
        new_scene(campaign)
        campaign.add_character(Sheet("Ysé", player=True, characteristics={"perception": 8}, health=14))
        campaign.add_character(Sheet("Guetteur", "Pègre", score=8), hidden=True)
        campaign.do(Describe(TEXTS))
        party_test(campaign, {1: 11, 2: 3, 3: 9}, 4)
        campaign.add_character(Sheet("Marchand", "Marchands", score=8))
        haggle = SkillTest("Marchandage")
        campaign.do(Resolve(1, 5, Roll(11), active_stance=Stance("empathy"), wounding=False, intent=haggle))
        campaign.do(RollDice(Roll(8)))
        party_test(campaign, {1: 3, 2: 2, 3: 12}, 4, secret=True, stake=ready_made("surprised"))
        campaign.do(End())
        campaign.do(Remove((5,)))
        party_test(campaign, {1: 12, 2: 12, 3: 12}, label="Filer sans bruit")
    with at("2026-12-18 22:30"), campaign.together():
        new_scene(campaign, "La falaise")
        party_test(campaign, {1: 11, 2: 2}, Difficulty(7, hazard=True), "Éboulis")
        campaign.do(NextRound())
        campaign.do(Annotate(campaign.timeline.entries[-1].id, "Le vent se lève.", public=True))
        for dice in ({1: 10, 2: 9}, {1: 12, 2: 12}):
            key = next(iter(campaign.timeline.fight.extended_tests), 0)
            party_test(campaign, dice, label="Trouver le sentier", extension=Extension(key, 12))
