"""Approximate totals of a Markov chain's `Rows`, each component by the method that suits it.

| Component | Method |
|---|---|
| Small, or with few feedback rows | Elimination |
| Tangled, and play soon leaves it | Gauss-Seidel sweeps |
| Tangled, and play stays long | Elimination if its table is not too large; else `sparse_solvers` |

The time is linear in the chain's size but for the last kind. Nothing here bounds the error.
"""

from collections.abc import Callable
from copy import copy
from threading import Lock
from typing import Final

import numpy as np

from gamesolve.crossovers import FEW_FEEDBACK_CELLS, FEW_FEEDBACK_ROWS, MOST_FEEDBACK_CELLS
from gamesolve.solvers.linear.feedback_elimination import eliminate, feedback_rows
from gamesolve.solvers.linear.gauss_seidel import GaussSeidel, Precision
from gamesolve.solvers.linear.rows import Rows
from gamesolve.solvers.linear.spans import Array

_PRECISION: Final = Precision(2.0**-47)

_Fill = Callable[[Array, Array], None]
"""Given the sources and the totals, fills in those of one component."""


class ChainSolver:
    """Solves one chain for one set of sources after another. Play must surely end, or stop."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self._feedback = feedback_rows(rows.first_member, rows.first_edge, rows.targets)
        cycles = np.flatnonzero(self._feedback.counts)
        counts = self._feedback.counts[cycles].astype(np.int64)
        cells = (counts + 2) * (rows.first_member[cycles + 1] - rows.first_member[cycles])
        tangled = (counts > FEW_FEEDBACK_ROWS) & (cells > FEW_FEEDBACK_CELLS)
        self._tangled: dict[int, int] = dict(
            zip(cycles[tangled].tolist(), cells[tangled].tolist(), strict=True)
        )
        self._most_cells = int(cells[~tangled].max(initial=0))
        self._slow: set[int] = set()
        self._direct_methods: dict[int, _Fill] = {}
        self._factoring = Lock()

    @property
    def iterates(self) -> bool:
        """Whether some component's totals may be less accurate than floats allow, until they are refined."""
        return bool(self._tangled)

    def fork(self) -> "ChainSolver":
        """A solver for another thread. It shares factors but no decisions, so its results are repeatable."""
        forked = copy(self)
        forked._slow = set(self._slow)
        return forked

    def solve(self, sources: Array) -> Array:
        """The total of each row. Raises FloatingPointError if a component is singular in floats."""
        rows, totals, cells, done = self.rows, np.empty(len(sources)), np.empty(self._most_cells), 0
        sweeper = GaussSeidel(rows) if self._tangled else None
        for component in self._tangled:
            assert sweeper
            eliminate(rows, self._feedback, range(done, component), sources, totals, cells)
            done = component + 1
            if component not in self._slow and sweeper.settle(component, done, sources, totals, _PRECISION):
                continue
            self._slow.add(component)
            with self._factoring:
                if component not in self._direct_methods:
                    self._direct_methods[component] = self._direct_method(component)
            self._direct_methods[component](sources, totals)
        eliminate(rows, self._feedback, range(done, len(self._feedback.counts)), sources, totals, cells)
        return totals

    def _direct_method(self, component: int) -> _Fill:
        if (cells := self._tangled[component]) <= MOST_FEEDBACK_CELLS:
            own = range(component, component + 1)
            return lambda sources, totals: eliminate(
                self.rows, self._feedback, own, sources, totals, np.empty(cells)
            )
        from gamesolve.solvers.linear.sparse_solvers import SparseComponent

        return SparseComponent(self.rows, component).fill
