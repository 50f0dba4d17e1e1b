"""Dantzig's self-dual simplex method in floats of any precision, for games that 53 bits cannot tell apart.

It may start from any basis, so it can mend one that is nearly right. The costs and the bounds are perturbed
until that basis is optimal, and the perturbation is then shrunk to 0, with a pivot wherever it stops being
so.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from flint import arb, arb_mat, ctx

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.matrix_games.tableau import IntMatrix, made_positive

_PIVOTS_PER_MOVE = 50


def precise_kernel(
    matrix: IntMatrix, rows: Sequence[int], columns: Sequence[int], bits: int
) -> tuple[list[int], list[int]]:
    """The rows and columns of a basis that is optimal to this precision, sought from the given ones."""
    with ctx.workprec(bits):
        tableau = _FloatTableau(made_positive(matrix), arb(2) ** (-bits // 2))
        tableau.enter(rows, columns)
        tableau.perturb()
        for count in range(_PIVOTS_PER_MOVE * (tableau.height + tableau.width)):
            report_progress(f"Pivoting with {bits} bits", count)
            if not tableau.improve():
                break
    return (
        sorted(variable - tableau.width for variable in tableau.nonbasic if variable >= tableau.width),
        sorted(variable for variable in tableau.basic if variable < tableau.width),
    )


class _FloatTableau:
    """Laid out as `Tableau` is, with a further row and column that perturb the costs and the bounds."""

    def __init__(self, matrix: IntMatrix, tolerance: arb) -> None:
        self.height, self.width, self.tolerance = len(matrix), len(matrix[0]), tolerance
        unit = arb(2) ** -max(map(max, matrix)).bit_length()
        rows: list[list[arb | int]] = [[*(unit * entry for entry in row), 1, 0] for row in matrix]
        self.cells: Any = arb_mat([*rows, [-1] * self.width + [0, 0], [0] * (self.width + 2)]).mid()
        self.basic, self.nonbasic = list(range(self.width, self.width + self.height)), list(range(self.width))

    def enter(self, rows: Sequence[int], columns: Sequence[int]) -> None:
        """Pivot to the basis of these rows and columns, as far as it is not singular."""
        waiting = set(rows)
        for column in columns:
            sizes = {row: abs(self.cells[row, column]) for row in waiting}
            if sizes and sizes[row := max(sizes, key=sizes.__getitem__)] > self.tolerance:
                self._pivot(row, column)
                waiting.remove(row)

    def perturb(self) -> None:
        """Enough of this makes the basis optimal. Being random, it leaves no ties on the way back."""
        random = Random(0)
        for row in range(self.height):
            self.cells[row, self.width + 1] = 1 + random.random()
        for column in range(self.width):
            self.cells[self.height + 1, column] = 1 + random.random()

    def improve(self) -> bool:
        """Shrink the perturbation until a bound or a cost turns negative, and pivot there."""
        bounds = list(zip(self._column(self.width), self._column(self.width + 1), strict=True))[:-2]
        costs = list(zip(self._row(self.height), self._row(self.height + 1), strict=True))[:-2]
        turning = {
            place: (-plain / added).mid()
            for place, (plain, added) in enumerate(bounds + costs)
            if plain < -self.tolerance and added > 0
        }
        if not turning:
            return False
        place = max(turning, key=turning.__getitem__)
        if place < self.height:
            row, column = place, self._ratio_test(costs, turning[place], [-each for each in self._row(place)])
        else:
            column = place - self.height
            row = self._ratio_test(bounds, turning[place], self._column(column))
        if found := min(row, column) >= 0:
            self._pivot(row, column)
        return found

    def _ratio_test(self, sides: Sequence[tuple[arb, arb]], share: arb, entries: Sequence[arb]) -> int:
        ratios = {
            place: ((plain + share * added) / entries[place]).mid()
            for place, (plain, added) in enumerate(sides)
            if entries[place] > self.tolerance
        }
        return min(ratios, key=ratios.__getitem__, default=-1)

    def _pivot(self, row: int, column: int) -> None:
        down, inverse = self._column(column), (1 / self.cells[row, column]).mid()
        across = [(entry * inverse).mid() for entry in self._row(row)]
        cells = self.cells - arb_mat(len(down), 1, down) * arb_mat([across])
        for place, entry in enumerate(across):
            cells[row, place] = entry
        for place, entry in enumerate(down):
            cells[place, column] = -entry * inverse
        cells[row, column] = inverse
        # Only midpoints count: the answer is checked exactly, and the radii would grow without bound.
        self.cells = cells.mid()
        self.basic[row], self.nonbasic[column] = self.nonbasic[column], self.basic[row]

    def _row(self, row: int) -> list[arb]:
        return [self.cells[row, column] for column in range(self.width + 2)]

    def _column(self, column: int) -> list[arb]:
        return [self.cells[row, column] for row in range(self.height + 2)]
