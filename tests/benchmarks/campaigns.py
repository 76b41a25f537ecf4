"""Large campaigns, made quickly and once for each run."""

import itertools
import random
import shutil

import msgspec
from msgspec.structs import replace
from PySide6.QtGui import QImage

from tests.benchmarks.measures import fighter, played
from tracker.campaign import Campaign
from tracker.encounter.actions.exchanges import Exchanged
from tracker.encounter.actions.rounds import NextRound, RoundStarted
from tracker.history.steps import Cursor, Step
from tracker.models.portraits import from_image
from tracker.storage import file
from tracker.storage.backups import Backups
from tracker.storage.schema import JournalRow, portrait_key

_PLAYED = 1_000


def opened(path):
    return Campaign.open(path, Backups(path.parent / "unused"))


def long_log(folder, entries, combatants):
    """1,000 exchanges are really played. Their rounds are then stored over and over, a step for each entry."""
    path = folder / f"log-{entries}-{combatants}.opposition"
    if path.exists():
        return path
    seed = played(folder, min(_PLAYED, entries // 2), combatants)
    campaign, contents = Campaign.view(seed), file.read(seed)
    timeline, head = campaign.timeline, campaign.history().cursor.head
    number, last = timeline.fight.round, timeline.events[-1].id
    again = itertools.cycle([each for each in timeline.events if isinstance(each, Exchanged | RoundStarted)])
    for serial, event in zip(range(last + 1, last + entries - len(timeline.entries)), again, strict=False):
        if isinstance(event, RoundStarted):
            event = RoundStarted(number := number + 1)
        action = "exchange" if isinstance(event, Exchanged) else "next_round"
        step = Step(head + 1, head, action, 1_800_000_000, (replace(event, id=serial),), link=head + 1)
        contents.steps.append((head := step.id, campaign.encounter, msgspec.json.encode(step)))
    contents.journals[campaign.encounter] = msgspec.json.encode(JournalRow(Cursor(head, head), False, ()))
    file.write_new(path, contents)
    with opened(path) as campaign:
        campaign.do(NextRound())
        assert len(campaign.timeline.entries) == entries
    return path


def years_of_play(folder, encounters, sheets, exchanges):
    """The long log, of 100 combatants, is the open encounter."""
    path = folder / f"years-{encounters}.opposition"
    if path.exists():
        return path
    with opened(shutil.copy(long_log(folder, exchanges * 103 // 100, 100), path)) as campaign, campaign.together():
        siege, events = campaign.encounter, Campaign.view(played(folder, 30, 6)).timeline.events
        assert sum(each.exchange is not None for each in campaign.timeline.entries) >= exchanges
        campaign.save_sheets({f"{n:016x}": fighter(f"Créature {n}", f"Side {n % 40}", 20) for n in range(sheets)})
        for number in range(1, encounters):
            campaign.new_encounter(f"Evening {number}", events)
        campaign.open_encounter(siege)
    return path


def portrayed(folder, exchanges, combatants):
    """Each combatant has a portrait of their own: noise, which is larger and slower than any face."""
    path, dice = folder / f"portraits-{exchanges}-{combatants}.opposition", random.Random(1)
    if not path.exists():
        with opened(shutil.copy(played(folder, exchanges, combatants), path)) as campaign, campaign.together():
            for each in list(campaign.timeline.fight.combatants.values()):
                picture = from_image(QImage(dice.randbytes(4 * 160 * 160), 160, 160, QImage.Format.Format_RGB32))
                campaign.keep_portrait(picture)
                campaign.edit_character(each.id, replace(each.sheet, portrait=portrait_key(picture)))
    return path


def spare(path):
    """A copy that a measurement may change."""
    return shutil.copy(path, path.with_name(f"spare-{len(list(path.parent.iterdir()))}-{path.name}"))
