"""Solving states that lead to one another, by policy iteration with inexact evaluation (defect correction).

Each round backs up every turn from the figures as they stand. That gives each figure's residual, and the
Markov chain that best play makes among the states. Gauss-Seidel sweeps over that chain, which is far smaller
than the turns, spread the residuals into a correction. The sweeps need only be roughly right: the last round
changes nothing, and it alone is the proof.
"""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from math import inf
from typing import Final, NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.compiler.library.primitives import prefetch
from gamesolve.graph.turns.expansion import MOST_ROWS_IN_A_TURN, Turns
from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.solvers.layers.tasks import NotLayered
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.turns.backup import Bench, back_up_turn, sweep_values
from gamesolve.solvers.turns.figures import (
    BIAS,
    ERROR,
    FLAGS,
    GAMBLE,
    LOSS,
    MOVES,
    ON_CYCLE,
    TOTAL,
    VALUE,
    WIN,
    Bounds,
    Tables,
)

_MARGIN: Final = 2.0**-45
"""The residual that a value may keep, as a share of the largest."""
_MOST_SWEEPS, _SWEEPS_BETWEEN_LEAPS, _PATIENCE = 240, 6, 8
_FIRST_SWEEPS, _ROUGH = 16, 1e-7
_WHOLE: Final = 2.0**32 - 1
"""A link's chance is a multiple of 1 over this."""
_LEAST_ESCAPE, _LEAST_CHANCE = 2.0**-20, 1e-300


class Chunk(NamedTuple):
    """The turns of the states that are numbered from `first`."""

    first: int
    turns: Turns
    tables: Tables
    inner_exits: int
    """How many of their edges lead to a state of their own tier."""
    ahead: int
    """The last such state that does not come before the one that leads to it, or else -1."""

    def on(self, bench: Bench) -> Bench:
        return bench._replace(turns=self.turns, tables=self.tables)

    @property
    def stop(self) -> int:
        return self.first + len(self.turns.first_row) - 1


class _Chain(NamedTuple):
    """Best play among the states from `low` up, numbered from 0. A turn that comes back is played again."""

    low: int
    spans: Array
    """Each state's first link, and the end of its links."""
    links: Array
    """A state, and the chance of going there."""
    residuals: Array
    """A row for each column of the figures. In place of the flags' are the new flags."""


