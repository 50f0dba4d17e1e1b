"""Dominated moves. A matrix here holds one player's payoffs, with that player's moves as rows."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from math import gcd
from typing import Final, NamedTuple

from gamesolve.rules.numbers import Exact
from gamesolve.rules.payoff_table import Sparse
from gamesolve.solvers.linear.effort import Effort, EffortSpent
from gamesolve.solvers.linear.matrix_games.tableau import IntMatrix, made_positive
from gamesolve.solvers.matrix_game import solve_matrix_game

MOST_CELLS_FOR_MIXES: Final = 900
"""In a larger table, moves that only a mix dominates are not sought."""
MOST_MOVES_COMPARED: Final = 20_000
"""Comparing takes a bit of memory for each pair of moves."""


class Domination(NamedTuple):
    """A move, and the move or mix that does better."""

    move: int
    by: Mapping[int, Exact]
    strictly: bool


def dominated_moves(matrix: IntMatrix) -> Iterator[Domination]:
    """Those that another move dominates; in a small game also those that only a mix dominates strictly."""
    strict, weak = _dominators(matrix, strictly=True), _dominators(matrix, strictly=False)
    small = len(matrix) > 2 and len(matrix) * len(matrix[0]) <= MOST_CELLS_FOR_MIXES
    for move in range(len(matrix)):
        if strict[move]:
            yield Domination(move, {_first(strict[move]): 1}, True)
        elif small and (mix := _dominating_mix(matrix, move)):
            yield Domination(move, mix, True)
        elif weak[move]:
            yield Domination(move, {_first(weak[move]): 1}, False)


class Survivors(NamedTuple):
    """Some moves of each of two players, and their payoffs among those, shifted to be above 0."""

    rows: list[int]
    columns: list[int]
    first: IntMatrix
    second: IntMatrix

    def renumbered(self, pair: tuple[Sparse, Sparse]) -> tuple[Sparse, ...]:
        """Mixes of these moves as mixes of the whole game's, in lowest terms."""
        mixes = []
        for mix, moves in zip(pair, (self.rows, self.columns), strict=True):
            divisor = gcd(*mix.values())
            mixes.append({moves[place]: weight // divisor for place, weight in sorted(mix.items())})
        return tuple(mixes)


def survivors(first: IntMatrix, second: IntMatrix, effort: Effort) -> Survivors:
    """Strictly dominated moves are struck out in turn, while the effort lasts. Equilibria use none."""
    rows, columns, before = list(range(len(first))), list(range(len(second))), 0
    with suppress(EffortSpent):
        while len(rows) + len(columns) != before:
            effort.spend(len(rows) * len(columns))
            before = len(rows) + len(columns)
            rows = _undominated(first, rows, columns)
            columns = _undominated(second, columns, rows)
    return Survivors(
        rows, columns, made_positive(_part(first, rows, columns)), made_positive(_part(second, columns, rows))
    )


def _part(matrix: IntMatrix, rows: list[int], columns: list[int]) -> IntMatrix:
    return [[matrix[row][column] for column in columns] for row in rows]


def _undominated(matrix: IntMatrix, own: list[int], other: list[int]) -> list[int]:
    if len(own) > MOST_MOVES_COMPARED:
        return own
    better = _dominators(_part(matrix, own, other), strictly=True)
    return [move for move, dominators in zip(own, better, strict=True) if not dominators]


def _dominators(matrix: IntMatrix, *, strictly: bool) -> list[int]:
    """For each row, a bit for every row that dominates it. Sorting each column spares comparing all pairs."""
    count = len(matrix)
    equals: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(map(tuple, matrix)):
        equals[row] = equals.get(row, 0) | 1 << place
    candidates = [(1 << count) - 1 - equals[tuple(row)] for row in matrix]
    for column in zip(*matrix, strict=True):
        above = 0
        for _, level in groupby(
            sorted(range(count), key=column.__getitem__, reverse=True), column.__getitem__
        ):
            tied = list(level)
            at_least = above | sum(1 << place for place in tied)
            for place in tied:
                candidates[place] &= above if strictly else at_least
            above = at_least
        if not any(candidates):
            break
    return candidates


def _dominating_mix(matrix: IntMatrix, move: int) -> dict[int, Exact] | None:
    if any(column[move] == max(column) for column in zip(*matrix, strict=True)):
        return None
    margins = [[entry - own for entry, own in zip(row, matrix[move], strict=True)] for row in matrix]
    best = solve_matrix_game(margins)
    return {place: chance for place, chance in enumerate(best.row) if chance} if best.value > 0 else None


def _first(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
