"""The exact value and optimal strategies of a zero-sum matrix game."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, compress
from math import lcm
from operator import mul
from typing import Any, NamedTuple

from gamesolve.errors import GameSolveError, LimitError
from gamesolve.rules.numbers import Exact
from gamesolve.solvers.strategic.tableau import IntMatrix, Tableau, made_positive, transposed

Weights = Sequence[int]
"""A mixed strategy, as whole numbers in proportion to its probabilities."""

# Below this, pivoting in Python ends sooner than importing a linear programming library does.
_MOST_PIVOTING_WORK = 30_000
_MOST_BITS = 16 * 10**9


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
    for row, column in _candidates(matrix):
        if (value := certified_value(matrix, row, column)) is not None:
            return MatrixSolution(value / denominator, normalised(row), normalised(column))
    raise GameSolveError("No strategies passed the check of their guarantees. This is a fault in gamesolve.")


def whole_numbers(payoffs: Sequence[Sequence[Any]]) -> tuple[IntMatrix, int]:
    """The payoffs times their common denominator, and that denominator."""
    if set(map(type, chain.from_iterable(payoffs))) == {int}:
        return payoffs, 1
    ratios = [[entry.as_integer_ratio() for entry in row] for row in payoffs]
    common, cells = 1, len(ratios) * len(ratios[0])
    for denominator in {below for row in ratios for _, below in row}:
        common = lcm(common, denominator)
        if common.bit_length() * cells > _MOST_BITS:
            raise LimitError("The payoffs have too many different denominators to fit in memory. Round them.")
    return [[above * (common // below) for above, below in row] for row in ratios], common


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


def normalised(weights: Weights) -> tuple[Fraction, ...]:
    total = sum(weights)
    return tuple([Fraction(weight, total) for weight in weights])


def _candidates(matrix: IntMatrix) -> Iterator[tuple[Weights, Weights]]:
    """Pairs of strategies, from the quickest method to the one that cannot fail."""
    height, width = len(matrix), len(matrix[0])
    floors, ceilings = list(map(min, matrix)), list(map(max, zip(*matrix, strict=True)))
    if (value := max(floors)) == min(ceilings):
        yield _pure(floors.index(value), height), _pure(ceilings.index(value), width)
    words = 1 + (max(ceilings) - min(floors)).bit_length() // 32
    if height * width * min(height, width) * words > _MOST_PIVOTING_WORK:
        from gamesolve.solvers.strategic.shapley_snow import kernel_strategies

        yield from kernel_strategies(matrix)
    yield _by_simplex(matrix)


def _pure(move: int, count: int) -> Weights:
    return [int(place == move) for place in range(count)]


def _by_simplex(matrix: IntMatrix) -> tuple[Weights, Weights]:
    height, width = len(matrix), len(matrix[0])
    best = Tableau.of_polytope(made_positive(matrix)).maximised([-1] * width + [0])
    prices = dict(zip(best.nonbasic, best.rows[-1], strict=False))
    return [prices.get(width + row, 0) for row in range(height)], best.point(width)
