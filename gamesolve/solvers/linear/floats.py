"""A chain's equations in floats, by whichever method gives a sound bound soonest.

A small chain goes to `gth`, which is accurate on any. A large one goes to `iterative_refinement`, which is
far quicker, and comes back to `gth` only where play is too long for a bound from residuals.
"""

from contextlib import suppress
from typing import Final

from gamesolve.crossovers import EDGES_WORTH_SWEEPING, MOST_ELIMINATION_WORK_IN_PYTHON
from gamesolve.solvers.linear.equations import Equations, NoBound, TooCostly, Totals
from gamesolve.solvers.linear.gth import gth_totals

MOST_WORK: Final = 100_000_000


def float_totals(equations: Equations, aim: float, threads: int | None = 1) -> Totals:
    """Totals whose error bound is at most `aim`, or else the least that could be proved."""
    if len(equations.targets) < EDGES_WORTH_SWEEPING:
        with suppress(TooCostly):
            return gth_totals(equations, MOST_ELIMINATION_WORK_IN_PYTHON)
    from gamesolve.solvers.linear.iterative_refinement import refined_totals

    refined = refined_totals(equations, aim, threads)
    if refined and (refined.error or 0) <= aim:
        return refined
    try:
        most_work = MOST_WORK // 10 if refined else MOST_WORK
        # Elimination takes several operations for each edge, so it need not begin on what it cannot finish.
        if len(equations.targets) > most_work // 3:
            raise TooCostly
        return gth_totals(equations, most_work)
    except TooCostly:
        if refined:
            return refined
        raise NoBound(
            f"No error bound could be proved for this chain of {len(equations):,} states: play lasts too "
            f"long for a bound from residuals, and eliminating states takes over {MOST_WORK:,} operations, "
            "which is the limit. Try a smaller game."
        ) from None
