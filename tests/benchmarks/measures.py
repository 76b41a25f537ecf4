"""Timing, the release that is the baseline, and the encounters that are timed."""

import io
import random
import statistics
import subprocess
import sys
import time
from zipfile import ZipFile

from tests.support.processes import ROOT, environment
from tracker.campaign import Campaign
from tracker.characters.sheet import Sheet, Specialisation, Weapon
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.rounds import NextRound
from tracker.encounter.state import turns
from tracker.rules.dice import roll_dice
from tracker.storage.backups import Backups

BASELINE = "1c4bccb"


def baseline(folder):
    """That commit's tree, from this repository's history."""
    if not (tree := folder / BASELINE).exists():
        archive = subprocess.check_output(["git", "archive", "--format=zip", BASELINE], cwd=ROOT)
        ZipFile(io.BytesIO(archive)).extractall(tree)
    return tree


def python(tree, *arguments, **variables):
    """What Python prints, run on that tree's code."""
    variables = environment(PYTHONPATH=str(tree), **variables)
    return subprocess.check_output([sys.executable, *map(str, arguments)], cwd=tree, env=variables, timeout=900)


def compared(what, span, other, base, target):
    """A row for a ratio."""
    ratio = span / base
    return what, f"{ms(span)}, {ratio:.2f} times", f"{other}: {ms(base)}", f"{target} times", ratio <= target


def timed(work, times=5):
    """The median, in seconds."""
    spans = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        spans.append(time.perf_counter() - start)
    return statistics.median(spans)


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def fighter(name, side, health, skill=4):
    return Sheet(
        name,
        side,
        health=health,
        armour=1,
        characteristics={"reflex": 6, "decision": 5, "strength": 5, "constitution": 5},
        skills={"melee": skill},
        specialisations=(Specialisation("melee", "sabre"),),
        weapons=(Weapon("Sabre", 2),),
    )


def play_siege(campaign, exchanges, combatants):
    dice = random.Random(1)
    campaign.new_encounter("Siege")
    for name, side in (("Knight", "Town"), ("Raider", "Horde")):
        campaign.add_character(fighter(name, side, 9_999), combatants // 2)
    for _ in range(exchanges):
        while (turn := turns.next_played_turn(campaign.timeline.fight, campaign.rules)) is None:
            campaign.do(NextRound())
        campaign.do(Resolve(turn.active, turn.reactive, roll_dice(dice.randint)))


def played(folder, exchanges, combatants):
    """The path of a campaign with one encounter, really played, one undoable step for each exchange."""
    path = folder / f"{exchanges}-{combatants}.opposition"
    if not path.exists():
        with Campaign.open(path, Backups(folder)) as campaign, campaign.together():
            play_siege(campaign, exchanges, combatants)
    return path


def played_by_baseline(folder, exchanges, combatants):
    """The same encounter, in the format that the baseline reads."""
    script = "import pathlib, tests.benchmarks.measures as m; print(m.played(pathlib.Path.cwd(), {}, {}).name)"
    return baseline(folder) / python(baseline(folder), "-c", script.format(exchanges, combatants)).decode().strip()
