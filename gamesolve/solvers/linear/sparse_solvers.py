"""Approximate solves with I - Q: sparse LU where its factors stay sparse, else BiCGSTAB."""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, tril
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee
from scipy.sparse.linalg import LinearOperator, bicgstab, splu

Solve = Callable[[NDArray[Any]], NDArray[Any]]

_MOST_NEIGHBOURS: Final = 100
_MOST_ITERATIONS: Final = 1000


def approximate_inverse(matrix: Any) -> Solve:
    """A function from b to about the x with `matrix @ x = b`. Raises ZeroDivisionError if it finds none."""
    matrix = csr_array(matrix)
    count, components = connected_components(matrix, connection="strong")
    if count < matrix.shape[0]:
        linked = csr_array(abs(matrix) + abs(matrix.T))
        # The factors stay sparse for a graph no wider than a flat grid. A wider one mixes fast.
        if _width(linked) ** 2 <= 6 * matrix.shape[0]:
            # Minimum degree fills in least, but takes quadratic time over a node with many neighbours.
            has_hubs = np.diff(linked.indptr).max() > _MOST_NEIGHBOURS
            return _factored(matrix, "COLAMD" if has_hubs else "MMD_AT_PLUS_A")
    # scipy numbers a component after those that it leads to, so this order makes the matrix block triangular.
    order = np.lexsort((-np.arange(len(components)), components))
    ordered = matrix[order][:, order]
    gauss_seidel = _factored(tril(ordered), "NATURAL")
    solve = gauss_seidel if count == matrix.shape[0] else _iterated(ordered, gauss_seidel)
    places = np.argsort(order)
    return lambda gains: solve(gains[order])[places]


def _factored(matrix: Any, ordering: Any) -> Solve:
    try:
        # The diagonal dominates, so it needs no search for pivots, which would only add fill-in.
        factors = splu(matrix.tocsc(), permc_spec=ordering, diag_pivot_thresh=0, relax=1, panel_size=4)
    except RuntimeError as error:
        raise ZeroDivisionError from error
    return factors.solve


def _iterated(matrix: Any, preconditioner: Solve) -> Solve:
    linear_operator: Any = LinearOperator
    preconditioned = linear_operator(matrix.shape, preconditioner, dtype=float)

    def solve(gains: NDArray[Any]) -> NDArray[Any]:
        # BiCGSTAB's tests for breakdown are absolute, and a sparse first residual can trip them.
        scale = np.max(np.abs(gains)) or 1.0
        guess = np.random.default_rng(0).random(len(gains)) * 1e-3
        found, _ = bicgstab(
            matrix, gains / scale, guess, rtol=1e-9, maxiter=_MOST_ITERATIONS, M=preconditioned
        )
        return np.asarray(found * scale)

    return solve


def _width(linked: Any) -> int:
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
