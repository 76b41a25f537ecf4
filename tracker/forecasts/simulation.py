"""How a crowd's fight ends, counted over many fights."""

import numpy as np

from tracker.base.progress import Progress, Work, finish, unwatched
from tracker.forecasts.crowd import MOST_ROUNDS, Crowd, Outlook
from tracker.forecasts.fights.grid import Array
from tracker.forecasts.fights.play import Fights

_CHECK_EVERY = 8
"""Rounds between two searches for fights in which nothing can change any more."""


def simulate(crowd: Crowd, count: int = 20_000, seed: int = 0, progress: Progress = unwatched) -> Outlook:
    return finish(_simulating(crowd, count, seed), progress)


def _simulating(crowd: Crowd, count: int, seed: int) -> Work[Outlook]:
    """It has its own dice, seeded, so the same crowd always gets the same answer."""
    fights, camps = Fights(crowd, count, seed), np.array([each.camp for each in crowd.fighters])
    members = [camps == camp for camp in range(camps.max() + 1)]
    players = np.array([each.player for each in crowd.fighters])
    watched = [camp & players if (camp & players).any() else camp for camp in members]
    wins, losses, falls = np.zeros(len(members)), np.zeros(len(members)), np.zeros(len(camps))
    rounds, all_fall, unending = [], 0, 0

    def camps_left() -> Array:
        standing = fights.health.rows > 0
        return np.array([standing[camp].any(axis=0) for camp in members])

    for number in range(MOST_ROUNDS):
        going, checking = fights.grid.width, number % _CHECK_EVERY == 2
        fights.could_hurt = np.zeros(going, bool) if checking else None
        before = fights.grid.snapshot() if checking else []
        for _ in fights.play_round():
            yield 1 - going / count
        fights.end_round(camps_left().sum(axis=0) > 1)
        left = camps_left()
        decided = left.sum(axis=0) <= 1
        over = decided | (number == MOST_ROUNDS - 1)
        if fights.could_hurt is not None and not fights.could_hurt.all():
            over |= ~fights.could_hurt & fights.grid.unchanged_since(before)
        rounds.append(int(decided.sum()) / count)
        if not over.any():
            continue
        wins += (left & decided).sum(axis=1)
        all_fall += int((~left.any(axis=0)).sum())
        unending += int((over & ~decided).sum())
        fallen = ((fights.health.rows == 0) & ~fights.away.rows).compress(over, axis=1)
        falls += fallen.sum(axis=1)
        losses += [fallen[camp].any(axis=0).sum() for camp in watched]
        if over.all():
            break
        fights.grid.keep(~over)
    wins_, falls_, losses_ = ((each / count).tolist() for each in (wins, falls, losses))
    return Outlook(count, wins_, all_fall / count, unending / count, falls_, losses_, rounds)
