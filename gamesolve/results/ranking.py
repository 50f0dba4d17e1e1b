"""Which moves are best, in what order, and which one is played.

A quicker move is preferred only in a puzzle, in a game for one or two that is won or lost, and on a cycle
where a move could put off the payoff for ever. Elsewhere, moves that pay the mover the same all have rank 0.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from gamesolve.solvers.evaluation import Evaluation, Numbers
from gamesolve.solvers.preference import preference


class Prospect(NamedTuple):
    """What one move is worth from here on, and the evaluation of where it leads."""

    value: Numbers | None
    following: Evaluation

    @property
    def plies(self) -> int | None:
        return None if self.following.plies is None else self.following.plies + 1


def rank_moves(
    prospects: Sequence[Prospect], mover: int, plies: int | None, error: float | None
) -> tuple[tuple[int, ...], ...] | None:
    """The places of the best moves, in groups from the top rank down. `plies` is that of best play."""
    hopeful = {place: each for place, each in enumerate(prospects) if each.following.finish_probability != 0}
    values = [prospect.value for prospect in hopeful.values() if prospect.value is not None]
    if len(values) < len(hopeful):
        return None
    if not values:
        return ()
    most = max(value[mover] for value in values)
    least = most if error is None else most - 2 * error * max(1, most, -most)
    keys = {
        place: preference(value, mover, prospect.plies, prospect.following.endless_probability == 1)
        for (place, prospect), value in zip(hopeful.items(), values, strict=True)
        if value[mover] >= least
    }
    ranks = [list(rank) for _, rank in groupby(sorted(keys, key=keys.__getitem__), keys.__getitem__)]
    # Ties rank alike, but on a cycle only a move that brings the end nearer ever gets there.
    top = ranks[0]
    if plies is not None and (nearer := [place for place in top if prospects[place].plies == plies]):
        top.insert(0, top.pop(top.index(nearer[0])))
    return tuple(map(tuple, ranks))
