"""Shapley's operator: each node becomes the matrix game of where its actions lead, and takes its value.

A node's actions are the cells of its matrix, row after row. Cells are kept relative to the node's own value,
so that they keep their digits as the values settle. The simplex method in floats solves each matrix, and one
that defeats it is solved exactly.
"""

from math import isnan
from typing import NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.solvers.linear.spans import Array, offsets
from gamesolve.solvers.matrix_game import solve_matrix_game
from gamesolve.solvers.stochastic.arena import Arena, ArenaArrays
from gamesolve.solvers.stochastic.float_simplex import ROUNDING, simplex


class CellChances(NamedTuple):
    """For each action, the chance of its row, which the maximiser picks, and of its column."""

    rows: Array
    columns: Array


class _Room(NamedTuple):
    """Working space for the largest matrix, as `simplex` takes it."""

    cells: Array
    tableau: Array
    labels: Array
    mix: Array


def shapley_step(
    arena: Arena, widths: Array, values: Array, before: CellChances | None = None, *, in_place: bool = False
) -> tuple[CellChances, Array]:
    """Optimal mixes, and how much each node's value would rise. In place, this solves a game without cycles.

    A lone chooser keeps the action from `before` unless another is clearly better.
    """
    mixes = CellChances(*(np.zeros((2, len(arena.rewards))) if before is None else np.array(before)))
    nodes, rises = arena.cycles.components.members, np.zeros(len(arena))
    counts = np.diff(arena.first_action)
    cells = np.empty(counts.max())
    height, width = int((counts // widths).max()), int(widths.max())
    room = _Room(
        cells, np.empty(2 * len(cells) + 2), np.empty(height + width, np.int64), np.empty(height + width)
    )
    done = 0
    while done < len(nodes):
        done += arena.run(_step, arena.arrays, widths, nodes[done:], values, in_place, room, mixes, rises)
        if done < len(nodes):
            node = nodes[done]
            own = slice(*arena.first_action[node : node + 2])
            if not np.isfinite(cells[: counts[node]]).all():
                raise FloatingPointError
            found = solve_matrix_game(cells[: counts[node]].reshape(-1, widths[node]).tolist())
            mixes.rows[own] = np.repeat(np.array(found.row, float), len(found.column))
            mixes.columns[own] = np.tile(np.array(found.column, float), len(found.row))
            rises[node] = float(found.value)
            values[node] += rises[node] * in_place
            done += 1
    return mixes, rises


def against(arena: Arena, widths: Array, mixes: CellChances, side: int) -> Arena:
    """The game that is left for one side when the other plays its mixes. That side is then the maximiser."""
    row, column = np.divmod(
        np.arange(len(arena.rewards)) - arena.first_action[arena.owner], widths[arena.owner]
    )
    counts = np.diff(arena.first_action) // widths if side > 0 else widths
    groups = offsets(counts)[arena.owner] + (row if side > 0 else column)
    left = arena.mixed(
        mixes.columns if side > 0 else mixes.rows, groups, (side * (counts > 1)).astype(np.int8)
    )
    return left if side > 0 else left.mirrored()


def both_playing(arena: Arena, mixes: CellChances) -> Arena:
    """The chain that is left when both sides play their mixes."""
    return arena.following(mixes.rows * mixes.columns)


@Kernel
def _step(
    arena: ArenaArrays,
    widths: Array,
    nodes: Array,
    values: Array,
    in_place: bool,
    room: _Room,
    mixes: CellChances,
    rises: Array,
) -> int:
    """`shapley_step` for these nodes. Returns how many are done; the next one's matrix is then in `room`."""
    _, first_action, first_edge, targets, chances, rewards, _, stopping = arena
    cells, tableau, labels, mix = room
    row_chances, column_chances = mixes
    for done in range(len(nodes)):
        node = nodes[done]
        first, count = first_action[node], first_action[node + 1] - first_action[node]
        width, own = widths[node], values[node]
        height = count // width
        for place in range(count):
            action = first + place
            cells[place] = rewards[action] - (own if first_edge[action] == first_edge[action + 1] else 0.0)
            for edge in range(first_edge[action], first_edge[action + 1]):
                other = values[targets[edge]]
                cells[place] += chances[edge] * ((other - own) - stopping * other)
        if height > 1 and width > 1:
            rise = simplex(cells, height, width, tableau, labels, mix)
            if isnan(rise):
                return done
            for place in range(count):
                row_chances[first + place] = mix[place // width]
                column_chances[first + place] = mix[height + place % width]
        else:
            side, best, kept = 1 if width == 1 else -1, 0, 0
            for place in range(count):
                if side * (cells[place] - cells[best]) > 0:
                    best = place
                if row_chances[first + place] * column_chances[first + place] == 1:
                    kept = place
            rise = cells[best]
            if abs(cells[kept] - rise) <= ROUNDING * abs(own):
                best = kept
            for place in range(count):
                row_chances[first + place] = 1.0 if place == best or width > 1 else 0.0
                column_chances[first + place] = 1.0 if place == best or height > 1 else 0.0
        rises[node] = rise
        if in_place:
            values[node] += rise
    return len(nodes)
