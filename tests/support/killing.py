"""Killing a writing process at random moments. Run as a module, this is that process."""

import itertools
import signal
import subprocess
import sys
import time
from pathlib import Path

from tests.support.processes import ROOT, environment, running
from tracker.campaign import Campaign
from tracker.characters.sheet import Sheet
from tracker.demo import add_demo
from tracker.encounter.actions.exchanges import Resolve
from tracker.encounter.actions.rounds import NextRound
from tracker.rules.dice import Roll
from tracker.storage.backups import Backups
from tracker.text.language import Language


def write_for_ever(path):
    campaign = Campaign.open(path, Backups(path.parent / "backups"))
    if not campaign.encounter:
        add_demo(campaign, Language())
    for step in itertools.count():
        campaign.do(Resolve(1, 3, Roll(4)) if step % 5 else NextRound())
        print(len(campaign.timeline.entries), flush=True)


def die_as_the_file_grows(path):
    """The system kills this process in the middle of a commit, once the file's first pages are written."""
    import resource

    campaign = Campaign.open(path, Backups(path.parent / "backups"))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size,) * 2)
    campaign.add_character(Sheet("Windbag", player=True, notes="x" * 20_000))


def kill_repeatedly(path, times, dice):
    """Returns how many actions were acknowledged, and how many kills fell in the middle of a commit."""
    acknowledged = torn = 0
    for _ in range(times):
        command = [sys.executable, "-m", "tests.support.killing", path]
        with running(command, stdout=subprocess.PIPE, text=True, env=environment(), cwd=ROOT) as writer:
            first = writer.stdout.readline()
            time.sleep(dice.uniform(0, 0.03))
            writer.kill()
            lines = (first + writer.stdout.read()).split("\n")[:-1]
        acknowledged += len(lines)
        torn += path.with_name(f"{path.name}-journal").exists()
        # The action under way may or may not have been committed.
        assert len(Campaign.view(path).timeline.entries) - int(lines[-1]) in (0, 1)
    return acknowledged, torn


if __name__ == "__main__":
    write = die_as_the_file_grows if sys.argv[2:] else write_for_ever
    write(Path(sys.argv[1]))
