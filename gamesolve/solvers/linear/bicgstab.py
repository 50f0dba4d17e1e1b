"""Van der Vorst's BiCGSTAB for `x = known + steps @ x`, preconditioned by a Gauss-Seidel sweep.

A sweep is an affine map `x -> G x + g` with the same fixed point, so this solves `(I - G) x = g`, and each
product with the matrix is one sweep. Where sweeps alone need n passes, it needs about the square root of n.

SciPy's version calls BLAS for each inner product, whose threads make it dozens of times slower on a busy
machine.
"""

from math import sqrt
from typing import Final

import numpy as np
from scipy.sparse import csr_array

from gamesolve.solvers.linear.rows import run_kernel, weighted_sums
from gamesolve.solvers.linear.spans import Array, unsigned

_MOST_ITERATIONS: Final = 1500
_REDUCTION: Final = 1e-10


def bicgstab(steps: csr_array, known: Array) -> Array:
    """About the solution. `steps` is a sparse matrix in rows, with nothing on its diagonal."""
    size, scale = len(known), float(np.abs(known).max())
    rows = unsigned(steps.indptr), unsigned(steps.indices), steps.data

    def swept(start: Array, constants: Array) -> Array:
        found = start.copy()
        run_kernel(weighted_sums, steps.nnz, *rows, found, constants, found)
        return found

    def dot(one: Array, other: Array) -> np.float64:
        return np.float64(np.einsum("i,i", one, other))

    solution, nothing = np.zeros(size), np.zeros(size)
    residual = swept(nothing, known / scale)
    # A random shadow residual is orthogonal to nothing by design, so the method does not break down.
    shadow, direction = np.random.default_rng(0).random(size), residual.copy()
    enough, overlap = _REDUCTION * sqrt(dot(residual, residual)), dot(shadow, residual)
    for _ in range(_MOST_ITERATIONS):
        image = direction - swept(direction, nothing)
        if not np.isfinite(length := overlap / dot(shadow, image)):
            break
        solution += length * direction
        residual -= length * image
        # The stabilising half: a step along the residual that makes what is left of it least.
        turned = residual - swept(residual, nothing)
        if not np.isfinite(weight := dot(turned, residual) / dot(turned, turned)):
            break
        solution += weight * residual
        residual -= weight * turned
        if sqrt(dot(residual, residual)) <= enough:
            break
        overlap, earlier = dot(shadow, residual), overlap
        direction -= weight * image
        direction *= overlap / earlier * length / weight
        direction += residual
    return solution * scale
