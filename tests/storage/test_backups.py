from datetime import UTC, datetime, timedelta

from tests.support.play import LUCILE, SCHMURF, exchange, health, refused
from tracker.campaign import Campaign
from tracker.storage.backups import Backup, surplus

NOW = datetime(2026, 6, 15, 20, 30, tzinfo=UTC)


def test_a_backup_is_a_whole_campaign_and_is_not_repeated(campaign, backups):
    exchange(campaign, LUCILE, SCHMURF, 9)
    backups.take(campaign.path, NOW)
    backups.take(campaign.path, NOW + timedelta(hours=1))
    (backup,) = backups.of(campaign.path)
    assert (backup.taken, backup.campaign_name, health(Campaign.view(backup.path), SCHMURF)) == (
        NOW,
        "Campagne d’été",
        [14],
    )


def test_thinning_by_age():
    every_ten_minutes = [Backup(NOW - timedelta(minutes=10 * n), 20_000 - n, "a", None) for n in range(6 * 24 * 90)]
    dropped = set(surplus(every_ten_minutes, NOW))
    ages = [NOW - each.taken for each in every_ten_minutes if each not in dropped]
    assert ages[:10] == [timedelta(minutes=10 * n) for n in range(10)]
    assert sum(age < timedelta(days=1) for age in ages) == 33
    assert sum(timedelta(days=1) <= age < timedelta(days=30) for age in ages) == 30
    assert sum(age >= timedelta(days=30) for age in ages) == 3


def test_a_damaged_or_emptied_campaign_pushes_nothing_out(campaign, backups):
    exchange(campaign, LUCILE, SCHMURF, 9)
    backups.take(campaign.path, NOW)
    (good,) = backups.of(campaign.path)
    exchange(campaign, LUCILE, SCHMURF, 9)
    campaign.close()
    campaign.path.write_bytes(campaign.path.read_bytes().replace(b"Lucile", b"Lucila"))
    with refused("damaged"):
        backups.take(campaign.path, NOW + timedelta(seconds=1))
    assert backups.of(campaign.path) == [good]
    campaign.path.unlink()
    with Campaign.open(campaign.path, backups) as emptied:
        for second in range(2, 30):
            emptied.new_encounter("Nothing")
            backups.take(campaign.path, NOW + timedelta(seconds=second))
    assert len(backups.of(campaign.path)) == 11
    assert backups.newest_good(campaign.path) == good


def test_the_newest_good_backup_passes_over_a_bad_one(campaign, backups):
    backups.take(campaign.path, NOW)
    exchange(campaign, LUCILE, SCHMURF, 9)
    backups.take(campaign.path, NOW + timedelta(minutes=1))
    newer, older = backups.of(campaign.path)
    newer.path.write_bytes(newer.path.read_bytes()[:5000])
    assert backups.newest_good(campaign.path) == older
