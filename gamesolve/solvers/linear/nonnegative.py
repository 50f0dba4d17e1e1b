"""The equations x = b + A x in floats, where nothing is negative and a row of A may total over 1.

Those are a chain's equations read backwards, as for its visits. If some e > 0 has e > |r| + A e, where r is
the residual of x, then I - A has an inverse with no negative entry, and x is within e of the solution. Such
an e is found as x is, and then checked, so nothing here trusts the method that finds them.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from sys import float_info
from typing import Any, Final

import numpy as np
from scipy.sparse import csr_array, diags_array

from gamesolve.crossovers import EDGES_WORTH_SWEEPING
from gamesolve.graph.tarjan import strong_components
from gamesolve.solvers.linear.equations import NoBound
from gamesolve.solvers.linear.gauss_seidel import Precision, swept_totals
from gamesolve.solvers.linear.rows import Renumbering, Rows
from gamesolve.solvers.linear.spans import Array, offsets
from gamesolve.solvers.linear.sparse_solvers import Solve, approximate_inverse

_PRECISION: Final = Precision(2.0**-47)


def solve_nonnegative(rows: Sequence[Mapping[int, Any]], gains: Sequence[Any]) -> tuple[Array, Array]:
    """As `solve_rows`, with a bound on the error of each figure. Raises NoBound if none can be proved."""
    counts, known = np.array(list(map(len, rows))), np.array(gains, float)
    weights = np.array([float(weight) for row in rows for weight in row.values()])
    targets = np.array([target for row in rows for target in row], np.int32)
    matrix = csr_array((weights, targets, offsets(counts)), shape=(len(rows), len(rows)))
    rounding = (counts + 4) * float_info.epsilon
    for method in (_by_sweeps, _directly) if len(targets) >= EDGES_WORTH_SWEEPING else (_directly,):
        with np.errstate(all="ignore"), suppress(FloatingPointError):
            solve = method(matrix)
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


def _by_sweeps(matrix: Any) -> Solve:
    first_edge, targets = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32)
    order = Renumbering(strong_components(first_edge.data, targets.data), first_edge[:-1], first_edge[1:])
    sides = np.zeros(len(order.nodes), np.int8)
    rows = Rows(
        order.first_member, order.first_edge, order.targets(targets), order.copied(matrix.data), sides
    )

    def solve(known: Array) -> Array:
        if (totals := swept_totals(rows, known[order.nodes], _PRECISION, "Counting visits")) is None:
            raise FloatingPointError
        return totals[order.places]

    return solve


def _directly(matrix: Any) -> Solve:
    loops = matrix.diagonal()
    return approximate_inverse(1 - loops, csr_array(matrix - diags_array(loops)))
