"""What grows with a campaign, away from the window: its backups, a full log, and its exports."""

from datetime import UTC, datetime, timedelta
from functools import partial
from unittest.mock import patch

from tests.benchmarks.campaigns import long_log, opened, spare
from tests.benchmarks.measures import ms, timed
from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.campaign import Campaign
from tracker.cli import main
from tracker.encounter.actions.rounds import NextRound
from tracker.imports.reading import read_file
from tracker.storage.backups import Backups

_AGES = [
    *(timedelta(days=31 * months) for months in range(12, 0, -1)),
    *(timedelta(days=days) for days in (28, 21, 14, 7)),
    *(timedelta(minutes=minutes) for minutes in range(170, -1, -10)),
]
"""A year of play, and an evening with a backup every ten minutes."""


def megabytes(size):
    return f"{size / 1e6:.1f} MB"


def _backed_up(folder, entries):
    """The campaign's size, that of its backups, how many there are, and the time to list them."""
    backups, now = Backups(folder / f"backups-{entries}"), datetime.now(UTC)
    with opened(spare(long_log(folder, entries, 100))) as campaign:
        for age in _AGES:
            campaign.do(NextRound())
            backups.keep(campaign.snapshot(), now - age)
    listed = backups.of(campaign.path)
    oldest = Campaign(backups.load(listed[-1]))
    assert oldest.timeline.fight.round == campaign.timeline.fight.round - len(_AGES) + 1
    total = sum(path.stat().st_size for path in backups.root.glob("*/*"))
    return campaign.path.stat().st_size, total, len(listed), timed(partial(backups.of, campaign.path))


def backups(folder):
    (small, small_total, _, small_span), (size, total, count, span) = (_backed_up(folder, n) for n in (1_850, 18_500))
    yield (
        f"a year's backups of a campaign of {megabytes(size)}",
        f"{megabytes(total)}, {total / size:.1f} times",
        f"of {megabytes(small)}: {small_total / small:.1f} times",
        "5 times",
        total <= 5 * size,
    )
    yield f"listing those {count} backups", ms(span), f"of {megabytes(small)}: {ms(small_span)}", "100 ms", span <= 0.1


def _refusal_at(folder, limit):
    def refused():
        try:
            campaign.do(NextRound())
        except Refusal as refusal:
            assert refusal.code == "log_full"
        assert len(campaign.timeline.entries) == limit

    with opened(spare(long_log(folder, limit, 500))) as campaign, patch.object(limits, "LOG_ENTRIES", limit):
        return timed(refused)


def full_log(folder):
    small, large = (_refusal_at(folder, limits.LOG_ENTRIES // part) for part in (10, 1))
    yield "refusing entry 100,001", ms(large), f"with a limit of 10,000: {ms(small)}", "exact, 100 ms", large <= 0.1


def _there_and_back(folder, entries):
    path, export = long_log(folder, entries, 500), folder / f"{entries}.json"
    assert main(["export", str(path), "--format", "json", "--lang", "en", "-o", str(export)]) == 0

    def import_it():
        sent = read_file(export)
        campaign.new_encounter(sent.name, sent.events)

    with opened(folder / f"imported-{entries}.opposition") as campaign:
        span = timed(import_it, 1)
    original = Campaign.view(path).timeline
    whole = (
        len(campaign.timeline.entries) == entries and campaign.timeline.fight.combatants == original.fight.combatants
    )
    return export.stat().st_size, span, whole


def reimport(folder):
    (small, small_span, small_whole), (size, span, whole) = (_there_and_back(folder, n) for n in (4_000, 40_000))
    yield (
        f"importing an export of {megabytes(size)}",
        ms(span),
        f"{megabytes(small)}: {ms(small_span)}",
        "whole, over 20 MB",
        whole and small_whole and size > limits.FILE_BYTES,
    )
