"""A chain's equations in floats, by whichever method gives a sound bound soonest."""

from contextlib import suppress
from typing import Final

from gamesolve.errors import LimitError
from gamesolve.solvers.linear.equations import Equations, TooCostly, Totals
from gamesolve.solvers.linear.gth import gth_totals

# Elimination gets through about this much in the time that it takes to import scipy.
_FEW_NODES: Final = 10_000
_LITTLE_WORK: Final = 1_000_000

MOST_WORK: Final = 100_000_000


def float_totals(equations: Equations, aim: float) -> Totals:
    """Totals whose error bound is at most `aim`, or else the least that could be proved."""
    if len(equations) <= _FEW_NODES:
        with suppress(TooCostly):
            return gth_totals(equations, _LITTLE_WORK)
    from gamesolve.solvers.linear.iterative_refinement import refined_totals

    refined = refined_totals(equations, aim)
    if refined and (refined.error or 0) <= aim:
        return refined
    try:
        return gth_totals(equations, MOST_WORK // 10 if refined else MOST_WORK)
    except TooCostly:
        if refined:
            return refined
        raise LimitError(
            f"No error bound could be proved for this chain of {len(equations):,} states: play lasts too "
            f"long for sparse linear algebra, and eliminating states takes over {MOST_WORK:,} operations, "
            "which is the limit. Try a smaller game."
        ) from None
