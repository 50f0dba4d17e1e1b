"""Large matrix games, by Shapley and Snow's theorem: some square submatrix, a kernel, gives the strategies.

Floats only have to say which rows and columns those are. The strategies are then worked out exactly.
"""

from collections.abc import Iterator, Sequence
from math import gcd
from typing import Any

from flint import fmpz_mat

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.highs import highs_kernel, well_scaled
from gamesolve.solvers.linear.matrix_games.self_dual_simplex import precise_kernel
from gamesolve.solvers.linear.matrix_games.tableau import IntMatrix, transposed

Submatrix = tuple[Sequence[int], Sequence[int]]

_WORTH_INTERIOR_POINTS = 400
_MOST_DOUBLINGS = 5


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
    if min(payoffs.shape) >= _WORTH_INTERIOR_POINTS:
        from gamesolve.solvers.linear.matrix_games.mehrotra import interior_supports

        yield interior_supports(payoffs)
    yield (kernel := highs_kernel(payoffs))
    bits = 256 + 2 * (max(map(max, matrix)) - min(map(min, matrix))).bit_length()
    for doubling in range(_MOST_DOUBLINGS):
        yield (kernel := precise_kernel(matrix, *kernel, bits << doubling))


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
