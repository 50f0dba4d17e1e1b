"""Shapley's operator: each node becomes the matrix game of where its actions lead."""

from typing import NamedTuple

import numpy as np

from gamesolve.kernels import Kernel
from gamesolve.solvers.matrix_game import solve_matrix_game
from gamesolve.solvers.staged.arena import Arena
from gamesolve.solvers.staged.spans import Array, offsets

_ROUNDING = 4e-16
# Shares of a matrix's range: what is not worth a pivot, what is too small to pivot on, and a gap that is
# too wide for the simplex method to have succeeded.
_NEGLIGIBLE, _SMALL_PIVOT, _WIDE_GAP = 1e-14, 1e-10, 1e-12


class Mixes(NamedTuple):
    """For each action, the chance of its row, which the maximiser picks, and of its column."""

    rows: Array
    columns: Array


def shapley_step(
    arena: Arena, widths: Array, values: Array, before: Mixes | None = None, *, in_place: bool = False
) -> tuple[Mixes, Array]:
    """Optimal mixes, and how much each node's value would rise. In place, this solves a game without cycles.

    A lone chooser keeps the action from `before` unless another is clearly better.
    """
    mixes = Mixes(*(np.zeros((2, len(arena.rewards))) if before is None else np.array(before)))
    nodes, rises = arena.layout.components.members, np.zeros(len(arena))
    counts = np.diff(arena.first_action)
    cells = np.empty(counts.max())
    height, width = int((counts // widths).max()), int(widths.max())
    work = (cells, np.empty(2 * len(cells) + 2), np.empty(height + width, np.int64), np.empty(height + width))
    edges = (arena.first_action, arena.first_edge, arena.targets, arena.chances, arena.rewards)
    done = 0
    while done < len(nodes):
        rest = nodes[done:]
        done += arena.run(
            _step, rest, widths, *edges, float(arena.leak), values, in_place, *work, *mixes, rises
        )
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


def against(arena: Arena, widths: Array, mixes: Mixes, side: int) -> Arena:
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


def both_playing(arena: Arena, mixes: Mixes) -> Arena:
    return arena.mixed(mixes.rows * mixes.columns, arena.owner, np.zeros_like(arena.sides))


@Kernel
def _step(
    nodes: Array,
    widths: Array,
    first_action: Array,
    first_edge: Array,
    targets: Array,
    chances: Array,
    rewards: Array,
    leak: float,
    values: Array,
    in_place: bool,
    cells: Array,
    space: Array,
    labels: Array,
    mix: Array,
    row_chances: Array,
    column_chances: Array,
    rises: Array,
) -> int:
    """Returns how many nodes are done. If that is not all, `cells` holds the matrix that defeated it."""
    for done, node in enumerate(nodes):
        first, count = first_action[node], first_action[node + 1] - first_action[node]
        width, own = widths[node], values[node]
        height = count // width
        for place in range(count):
            action = first + place
            cells[place] = rewards[action] - (own if first_edge[action] == first_edge[action + 1] else 0.0)
            for edge in range(first_edge[action], first_edge[action + 1]):
                other = values[targets[edge]]
                cells[place] += chances[edge] * ((other - own) - leak * other)
        least, most = cells[:count].min(), cells[:count].max()
        mix[: height + width] = 0.0
        if height == 1 or width == 1 or least == most:
            rise = most if width == 1 else least
            best = cells[:count].argmax() if width == 1 else cells[:count].argmin()
            for place in range(count):
                held = row_chances[first + place] * column_chances[first + place] == 1
                if held and abs(cells[place] - rise) <= _ROUNDING * abs(own):
                    best = place
            mix[best // width] = mix[height + best % width] = 1.0
        else:
            # The simplex method on entries from 1 to 2. Rows are labelled from 0, and columns after them.
            tableau = space[: (height + 1) * (width + 1)].reshape(height + 1, width + 1)
            for place in range(count):
                tableau[place // width, place % width] = 1 + (cells[place] - least) / (most - least)
            tableau[:height, width], tableau[height, :width], tableau[height, width] = 1.0, -1.0, 0.0
            for label in range(height + width):
                labels[label] = label
            for _ in range(20 * (height + width)):
                column, row, ratio = tableau[height, :width].argmin(), -1, np.inf
                for each in range(height):
                    entry = tableau[each, column]
                    if entry > _SMALL_PIVOT and tableau[each, width] < ratio * entry:
                        row, ratio = each, tableau[each, width] / entry
                if row < 0 or not tableau[height, column] < -_NEGLIGIBLE:
                    break
                pivot, tableau[row, column] = tableau[row, column], 1.0
                for across in range(width + 1):
                    tableau[row, across] /= pivot
                for each in range(height + 1):
                    if each != row:
                        factor, tableau[each, column] = tableau[each, column], 0.0
                        for across in range(width + 1):
                            tableau[each, across] -= factor * tableau[row, across]
                labels[row], labels[height + column] = labels[height + column], labels[row]
            for place in range(height + width):
                if (place < height) != (labels[place] < height):
                    weight = tableau[place, width] if place < height else tableau[height, place - height]
                    mix[labels[place]] = weight if weight > _NEGLIGIBLE else 0.0
            if not mix[:height].sum() * mix[height : height + width].sum() > 0:
                return done
            mix[:height] /= mix[:height].sum()
            mix[height : height + width] /= mix[height : height + width].sum()
            low, high = np.inf, -np.inf
            for across in range(width):
                low = min(low, (mix[:height] * cells[across:count:width]).sum())
            for each in range(height):
                high = max(
                    high, (mix[height : height + width] * cells[each * width : (each + 1) * width]).sum()
                )
            if not high - low <= _WIDE_GAP * (most - least) + _ROUNDING * width * max(most, -least):
                return done
            rise = (low + high) / 2
        for place in range(count):
            row_chances[first + place] = mix[place // width]
            column_chances[first + place] = mix[height + place % width]
        rises[node] = rise
        if in_place:
            values[node] += rise
    return len(nodes)
