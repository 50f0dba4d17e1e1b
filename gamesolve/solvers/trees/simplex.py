"""The revised simplex method in rationals, from any basis. From a good guess it takes no pivot at all."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from gamesolve.solvers.linear.effort import Effort
from gamesolve.solvers.trees.factors import Factors, Sparse
from gamesolve.solvers.trees.rationals import ONE, ZERO, Rational

_CELLS_TO_AN_ENTRY = 12


class LinearProgram(NamedTuple):
    """Maximise the costs, where the columns add up to the totals. It must be bounded.

    The last columns are the slacks, one for each row. Variables are at least 0, unless they are `free`.
    """

    columns: Sequence[Sparse]
    height: int
    totals: Sparse
    costs: Sparse
    free: Set[int]
    zero: Set[int]
    """The variables that must be 0, such as the slack of an equation."""

    @property
    def width(self) -> int:
        """How many variables there are, less the slacks."""
        return len(self.columns) - self.height


class Infeasible(Exception):
    """No point meets a program's conditions."""


class Optimum(NamedTuple):
    """A solution, and one of the dual program."""

    point: list[Rational]
    prices: list[Rational]
    """For each row."""
    gains: list[Rational]
    """For each variable, its reduced cost."""


def optimum(program: LinearProgram, guess: Sequence[int] | None, effort: Effort) -> Optimum:
    """`guess` lists the variables of a basis. It need be neither feasible nor even a basis."""
    simplex = _Simplex(program, guess, effort)
    simplex.make_feasible()
    return simplex.maximise()


def feasible_point(program: LinearProgram, guess: Sequence[int], effort: Effort) -> list[Rational]:
    """An exact point that meets every condition. It is as good as the guess, with no proof of that."""
    simplex = _Simplex(program, guess, effort)
    simplex.make_feasible()
    return simplex.point()


class _Simplex:
    """After a run of pivots that gain nothing, the least index is taken (Bland), so that no basis recurs."""

    def __init__(self, program: LinearProgram, guess: Sequence[int] | None, effort: Effort) -> None:
        self._program, self._effort, self._stalls = program, effort, 0
        self._cells = _CELLS_TO_AN_ENTRY * sum(map(len, program.columns))
        slacks = list(range(program.width, len(program.columns)))
        self._basis = list(guess) if guess and len(guess) == program.height else slacks
        try:
            self._factor()
        except ZeroDivisionError:
            self._basis = slacks
            self._factor()

    def make_feasible(self) -> None:
        """The dual simplex method, for costs that are changed to make this basis optimal."""
        program, gains = self._program, None
        while wrong := [
            (variable, place)
            for place, (variable, level) in enumerate(zip(self._basis, self._levels, strict=True))
            if level and (variable in program.zero or (level < 0 and variable not in program.free))
        ]:
            if gains is None:
                gains = [ZERO if at in program.free else -abs(g) for at, g in enumerate(self._prices()[1])]
            _, place = min(wrong) if self._stalled else max(wrong, key=lambda w: abs(self._levels[w[1]]))
            sign = ONE if self._levels[place] > 0 else -ONE
            slopes = self._combined(self._factors.solve_transposed({place: sign}))
            steps = [
                (-gains[at] / slope, at)
                for at, slope in enumerate(slopes)
                if slope and self._may_enter(at) and (slope > 0 or at in program.free)
            ]
            if not steps:
                raise Infeasible
            step, entering = min(steps)
            gains = [gain + step * slope for gain, slope in zip(gains, slopes, strict=True)]
            self._pivot(place, entering, step)

    def maximise(self) -> Optimum:
        """The primal simplex method, from a feasible basis."""
        program, self._stalls = self._program, 0
        while True:
            prices, gains = self._prices()
            better = [
                at
                for at, g in enumerate(gains)
                if g and (g > 0 or at in program.free) and self._may_enter(at)
            ]
            if not better:
                return Optimum(self.point(), prices, gains)
            entering = better[0] if self._stalled else max(better, key=lambda at: abs(gains[at]))
            sign = 1 if gains[entering] > 0 else -1
            falls = self._factors.solve(program.columns[entering])
            step, _, place = min(
                (self._levels[place] / abs(fall), variable, place)
                for place, (variable, fall) in enumerate(zip(self._basis, falls, strict=True))
                if fall and variable not in program.free and (sign * fall > 0 or variable in program.zero)
            )
            self._pivot(place, entering, step)

    def point(self) -> list[Rational]:
        """Every variable's level at this basis."""
        point = [ZERO] * len(self._program.columns)
        for variable, level in zip(self._basis, self._levels, strict=True):
            point[variable] = level
        return point

    @property
    def _stalled(self) -> bool:
        return self._stalls > 20

    def _may_enter(self, variable: int) -> bool:
        return variable not in self._basic and variable not in self._program.zero

    def _prices(self) -> tuple[list[Rational], list[Rational]]:
        costs = self._program.costs
        prices = self._factors.solve_transposed(
            {place: costs[variable] for place, variable in enumerate(self._basis) if variable in costs}
        )
        return prices, [costs.get(at, ZERO) - each for at, each in enumerate(self._combined(prices))]

    def _combined(self, multiples: Sequence[Rational]) -> list[Rational]:
        """The sum of these multiples of the rows."""
        used = {row: multiple for row, multiple in enumerate(multiples) if multiple}
        return [
            sum([used[row] * entry for row, entry in column.items() if row in used], ZERO)
            for column in self._program.columns
        ]

    def _pivot(self, place: int, entering: int, step: Rational) -> None:
        self._effort.spend(self._cells)
        self._stalls = 0 if step else self._stalls + 1
        self._basis[place] = entering
        self._factor()

    def _factor(self) -> None:
        self._basic = set(self._basis)
        self._factors = Factors([self._program.columns[variable] for variable in self._basis])
        self._levels = self._factors.solve(self._program.totals)
