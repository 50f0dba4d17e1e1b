"""Integer pivoting, after Edmonds and Bareiss: a simplex tableau in which every division is exact.

Each entry is a determinant of the first matrix, and `scale` is that of the basis. So the numbers stay whole
and no longer than they must be, and no fraction is ever reduced.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamesolve.solvers.linear.effort import Effort

IntMatrix = Sequence[Sequence[int]]


class Tableau(NamedTuple):
    """Row i says that `scale * basic[i] + sum(row[j] * nonbasic[j]) = row[-1]`, with `scale` above 0.

    A row past the last basic variable is an objective, which a negative entry's variable would raise.
    """

    rows: list[list[int]]
    basic: list[int]
    nonbasic: list[int]
    scale: int = 1
    effort: Effort | None = None

    @classmethod
    def of_polytope(cls, matrix: IntMatrix, effort: Effort | None = None) -> "Tableau":
        """`matrix @ y <= 1` and `y >= 0`, at the origin. The slacks are numbered after the columns."""
        width = len(matrix[0])
        slacks = list(range(width, width + len(matrix)))
        return cls([[*row, 1] for row in matrix], slacks, list(range(width)), 1, effort)

    def pivoted(self, row: int, column: int) -> "Tableau":
        """The tableau in which a column's variable has taken the place of a row's."""
        top, scale = self.rows[row].copy(), self.scale
        pivot = top[column]
        if self.effort:
            self.effort.spend(len(self.rows) * (len(top) + 4) * (1 + (pivot.bit_length() // 200) ** 2))
        if pivot < 0:
            top, pivot, scale = [-entry for entry in top], -pivot, -scale
        divisor, rows = self.scale, []
        top[column] = scale
        for place, old in enumerate(self.rows):
            if place == row:
                rows.append(top)
                continue
            factor = old[column]
            new = [(entry * pivot - factor * above) // divisor for entry, above in zip(old, top, strict=True)]
            new[column] = -factor if scale > 0 else factor
            rows.append(new)
        basic, nonbasic = self.basic.copy(), self.nonbasic.copy()
        basic[row], nonbasic[column] = nonbasic[column], basic[row]
        return Tableau(rows, basic, nonbasic, pivot, self.effort)

    def leaving_row(self, column: int, first_basis: Iterable[int]) -> int:
        """The ratio test, in a bounded polytope. Ties are broken lexicographically, so no basis recurs."""
        rows = self.rows
        tied = self._least_ratios(
            [row for row in range(len(self.basic)) if rows[row][column] > 0], -1, column
        )
        for variable in first_basis:
            if len(tied) == 1:
                break
            if variable in self.nonbasic:
                tied = self._least_ratios(tied, self.nonbasic.index(variable), column)
            else:
                tied = [row for row in tied if self.basic[row] != variable]
        return tied[0]

    def maximised(self, objective: list[int]) -> "Tableau":
        """The simplex method, from this feasible basis. The objective stays as the last row."""
        tableau = self._replace(rows=[*self.rows, objective])
        while (steepest := min(tableau.rows[-1][:-1])) < 0:
            column = tableau.rows[-1].index(steepest)
            tableau = tableau.pivoted(tableau.leaving_row(column, self.basic), column)
        return tableau

    def point(self, width: int) -> list[int]:
        """The first `width` variables, times `scale`."""
        values = [0] * width
        for variable, row in zip(self.basic, self.rows, strict=False):
            if variable < width:
                values[variable] = row[-1]
        return values

    def _least_ratios(self, candidates: list[int], above: int, below: int) -> list[int]:
        least, best = candidates[:1], self.rows[candidates[0]]
        for place in candidates[1:]:
            row = self.rows[place]
            excess = row[above] * best[below] - best[above] * row[below]
            if excess < 0:
                least, best = [place], row
            elif excess == 0:
                least.append(place)
        return least


def made_positive(matrix: IntMatrix) -> list[list[int]]:
    """The same game with a least payoff of 1, whose polytope is therefore bounded."""
    shift = 1 - min(map(min, matrix))
    return [[entry + shift for entry in row] for row in matrix]


def transposed(matrix: IntMatrix) -> list[tuple[int, ...]]:
    """The columns, as rows."""
    return list(zip(*matrix, strict=True))
