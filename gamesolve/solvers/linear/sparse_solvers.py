"""Approximate totals of one large component of a chain, in which play stays too long for sweeps to settle.

Where the component is no wider than a flat grid, the factors of a sparse LU decomposition stay sparse. A
wider one would fill them in, and goes to `bicgstab`.
"""

from collections.abc import Callable
from threading import Lock
from typing import Literal

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import splu

from gamesolve.crossovers import MOST_NEIGHBOURS_FOR_MINIMUM_DEGREE, MOST_ROWS_ALWAYS_FACTORED
from gamesolve.solvers.linear.bicgstab import bicgstab
from gamesolve.solvers.linear.rows import Rows
from gamesolve.solvers.linear.spans import Array, owners

Solve = Callable[[Array], Array]


class SparseComponent:
    """A component's equations as `(I - Q) totals = sources + what the edges that leave it bring`."""

    def __init__(self, rows: Rows, component: int) -> None:
        low, high = map(int, rows.first_member[component : component + 2])
        self._own, size = slice(low, high), high - low
        edges = slice(rows.first_edge[low], rows.first_edge[high])
        sources, targets = owners(rows.first_edge[low : high + 1]), rows.targets[edges].astype(np.int32) - low
        weights, leaving, away = rows.numbers[edges], targets < 0, targets != sources
        self._exits = sources[leaving], weights[leaving], targets[leaving] + low
        inner = away & ~leaving
        steps = csr_array((weights[inner], (sources[inner], targets[inner])), shape=(size, size))
        # The diagonal is summed from what leaves a row, since 1 less what stays would lose a small chance.
        diagonal = rows.stopping + np.bincount(sources, weights * away, size)
        self._solve = approximate_inverse(diagonal, steps)

    def fill(self, sources: Array, totals: Array) -> None:
        """Fill in the component's totals, from those below it."""
        (rows, weights, targets), own = self._exits, sources[self._own]
        known = own + np.bincount(rows, weights * totals[targets], len(own))
        totals[self._own] = self._solve(known) if known.any() else 0


def approximate_inverse(diagonal: Array, steps: csr_array) -> Solve:
    """That of a diagonal less a sparse matrix, which has nothing on its own."""
    linked, size = csr_array(steps + steps.T), len(diagonal)
    if size > MOST_ROWS_ALWAYS_FACTORED and _width(linked) ** 2 > 6 * size:
        scaled = csr_array(diags_array(1 / diagonal) @ steps)
        return lambda known: bicgstab(scaled, known / diagonal)
    # Minimum degree fills in least, but takes quadratic time over a node with many neighbours.
    has_hubs = np.diff(linked.indptr).max() > MOST_NEIGHBOURS_FOR_MINIMUM_DEGREE
    ordering: Literal["COLAMD", "MMD_AT_PLUS_A"] = "COLAMD" if has_hubs else "MMD_AT_PLUS_A"
    matrix = diags_array(diagonal) - steps
    try:
        # The diagonal dominates, so it needs no search for pivots, which would only add fill-in.
        factors = splu(matrix.tocsc(), permc_spec=ordering, diag_pivot_thresh=0, relax=1, panel_size=4)
    except RuntimeError as error:
        raise FloatingPointError from error
    one_at_a_time = Lock()

    def solve(known: Array) -> Array:
        with one_at_a_time:
            return factors.solve(known)

    return solve


def _width(linked: csr_array) -> int:
    """The bandwidth in Cuthill and McKee's order, without the few hubs that LU would leave until last."""
    degrees = np.diff(linked.indptr)
    ordinary = np.flatnonzero(degrees <= 10 * np.sqrt(len(degrees)))
    hubs = len(degrees) - len(ordinary)
    if not len(ordinary):
        return hubs
    linked = linked[ordinary][:, ordinary]
    places = np.argsort(reverse_cuthill_mckee(linked, symmetric_mode=True))
    rows, columns = linked.nonzero()
    return hubs + int(np.max(np.abs(places[rows] - places[columns]), initial=0))
