import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.support.campaign_files import rewrite
from tests.support.play import LUCILE, SCHMURF, exchange, health, refused, state
from tracker.campaign import Campaign
from tracker.encounter.actions.health import Wound
from tracker.encounter.actions.rounds import NextRound
from tracker.storage.backups import Backup
from tracker.storage.thinning import surplus

NOW = datetime(2026, 6, 15, 20, 30, tzinfo=UTC)


def restored(backups, backup):
    return Campaign(backups.load(backup))


def copies(backups, campaign):
    return list(backups.folder(campaign.path).glob("*.opposition"))


def play_and_back_up(campaign, backups, times, start=NOW, every=timedelta(minutes=10)):
    """Returns how the campaign stood at each backup."""
    states = {}
    for turn in range(times):
        campaign.undo() if turn % 4 == 3 else campaign.do(NextRound())
        backups.keep(campaign.snapshot(), start + turn * every)
        states[start + turn * every] = state(campaign)
    return states


def test_a_backup_is_a_whole_campaign_and_is_not_repeated(campaign, backups):
    exchange(campaign, LUCILE, SCHMURF, 9)
    backups.take(campaign.path, NOW)
    backups.take(campaign.path, NOW + timedelta(hours=1))
    (backup,) = backups.of(campaign.path)
    assert (backup.taken, backup.campaign_name) == (NOW, "Campagne d’été")
    assert health(Campaign.view(backup.path), SCHMURF) == [14]


def test_thinning_by_age():
    every_ten_minutes = [Backup(0, 20_000 - n, NOW - timedelta(minutes=10 * n), n, None) for n in range(6 * 24 * 90)]
    dropped = set(surplus(every_ten_minutes, NOW))
    ages = [NOW - each.taken for each in every_ten_minutes if each not in dropped]
    assert ages[:10] == [timedelta(minutes=10 * n) for n in range(10)]
    assert sum(age < timedelta(days=1) for age in ages) == 33
    assert sum(timedelta(days=1) <= age < timedelta(days=30) for age in ages) == 30
    assert sum(age >= timedelta(days=30) for age in ages) == 3


def test_four_copies_hold_every_moment_and_any_one_of_them_can_be_lost(campaign, backups):
    states = play_and_back_up(campaign, backups, 40, every=timedelta(hours=9))
    kept = backups.of(campaign.path)
    assert (len(copies(backups, campaign)), len(kept) > 20) == (4, True)
    assert all(state(restored(backups, each)) == states[each.taken] for each in kept)
    kept[0].path.write_bytes(b"rotten")
    assert all(state(restored(backups, each)) == states[each.taken] for each in kept[1:])
    assert backups.newest_good(campaign.path)[0] == kept[1]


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
    assert backups.newest_good(campaign.path)[0] == good


def test_a_backup_is_good_only_if_every_encounter_replays(campaign, backups):
    backups.take(campaign.path, NOW)
    campaign.do(Wound((SCHMURF,), 1))
    campaign.duplicate_encounter(1)
    backups.take(campaign.path, NOW + timedelta(minutes=1))
    newer, older = backups.of(campaign.path)
    for path in (newer.path, campaign.path):
        rewrite(path, "steps", b'"who":3,"amount"', b'"who":99,"amount"')
    assert backups.newest_good(campaign.path)[0] == older
    campaign.do(NextRound())
    with refused("damaged"):
        backups.take(campaign.path, NOW + timedelta(minutes=2))


def test_the_last_state_of_a_diverged_history_stays_a_whole_campaign(campaign, backups):
    fork = campaign.path.read_bytes()
    play_and_back_up(campaign, backups, 3, every=timedelta(seconds=1))
    first, ours = state(campaign), backups.of(campaign.path)
    campaign.close()
    campaign.path.write_bytes(fork)
    with Campaign.open(campaign.path, backups) as other:
        assert other.missing_backup(backups) == ours[0]
        play_and_back_up(other, backups, 25, NOW + timedelta(minutes=1), timedelta(seconds=1))
        assert other.missing_backup(backups) is None
    assert set(ours) < set(backups.of(campaign.path))
    assert state(restored(backups, ours[0])) == state(Campaign.view(ours[0].path)) == first
    assert [each.path.exists() for each in ours] == [True, False, False]


def abandon_histories(campaign, backups, count):
    """Each starts from the same file. Returns how the campaign stood at each backup."""
    fork, states = campaign.path.read_bytes(), {}
    campaign.close()
    for history in range(count):
        campaign.path.write_bytes(fork)
        with Campaign.open(campaign.path, backups) as other:
            other.do(Wound((SCHMURF,), history + 1))
            states |= play_and_back_up(other, backups, 5, NOW + timedelta(hours=history))
    return states


def test_abandoned_histories_take_little_room_and_each_moment_is_restored(campaign, backups):
    states = abandon_histories(campaign, backups, 7)
    assert len(copies(backups, campaign)) == 5
    assert sum(each.stat().st_size for each in backups.root.glob("*/*")) < 6.5 * campaign.path.stat().st_size
    assert {each.taken: state(restored(backups, each)) for each in backups.of(campaign.path)} == states


def test_an_abandoned_history_is_not_thinned_in_favour_of_a_damaged_copy(campaign, backups):
    fork = campaign.path.read_bytes()
    states = play_and_back_up(campaign, backups, 3)
    last, previous, _ = backups.of(campaign.path)
    last.path.write_bytes(b"rotten")
    campaign.path.write_bytes(fork)
    backups.take(campaign.path, NOW + timedelta(days=1))
    assert state(restored(backups, previous)) == states[previous.taken]


def test_a_packed_copy_that_has_rotted_is_called_damaged(campaign, backups):
    abandon_histories(campaign, backups, 3)
    (packed,) = (each for each in backups.of(campaign.path) if each.packed_path.exists())
    whole = packed.packed_path.read_bytes()
    for damaged in (b"", whole[:-30], whole[:200] + bytes(50) + whole[250:]):
        packed.packed_path.write_bytes(damaged)
        with refused("damaged"):
            backups.load(packed)


def test_a_clock_set_back_never_makes_an_older_state_the_one_offered(campaign, backups):
    play_and_back_up(campaign, backups, 12)
    play_and_back_up(campaign, backups, 14, NOW - timedelta(days=400), -timedelta(minutes=1))
    assert state(restored(backups, backups.newest_good(campaign.path)[0])) == state(campaign)


def test_an_earlier_state_put_back_is_not_offered_over_a_later_one(campaign, backups):
    earlier = campaign.path.read_bytes()
    play_and_back_up(campaign, backups, 2)
    campaign.path.write_bytes(earlier)
    backups.take(campaign.path, NOW + timedelta(days=1))
    assert state(restored(backups, backups.newest_good(campaign.path)[0])) == state(campaign)


def test_a_backup_made_by_format_1_is_listed_restored_and_kept(campaign, backups):
    backups.folder(campaign.path).mkdir(parents=True)
    old = backups.folder(campaign.path) / "20260101-200000_0badcafe_40.opposition"
    shutil.copyfile(Path(__file__).parent / "samples" / "format-1.opposition", old)
    play_and_back_up(campaign, backups, 12)
    assert restored(backups, backups.of(campaign.path)[-1]).timeline.fight.round == 4
