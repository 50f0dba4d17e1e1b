"""The equations x = b + A x in floats, where nothing is negative and a row of A may total over 1.

Those are a chain's equations read backwards, as for its visits. If some e > 0 has e > |r| + A e, where r is
the residual of x, then I - A has an inverse with no negative entry, and x is within e of the solution. Such
an e is found as x is, and then checked, so nothing here trusts the method that finds them.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from sys import float_info

import numpy as np
from scipy.sparse import csr_array, diags_array

from gamesolve.rules.numbers import Number
from gamesolve.solvers.linear.equations import NoBound
from gamesolve.solvers.linear.spans import Array, offsets
from gamesolve.solvers.linear.sparse_solvers import approximate_inverse


def solve_nonnegative(rows: Sequence[Mapping[int, Number]], gains: Sequence[Number]) -> tuple[Array, Array]:
    """As `solve_rows`, with a bound on the error of each figure. Raises NoBound if none can be proved."""
    counts, known = np.array(list(map(len, rows))), np.array(gains, float)
    weights = np.array([float(weight) for row in rows for weight in row.values()])
    targets = np.array([target for row in rows for target in row], np.int32)
    matrix = csr_array((weights, targets, offsets(counts)), shape=(len(rows), len(rows)))
    rounding = (counts + 4) * float_info.epsilon
    with np.errstate(all="ignore"), suppress(FloatingPointError):
        loops = matrix.diagonal()
        solve = approximate_inverse(1 - loops, csr_array(matrix - diags_array(loops)))
        totals = solve(known)
        totals = np.maximum(totals + solve(known + matrix @ totals - totals), 0)
        implied = known + matrix @ totals
        residuals = np.abs(implied - totals) + rounding * (implied + totals) + float_info.min
        # The margin leaves room for the error of finding the bound itself.
        errors = solve(2 * residuals + residuals.mean())
        if (errors > (residuals + matrix @ errors) * (1 + rounding)).all() and (errors > 0).all():
            return totals, errors
    raise NoBound(
        "No error bound could be proved in floats, as play stays too long among some states. "
        "--exact insists on fractions."
    )
