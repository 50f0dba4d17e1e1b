"""The exact value and optimal strategies of a zero-sum matrix game, by von Neumann's minimax theorem.

Several methods propose strategies, the quickest first. A pair is accepted only if what the one is sure to get
equals the most that the other can give up, in whole numbers, which proves both optimal.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import NamedTuple

from gamesolve.crossovers import MOST_PIVOTING_WORK
from gamesolve.errors import GameSolveError
from gamesolve.rules.numbers import Exact
from gamesolve.rules.payoff_table import whole_numbers
from gamesolve.solvers.linear.matrix_games.tableau import IntMatrix, Tableau, made_positive, transposed

Weights = Sequence[int]
"""A mixed strategy, as whole numbers in proportion to its probabilities."""


class MatrixSolution(NamedTuple):
    """`row` gets at least `value` against every column, and `column` gives up at most that to every row."""

    value: Fraction
    row: tuple[Fraction, ...]
    column: tuple[Fraction, ...]


def solve_matrix_game(payoffs: Sequence[Sequence[Exact | float]]) -> MatrixSolution:
    """Solve the game with these payoffs to the row player. A float counts at its binary value.

    However the strategies were found, both guarantees are checked in whole numbers before they are returned.
    """
    matrix, denominator = whole_numbers(payoffs)
    value, row, column = optimal_weights(matrix)
    return MatrixSolution(value / denominator, _normalised(row), _normalised(column))


def optimal_weights(matrix: IntMatrix) -> tuple[Fraction, Weights, Weights]:
    """The value of a game in whole numbers, and an optimal mix of its rows and of its columns."""
    for row, column in _candidates(matrix):
        if (value := certified_value(matrix, row, column)) is not None:
            return value, row, column
    raise GameSolveError("No strategies passed the check of their guarantees. This is a fault in gamesolve.")


def certified_value(matrix: IntMatrix, row: Weights, column: Weights) -> Fraction | None:
    """The value, if what `row` is sure to get equals the most that `column` can give up; else None."""
    if min(row) < 0 or min(column) < 0 or not any(row) or not any(column):
        return None
    floor = min(earnings(transposed(list(compress(matrix, row))), list(filter(None, row))))
    ceiling = max(earnings(matrix, column))
    return Fraction(floor, sum(row)) if floor * sum(column) == ceiling * sum(row) else None


def earnings(matrix: IntMatrix, weights: Weights) -> list[int]:
    """What each row gets against a mix of the columns, times the total of the weights."""
    used = list(filter(None, weights))
    return [sum(map(mul, compress(row, weights), used)) for row in matrix]


def _normalised(weights: Weights) -> tuple[Fraction, ...]:
    total = sum(weights)
    return tuple([Fraction(weight, total) for weight in weights])


def _candidates(matrix: IntMatrix) -> Iterator[tuple[Weights, Weights]]:
    """Pairs of strategies, from the quickest method to the one that cannot fail."""
    height, width = len(matrix), len(matrix[0])
    floors, ceilings = list(map(min, matrix)), list(map(max, zip(*matrix, strict=True)))
    if (value := max(floors)) == min(ceilings):
        yield _pure(floors.index(value), height), _pure(ceilings.index(value), width)
    words = 1 + (max(ceilings) - min(floors)).bit_length() // 32
    if height * width * min(height, width) * words > MOST_PIVOTING_WORK:
        from gamesolve.solvers.linear.matrix_games.shapley_snow import kernel_strategies

        yield from kernel_strategies(matrix)
    yield _by_simplex(matrix)


def _pure(move: int, count: int) -> Weights:
    return [int(place == move) for place in range(count)]


def _by_simplex(matrix: IntMatrix) -> tuple[Weights, Weights]:
    height, width = len(matrix), len(matrix[0])
    best = Tableau.of_polytope(made_positive(matrix)).maximised([-1] * width + [0])
    prices = dict(zip(best.nonbasic, best.rows[-1], strict=False))
    return [prices.get(width + row, 0) for row in range(height)], best.point(width)
