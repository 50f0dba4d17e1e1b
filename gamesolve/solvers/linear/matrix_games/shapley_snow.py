"""Large matrix games, by Shapley and Snow's theorem: some square submatrix, a kernel, gives the strategies.

Floats only have to say which rows and columns those are. The strategies are then worked out exactly.
"""

from collections.abc import Iterator, Sequence
from math import gcd
from typing import Any

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from gamesolve.crossovers import MOVES_WORTH_INTERIOR_POINTS
from gamesolve.progress import report_progress
from gamesolve.solvers.linear.highs import FloatProgram, final_basis
from gamesolve.solvers.linear.matrix_games.self_dual_simplex import precise_kernel
from gamesolve.solvers.linear.matrix_games.tableau import IntMatrix, transposed

Submatrix = tuple[Sequence[int], Sequence[int]]

_MOST_DOUBLINGS = 5
# Beyond this many times the usual size, a payoff mostly acts as "never" or "always" whatever its own size.
_CLIP = 10**6


def kernel_strategies(matrix: IntMatrix) -> Iterator[tuple[list[int], list[int]]]:
    """The weights that each likely kernel gives the rows and the columns. The caller checks them."""
    for rows, columns in _likely_kernels(matrix):
        if not rows or len(rows) != len(columns):
            continue
        square = [[matrix[row][column] for column in columns] for row in rows]
        try:
            report_progress("Working out exact strategies", 0, 2)
            row_weights = _equaliser(transposed(square))
            report_progress("Working out exact strategies", 1, 2)
            column_weights = _equaliser(square)
        except ZeroDivisionError:  # the submatrix is singular
            continue
        yield _spread(row_weights, rows, len(matrix)), _spread(column_weights, columns, len(matrix[0]))


def _likely_kernels(matrix: IntMatrix) -> Iterator[Submatrix]:
    payoffs = well_scaled(matrix)
    if min(payoffs.shape) >= MOVES_WORTH_INTERIOR_POINTS:
        from gamesolve.solvers.linear.matrix_games.mehrotra import interior_supports

        yield interior_supports(payoffs)
    yield (kernel := highs_kernel(payoffs))
    bits = 256 + 2 * (max(map(max, matrix)) - min(map(min, matrix))).bit_length()
    for doubling in range(_MOST_DOUBLINGS):
        yield (kernel := precise_kernel(matrix, *kernel, bits << doubling))


def well_scaled(matrix: IntMatrix) -> NDArray[np.float64]:
    """Much the same game in floats, with its usual payoffs near 0 and about 1 apart."""
    sample = sorted(entry for row in matrix[:: 1 + len(matrix) // 40] for entry in row[:: 1 + len(row) // 40])
    centre = sample[len(sample) // 2]
    gaps = sorted(abs(entry - centre) for entry in sample if entry != centre)
    unit = gaps[len(gaps) // 2] if gaps else 1
    if max(map(max, matrix)) < 2**52 and min(map(min, matrix)) > -(2**52):
        return np.clip((np.array(matrix, dtype=np.float64) - centre) / unit, -_CLIP, _CLIP)
    low, high = centre - _CLIP * unit, centre + _CLIP * unit
    return np.array([[(min(max(entry, low), high) - centre) / unit for entry in row] for row in matrix])


def highs_kernel(payoffs: NDArray[np.float64]) -> tuple[list[int], list[int]]:
    """By the simplex method: maximise v, where the rows' mix earns at least v against each column."""
    height, width = payoffs.shape
    by_variable = np.block([[payoffs, np.ones((height, 1))], [-np.ones((1, width)), np.zeros((1, 1))]])
    variables, constraints = np.nonzero(by_variable)
    program = FloatProgram(
        costs=np.append(np.zeros(height), 1),
        variable_bounds=(np.append(np.zeros(height), -np.inf), np.full(height + 1, np.inf)),
        row_bounds=(np.append(np.zeros(width), 1), np.append(np.full(width, np.inf), 1)),
        first_entry=np.searchsorted(variables, np.arange(height + 1)),
        rows=constraints,
        entries=by_variable[variables, constraints],
    )
    basic = set(final_basis(program, presolve="off", simplex_iteration_limit=50 * (height + width)).basic)
    return (
        [row for row in range(height) if row in basic],
        [column for column in range(width) if height + 1 + column not in basic],
    )


def _equaliser(square: IntMatrix) -> list[int]:
    """The weights of the columns that make every row earn the same."""
    equations = [[1] * len(square)]
    for row in square[1:]:
        difference = [entry - first for entry, first in zip(row, square[0], strict=True)]
        divisor = gcd(*difference)
        equations.append([entry // divisor for entry in difference])
    total = fmpz_mat(len(square), 1, [1] + [0] * (len(square) - 1))
    chances: Any = fmpz_mat(equations).solve(total)
    weights, _ = chances.numer_denom()
    return list(map(int, weights.entries()))


def _spread(weights: Sequence[int], places: Sequence[int], count: int) -> list[int]:
    by_place = dict(zip(places, weights, strict=True))
    return [by_place.get(place, 0) for place in range(count)]
