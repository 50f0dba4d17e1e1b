"""Dominated moves. A matrix here holds one player's payoffs, with that player's moves as rows."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Final, NamedTuple

from gamesolve.rules.numbers import Exact
from gamesolve.solvers.linear.matrix_games.tableau import Effort, IntMatrix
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


def survivors(first: IntMatrix, second: IntMatrix, effort: Effort) -> tuple[list[int], list[int]]:
    """Each player's moves once the strictly dominated are struck out in turn. Equilibria use no others."""
    rows, columns = list(range(len(first))), list(range(len(second)))
    while True:
        effort.spend(len(rows) * len(columns))
        before = len(rows) + len(columns)
        rows = _undominated(first, rows, columns)
        columns = _undominated(second, columns, rows)
        if len(rows) + len(columns) == before:
            return rows, columns


def _undominated(matrix: IntMatrix, own: list[int], other: list[int]) -> list[int]:
    if len(own) > MOST_MOVES_COMPARED:
        return own
    better = _dominators([[matrix[row][column] for column in other] for row in own], strictly=True)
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