def solve_cycles(chunks: Sequence[Chunk], benches: Sequence[Bench], values: Array, pool: Executor) -> Bounds:
    """Fill in the chunks' figures. There is a bench for each thread.

    `values` is a copy of the first column of the figures, of which more fits the processor's cache.

    Raises `NotLayered` if they do not settle: best moves can go round for ever, or play mixes very slowly.
    """
    low, high, bench = chunks[0].first, chunks[-1].stop, benches[0]
    figures, columns = bench.figures[low:high], bench.figures.shape[1]
    first_links = np.cumsum([0, *(each.inner_exits for each in chunks)]).tolist()
    chain = _Chain(
        low,
        np.empty((high - low, 2), np.uint32),
        np.empty((first_links[-1], 2), np.uint32),
        np.empty((columns, high - low)),
    )
    figures[:, FLAGS] = GAMBLE | ON_CYCLE
    # Most moves are found more cheaply by value iteration, which then slows down.
    narrow = bench._replace(figures=values)
    for _ in range(_FIRST_SWEEPS):
        change = max([sweep_values.compiled(chunk.on(narrow), chunk.first) for chunk in chunks])
        if change < _ROUGH * bench.floor:
            break
    figures[:, VALUE] = values[low:high, VALUE]

    def improve(thread: int) -> Array:
        bounds, worst = np.zeros(len(Bounds._fields)), np.zeros(columns)
        room = np.empty(MOST_ROWS_IN_A_TURN, np.int32), np.empty(MOST_ROWS_IN_A_TURN)
        for number in range(thread, len(chunks), len(benches)):
            chunk = chunks[number]
            own, shares = chunk.on(benches[thread]), np.empty(chunk.inner_exits)
            _improve.compiled(
                own, chunk.first, chain, first_links[number], margin, *room, shares, bounds, worst
            )
        return np.append(bounds, worst)

    # Handing a lone chunk to other threads would cost more than its arithmetic.
    each = pool.map if len(chunks) > 1 else map
    margin, misses = _MARGIN * bench.floor, list[float]()
    while True:
        found = np.max(list(each(improve, range(min(len(chunks), len(benches))))), axis=0)
        bounds, worst = Bounds(*found[:-columns].tolist()), found[-columns:]
        allowed = _allowed(margin, bounds)[:columns]
        # The moves hang on the values and the biases, so those are left alone once they have settled.
        unsettled = [column for column in range(columns) if not worst[column] <= allowed[column]]
        if not unsettled:
            break
        misses.append(float(np.max(worst[unsettled] / allowed[unsettled])))
        if not misses[-1] < inf or min(misses[-_PATIENCE:]) > min(misses[:-_PATIENCE], default=inf) / 2:
            raise NotLayered
        if VALUE in unsettled:
            margin, unsettled = _MARGIN * max(bench.floor, bounds.value), sorted({ERROR, *unsettled})
        else:
            # The error follows the longest of equal moves, and the chain may not. Only raising it is safe.
            np.maximum(chain.residuals[ERROR], 0, out=chain.residuals[ERROR])
        # While the moves still change, a close correction would be wasted.
        reduction = min(0.05, max(worst[VALUE] * _MARGIN / margin, 1e-8))
        aims = np.maximum(worst * reduction, allowed / 4)
        pairs = [unsettled[place : place + 2] for place in range(0, len(unsettled), 2)]
        list(each(partial(_correct, chain, figures, aims), pairs))
        np.maximum(figures[:, ERROR], 0, out=figures[:, ERROR])
    flags = chain.residuals[FLAGS].astype(np.int8) | GAMBLE | ON_CYCLE
    while _spread_flags.compiled(chain, flags):
        pass
    figures[:, FLAGS] = flags
    return bounds._replace(
        value_error=max(
            bounds.value_error, (figures[:, ERROR] / np.maximum(np.abs(figures[:, VALUE]), 1)).max()
        ),
        moves_residual=worst[MOVES],
        chance_residual=worst[WIN : LOSS + 1].max(initial=0),
        cycles=1.0,
    )


def _allowed(margin: float, bounds: Bounds) -> Array:
    """The residual that each column may keep. The error aims two margins high, so it covers the value's."""
    allowed = np.full(TOTAL + 1, margin)
    allowed[ERROR], allowed[BIAS] = margin / 2, 64 * margin * bounds.moves
    allowed[MOVES], allowed[WIN : LOSS + 1] = 2 * _MARGIN * bounds.moves, _MARGIN
    return allowed


def _correct(chain: _Chain, figures: Array, aims: Array, pair: Sequence[int]) -> None:
    """Correct one column or two, until sweeps change them by less than their aims."""
    one, other = chain.residuals[pair[0]], chain.residuals[pair[-1]]
    corrections, before = np.zeros((len(one), 2)), np.empty((len(one), 2))
    sizes = np.zeros(2)
    for sweep in range(1, _MOST_SWEEPS):
        if leaps := not sweep % _SWEEPS_BETWEEN_LEAPS:
            np.copyto(before, corrections)
        earlier, found = sizes, np.array(_sweep.compiled(chain, one, other, corrections))
        changes, sizes = found[:2], found[2:]
        if (changes <= aims[[pair[0], pair[-1]]]).all():
            break
        if leaps:
            # The changes come to shrink geometrically, so the rest of their series can be added at once.
            ratios = np.where(sizes < earlier, np.minimum(sizes / np.maximum(earlier, 1e-300), 0.999), 0)
            _leap.compiled(corrections, before, *(ratios / (1 - ratios)).tolist())
    for place, column in enumerate(pair):
        figures[:, column] += corrections[:, place]


