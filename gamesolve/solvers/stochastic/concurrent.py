"""Games in which both sides choose at once, in floats.

Strategies come from Pollatschek and Avi-Itzhak's Newton steps on the game with a small extra discount, which
makes stalling cost something; where a step does not help, from one of Hoffman and Karp's. No theorem about
those steps is relied on: the bound is what each side's strategy guarantees against a best reply.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.stochastic.arena import Arena
from gamesolve.solvers.stochastic.guarantee import upper_bound
from gamesolve.solvers.stochastic.laurent import chain_totals
from gamesolve.solvers.stochastic.shapley import CellChances, against, both_playing, shapley_step
from gamesolve.solvers.stochastic.strategy_iteration import strategy_iteration
from gamesolve.solvers.stochastic.terms import GAIN, TOTAL

_EXTRA_STOPPING = (1e-1, 1e-2, 1e-4, 1e-6, 1e-8, 1e-10, 1e-13)
_MOST_STEPS = 40
_SETTLED = 1e-14
_RARE = 0.05


class Guarded(NamedTuple):
    """One side's strategy, and the most that the other side can get against it."""

    mixes: CellChances
    concedes: Array


class Saddle(NamedTuple):
    """Strategies for both sides. The value lies between `lower` and `upper`."""

    mixes: CellChances
    lower: Array
    upper: Array
    unattained: dict[int, Array]
    """For each side, the nodes where it seems to have no optimal strategy."""


def saddle(arena: Arena, widths: Array, tolerance: float) -> Saddle:
    """Strategies for both sides, and the bounds that they prove on the value."""
    tried: dict[int, list[Guarded]] = {1: [], -1: []}
    best: dict[int, Guarded] = {}
    for mixes in _ever_better(arena, widths):
        for side, history in tried.items():
            history.append(_guarded(arena, widths, mixes, side))
            best[side] = min(history[-1], best.get(side, history[-1]), key=_looseness)
            del history[1:-1]
        if _gaps(best[1], best[-1]).max() <= tolerance / 4:
            break
    unattained = {}
    for side, history in tried.items():
        best[side], unattained[side] = _limit(arena, widths, side, history[0], best, tolerance)
    mixes = CellChances(best[1].mixes.rows, best[-1].mixes.columns)
    return Saddle(mixes, -best[1].concedes, best[-1].concedes, unattained)


def _ever_better(arena: Arena, widths: Array) -> Iterator[CellChances]:
    """Strategies for an extra chance of stopping that falls step by step, and at last for none."""
    values = np.zeros(len(arena))
    mixes, _ = shapley_step(arena, widths, values, in_place=True)
    if not arena.cycles.feedback_counts.any():
        yield mixes
        return
    # Where play surely ends, the steps have one limit to settle on. Where it can stall, any may be the best.
    can_stall = arena.cycles.in_end_component.any()
    stoppings = _EXTRA_STOPPING if can_stall else ()
    for done, stopping in enumerate(stoppings):
        report_progress("Closing the bound", done, len(stoppings))
        *_, (mixes, values) = _steps(arena.changed(stopping=stopping), widths, mixes, values)
        yield mixes
    steps = list(_steps(arena, widths, mixes, values))
    for mixes, _ in steps if can_stall else steps[-1:]:
        yield mixes


def _steps(
    arena: Arena, widths: Array, mixes: CellChances, values: Array
) -> Iterator[tuple[CellChances, Array]]:
    """Newton steps from these strategies and values, until the values settle."""
    mixes, rises = shapley_step(arena, widths, values, mixes)
    record = np.abs(rises).max()
    for _ in range(_MOST_STEPS):
        before, values = values, chain_totals(both_playing(arena, mixes))
        scale = np.abs(values).max()
        following, rises = shapley_step(arena, widths, values, mixes)
        if np.abs(rises).max() > max(0.9 * record, _SETTLED * scale):
            values = -strategy_iteration(against(arena, widths, mixes, -1)).terms[TOTAL]
            following, rises = shapley_step(arena, widths, values, mixes)
        mixes, record = following, min(record, np.abs(rises).max())
        yield mixes, values
        if np.abs(values - before).max() <= _SETTLED * scale:
            return


def _guarded(arena: Arena, widths: Array, mixes: CellChances, side: int) -> Guarded:
    left = against(arena, widths, mixes, -side)
    try:
        reply = strategy_iteration(left)
    except FloatingPointError:
        return Guarded(mixes, np.full(len(arena), np.inf))
    bound = upper_bound(left, reply.terms[TOTAL], reply.choice)
    return Guarded(mixes, np.where(reply.terms[GAIN] > 0, np.inf, bound))


def _looseness(guarded: Guarded) -> tuple[int, float]:
    """A sort key: first how many nodes have no bound, and then the sum of the others' bounds."""
    bounded = np.isfinite(guarded.concedes)
    return int(np.count_nonzero(~bounded)), float(guarded.concedes[bounded].sum())


def _gaps(first: Guarded, second: Guarded) -> Array:
    """At each node, the width of the interval that two opposite guarantees leave, relative above 1."""
    size = np.minimum(np.abs(first.concedes), np.abs(second.concedes))
    gaps: Array = (first.concedes + second.concedes) / np.clip(size, 1, 1e300)
    return gaps


def _limit(
    arena: Arena, widths: Array, side: int, first: Guarded, best: dict[int, Guarded], tolerance: float
) -> tuple[Guarded, Array]:
    """The strategy without the moves whose chances were dwindling to 0, or else the nodes that need them."""
    found, which = best[side], 0 if side > 0 else 1
    chances, nowhere = found.mixes[which], np.zeros(len(arena), bool)
    gaps = _gaps(found, best[-side])
    gap = gaps[np.isfinite(gaps)].max(initial=0)
    dwindling = (chances > 0) & (chances < min(_RARE, 10 * gap**0.5)) & (chances < first.mixes[which] / 2)
    if not dwindling.any():
        return found, nowhere
    kept = np.where(dwindling, 0, chances)
    totals = np.add.reduceat(kept, arena.first_action[:-1])
    if not totals.all():
        return found, nowhere
    kept *= (np.add.reduceat(chances, arena.first_action[:-1]) / totals)[arena.owner]
    limit = _guarded(arena, widths, CellChances(kept, kept), side)
    limit_gaps = _gaps(limit, best[-side])
    if (limit_gaps <= np.maximum(gaps, tolerance / 4)).all():
        return limit, nowhere
    # Dropping a move that is merely rare costs about as much as it is rare.
    return found, limit_gaps > 10 * gaps + min(_RARE, 1e4 * chances[dwindling].max())
