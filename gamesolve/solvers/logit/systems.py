"""The linear systems of Newton's method: dense while they are small, and otherwise sparse."""

import numpy as np

from gamesolve.crossovers import LARGEST_DENSE_LOGIT_SYSTEM
from gamesolve.solvers.linear.spans import Array

Entries = tuple[Array, Array, Array]
"""A matrix, as rows, columns and numbers. Numbers in one place add up."""


def joined(*parts: Entries) -> Entries:
    """The sum of some matrices."""
    rows, columns, numbers = map(np.concatenate, zip(*parts, strict=True))
    return rows, columns, numbers


def dense(entries: Entries, size: int) -> Array:
    rows, columns, numbers = entries
    return np.bincount(rows * size + columns, numbers, size * size).reshape(size, size)


def solved(entries: Entries, totals: Array) -> Array:
    """The solution of a square system. It is not a number if that is singular."""
    (rows, columns, numbers), size = entries, len(totals)
    try:
        if size <= LARGEST_DENSE_LOGIT_SYSTEM:
            return np.linalg.solve(dense(entries, size), totals)
        from scipy.sparse import csc_array
        from scipy.sparse.linalg import splu

        matrix = csc_array((numbers, (rows, columns)), shape=(size, size), dtype=np.float64)
        return splu(matrix).solve(totals)
    except (np.linalg.LinAlgError, RuntimeError):
        return np.full(size, np.nan)


def least_squares(entries: Entries, totals: Array) -> Array:
    """The least solution that does best, for a square system that may be singular."""
    (rows, columns, numbers), size = entries, len(totals)
    if size <= LARGEST_DENSE_LOGIT_SYSTEM:
        return np.linalg.lstsq(dense(entries, size), totals, rcond=1e-10)[0]
    # Damped least squares, as one sparse system with the residual among its unknowns.
    diagonal = np.arange(2 * size)
    damping = diagonal, diagonal, np.repeat([1e-9, -1e-9], size)
    system = joined((rows, size + columns, numbers), (size + columns, rows, numbers), damping)
    return solved(system, np.append(totals, np.zeros(size)))[size:]
