"""A chain's equations in fractions: state elimination while it is cheap, then one dense FLINT solve."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import inf
from typing import Any

from gamesolve.graph.tarjan import strong_components
from gamesolve.kernels import filled
from gamesolve.solvers.chains.equations import Equations, Totals
from gamesolve.solvers.chains.state_elimination import StateElimination

# Up to here, Python's own fractions finish before FLINT has been imported.
_FEW_EDGES = 300


def exact_totals(equations: Equations, most_work: float = inf) -> Totals:
    """Raises `TooCostly` past `most_work`, whose unit is an operation on small numbers."""
    if len(equations.targets) <= _FEW_EDGES:
        return Totals(_InFractions(equations, inf).totals)
    solved = _InFlint(equations, most_work)
    return Totals(
        lambda node: {column: Fraction(int(x.p), int(x.q)) for column, x in solved.totals(node).items()}
    )


def solve_rows(rows: Sequence[Mapping[int, Any]], gains: Sequence[Any]) -> list[Fraction]:
    """The x with `x[i] = gains[i] + sum(rows[i][j] * x[j])`, where weight leaks away from every node."""
    first_edge, targets, nodes = filled("q", 1), filled("i", 0), range(len(rows))
    first_edge.extend(accumulate(map(len, rows)))
    targets.extend([target for row in rows for target in row])
    totals = exact_totals(
        Equations(
            first_edge=first_edge,
            targets=targets,
            components=strong_components(first_edge, targets),
            distribution_entries=nodes,
            distribution_table=[tuple(row.values()) for row in rows],
            discount=1,
            stops=bytearray(len(rows)),
            gain_entries=nodes,
            gain_table=[{0: gain} for gain in gains],
        )
    )
    return [totals.at(node)[0] for node in nodes]


class _InFractions(StateElimination):
    def number(self, exact: Any) -> Fraction:
        return Fraction(exact)


class _InFlint(StateElimination):
    def __init__(self, equations: Equations, most_work: float) -> None:
        import flint

        self._flint = flint
        super().__init__(equations, most_work)

    def number(self, exact: Any) -> Any:
        return self._flint.fmpq(exact.numerator, exact.denominator)

    def price(self, number: Any) -> float:
        return _price(number.height_bits())

    def leaves_core(self, fill: int, left: int) -> bool:
        return left > 12 and fill > 60 + left // 2

    def solve_core(self, core: list[int]) -> None:
        rows, place = self.rows, {node: number for number, node in enumerate(core)}
        columns = {key: None for node in core for key in rows[node] if key < 0}
        column_place = {key: number for number, key in enumerate(columns)}
        self.spend(self._core_work(core, len(columns)))
        matrix, gains = (
            self._flint.fmpq_mat(len(core), len(core)),
            self._flint.fmpq_mat(len(core), len(columns)),
        )
        for number, node in enumerate(core):
            matrix[number, number] = 1
            for key, weight in rows[node].items():
                if key >= 0:
                    matrix[number, place[key]] -= weight
                else:
                    gains[number, column_place[key]] = weight
        for node, totals in zip(core, matrix.solve(gains).tolist(), strict=True):
            rows[node] = dict(zip(columns, totals, strict=True))

    def _core_work(self, core: list[int], columns: int) -> float:
        """Dixon's lifting takes a pass over the matrix for each column and each word of the answer."""
        bits = sum(max(weight.height_bits() for weight in self.rows[node].values()) for node in core)
        size = len(core)
        return size**3 / 3000 + columns * (size**2 * bits / 20_000 + size * _price(bits))


def _price(bits: int) -> float:
    """Reducing a fraction takes time that grows faster than its length."""
    return 1 + bits / 400 + (bits / 4000) ** 2
