"""Exact elimination in FLINT's fractions, with a dense solve for each core that is left.

Once taking out a state would fill in more than a dense method costs, the rest of its component, the core, is
scaled to whole numbers and given to FLINT, which solves it by Dixon's p-adic lifting.
"""

from fractions import Fraction
from functools import cached_property
from typing import Any, Final

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from gamesolve.crossovers import MOST_CORE_COLUMNS_SOLVED_AT_ONCE
from gamesolve.rules.numbers import Exact
from gamesolve.solvers.linear.equations import Equations, Gains
from gamesolve.solvers.linear.state_elimination import Row, StateElimination, add_multiple

_FIRST_STAND_IN: Final = 2**30


class DenseElimination(StateElimination):
    """With many columns, a core is not solved for all its nodes, as one node's totals take a single solve.

    Each of its nodes then gets a stand-in column of its own, which is resolved when totals are asked for.
    """

    def __init__(self, equations: Equations, most_work: float) -> None:
        self._waiting: list[tuple[range, _Core]] = []
        super().__init__(equations, most_work)

    def number(self, exact: Exact) -> fmpq:
        """As one of FLINT's fractions."""
        return fmpq(exact.numerator, exact.denominator)

    def price(self, number: fmpq) -> float:
        """By the length of the fraction."""
        return _price(number.height_bits())

    def leaves_core(self, fill: int, left: int) -> bool:
        """Once the cheapest step costs about as much as a dense one would."""
        return left > 12 and fill > 60 + left // 2

    def solve_core(self, core: list[int]) -> None:
        """Solve the core now if it has few columns, and otherwise give its nodes stand-ins."""
        rows = [self.rows[node] for node in core]
        columns = list(dict.fromkeys(key for row in rows for key in row if key < 0))
        self.spend(_dense_work(rows, min(len(columns), MOST_CORE_COLUMNS_SOLVED_AT_ONCE)))
        dense = _Core(core, rows, columns)
        if len(columns) <= MOST_CORE_COLUMNS_SOLVED_AT_ONCE:
            solved = dense.solved_rows
        else:
            first = self._waiting[-1][0].stop if self._waiting else _FIRST_STAND_IN
            self._waiting.append((range(first, first + len(core)), dense))
            solved = [{~column: fmpq(1)} for column in self._waiting[-1][0]]
        for node, row in zip(core, solved, strict=True):
            self.rows[node] = row

    def totals(self, node: int) -> Gains:
        """A node's total in each column, with every stand-in resolved."""
        row = dict(self.solved_row(node))
        # A core's gains may hold the stand-ins of the cores before it, and never of those after.
        for stand_ins, core in reversed(self._waiting):
            weights = {place: row.pop(~column) for place, column in enumerate(stand_ins) if ~column in row}
            if weights:
                add_multiple(row, 1, core.mixture(weights))
        return {~key: Fraction(int(total.p), int(total.q)) for key, total in row.items()}


class _Core:
    """The equations `matrix @ totals = gains`, each scaled to whole numbers."""

    def __init__(self, nodes: list[int], rows: list[Row], columns: list[int]) -> None:
        self._columns, self._size, self._asked = columns, len(nodes), 0
        self._matrix, self._gains = fmpz_mat(len(nodes), len(nodes)), fmpz_mat(len(nodes), len(columns))
        places = {key: place for keys in (nodes, columns) for place, key in enumerate(keys)}
        for place, row in enumerate(rows):
            scale = fmpz(1)
            for weight in row.values():
                scale = scale.lcm(weight.q)
            self._matrix[place, place] = scale
            for key, weight in row.items():
                if key >= 0:
                    self._matrix[place, places[key]] -= (weight * scale).p
                else:
                    self._gains[place, places[key]] = (weight * scale).p

    @cached_property
    def solved_rows(self) -> list[Row]:
        solved: Any = self._matrix.solve(self._gains)
        return [dict(zip(self._columns, totals, strict=True)) for totals in solved.tolist()]

    def mixture(self, weights: dict[int, fmpq]) -> Row:
        """The weighted sum of some nodes' totals: by the transposed system, until solving all is cheaper."""
        self._asked += 1
        if self._asked > len(self._columns) // 2:
            mixed: Row = {}
            for place, weight in weights.items():
                add_multiple(mixed, weight, self.solved_rows[place])
            return mixed
        wanted: Any = fmpq_mat(self._size, 1, [weights.get(place, 0) for place in range(self._size)])
        whole, scale = wanted.numer_denom()
        visits: Any = self._matrix.transpose().solve(whole)
        return dict(zip(self._columns, (visits.transpose() * self._gains / scale).entries(), strict=True))


def _dense_work(rows: list[Row], columns: int) -> float:
    """Dixon's lifting takes a pass over the matrix for each column and each word of the answer."""
    size, bits = len(rows), sum(max(weight.height_bits() for weight in row.values()) for row in rows)
    return float(size**3 / 3000 + columns * (size**2 * bits / 20_000 + size * _price(bits)))


def _price(bits: int) -> float:
    """Reducing a fraction takes time that grows faster than its length."""
    return 1 + bits / 400 + (bits / 4000) ** 2