@Kernel
def _improve(
    bench: Bench,
    first: int,
    chain: _Chain,
    link: int,
    margin: float,
    played: Array,
    reached: Array,
    shares: Array,
    bounds: Array,
    worst: Array,
) -> None:
    """Back up a chunk into its part of the chain, from `link` on. `worst` is raised to the residuals."""
    turns, tables, figures = bench.turns, bench.tables, bench.figures
    low, spans, links, residuals = chain
    for owner in range(len(turns.first_row) - 1):
        state, first_link, back = first + owner, link, 0.0
        # The exits' figures lie far apart in memory, so those of a later turn are fetched now.
        soon = min(owner + 2, len(turns.first_row) - 2)
        for edge in range(
            turns.first_edge[turns.first_row[soon]], turns.first_edge[turns.first_row[soon + 1]]
        ):
            prefetch(figures, (max(turns.targets[edge], 0), VALUE))
        top = back_up_turn(bench, owner, played, bounds)
        figures[top, ERROR] += 2 * margin

        # Follow best play through the turn, from the owner down, with the chance of reaching each row.
        last = top - bench.base
        for place in range(last):
            reached[place] = 0.0
        reached[last] = 1.0
        for place in range(last, -1, -1):
            row, chance = turns.first_row[owner] + place, reached[place]
            is_chance = turns.movers[row] == CHANCE_NODE
            start = turns.first_edge[row] if is_chance else played[place]
            stop = turns.first_edge[row + 1] if is_chance else start + (start >= 0)
            offset = tables.first_chance[turns.entries[row]] - start if is_chance else 0
            for edge in range(start, stop if chance else start):
                target = turns.targets[edge]
                share = max(chance * tables.chances[offset + edge], _LEAST_CHANCE) if is_chance else chance
                if target < 0:
                    reached[~target] += share
                elif target == state:
                    back += share
                elif low <= target < low + len(spans):
                    links[link, 0], shares[link - first_link] = target - low, share
                    link += 1

        repeats = 1 / max(1 - back, _LEAST_ESCAPE)
        spans[state - low, 0], spans[state - low, 1] = first_link, link
        for own in range(first_link, link):
            links[own, 1] = int(min(shares[own - first_link] * repeats, 1.0) * _WHOLE)
        for column in range(figures.shape[1]):
            residual = figures[top, column] - figures[state, column]
            # An error that is larger than it need be is still a bound.
            size = 0.0 if column == FLAGS else residual if column == ERROR else abs(residual)
            if not size <= worst[column]:
                worst[column] = size if size == size else inf
            residuals[column, state - low] = figures[top, column] if column == FLAGS else residual * repeats


@Kernel
def _sweep(chain: _Chain, one: Array, other: Array, corrections: Array) -> tuple[float, float, float, float]:
    """Gives the largest change in each of two columns, and then the sum of the changes' sizes in each."""
    spans, links = chain.spans, chain.links
    most_left = most_right = all_left = all_right = 0.0
    for state in range(len(spans)):
        left = right = 0.0
        for link in range(spans[state, 0], spans[state, 1]):
            target, chance = links[link, 0], float(links[link, 1])
            left, right = left + chance * corrections[target, 0], right + chance * corrections[target, 1]
        left, right = one[state] + left * (1 / _WHOLE), other[state] + right * (1 / _WHOLE)
        left_change, right_change = abs(left - corrections[state, 0]), abs(right - corrections[state, 1])
        most_left, most_right = max(most_left, left_change), max(most_right, right_change)
        all_left, all_right = all_left + left_change, all_right + right_change
        corrections[state, 0], corrections[state, 1] = left, right
    return most_left, most_right, all_left, all_right


@Kernel
def _leap(corrections: Array, before: Array, left: float, right: float) -> None:
    for state in range(len(corrections)):
        corrections[state, 0] += left * (corrections[state, 0] - before[state, 0])
        corrections[state, 1] += right * (corrections[state, 1] - before[state, 1])


@Kernel
def _spread_flags(chain: _Chain, flags: Array) -> bool:
    """Give each state the flags of those that it leads to. True if any was new."""
    changed = False
    for state in range(len(flags)):
        own = flags[state]
        for link in range(chain.spans[state, 0], chain.spans[state, 1]):
            own |= flags[chain.links[link, 0]]
        changed |= own != flags[state]
        flags[state] = own
    return changed
