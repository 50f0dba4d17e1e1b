"""A matrix game as a linear program in floats, for the simplex method of HiGHS.

Only the final basis is kept. The strategies are worked out from it, and checked, in whole numbers.
"""

from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import highspy
import numpy as np
from numpy.typing import NDArray

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.matrix_games.tableau import IntMatrix

# Beyond this many times the usual size, a payoff mostly acts as "never" or "always" whatever its own size.
_CLIP = 10**6


def well_scaled(matrix: IntMatrix) -> NDArray[np.float64]:
    """Much the same game in floats, with its usual payoffs near 0 and about 1 apart."""
    sample = sorted(entry for row in matrix[:: 1 + len(matrix) // 40] for entry in row[:: 1 + len(row) // 40])
    centre = sample[len(sample) // 2]
    gaps = sorted(abs(entry - centre) for entry in sample if entry != centre)
    unit = gaps[len(gaps) // 2] if gaps else 1
    if max(map(max, matrix)) < 2**52 and min(map(min, matrix)) > -(2**52):
        return np.clip((np.array(matrix, dtype=np.float64) - centre) / unit, -_CLIP, _CLIP)
    low, high = centre - _CLIP * unit, centre + _CLIP * unit
    return np.array([[(min(max(entry, low), high) - centre) / unit for entry in row] for row in matrix])


def highs_kernel(payoffs: NDArray[np.float64]) -> tuple[list[int], list[int]]:
    """The rows and columns of the basis at which HiGHS stops."""
    height, width = payoffs.shape
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")
    solver.setOptionValue("primal_feasibility_tolerance", 1e-9)
    solver.setOptionValue("dual_feasibility_tolerance", 1e-9)
    solver.setOptionValue("simplex_iteration_limit", 50 * (height + width))
    solver.passModel(*_program(payoffs))
    run_interruptibly(solver)
    basis, basic = solver.getBasis(), highspy.HighsBasisStatus.kBasic
    return (
        [row for row, status in enumerate(basis.col_status[:height]) if status == basic],
        [column for column, status in enumerate(basis.row_status[:width]) if status != basic],
    )


def run_interruptibly(solver: Any) -> None:
    """In a thread, as HiGHS would hold up Ctrl-C until it ends, or swallow one raised in a callback."""
    solver.HandleUserInterrupt = True
    with ThreadPoolExecutor(1) as thread:
        try:
            running = thread.submit(_run_and_release, solver)
            while not wait([running], timeout=0.1).done:
                report_progress("Solving the linear program", 0, 1)
            running.result()
        finally:
            solver.cancelSolve()


def _run_and_release(solver: Any) -> None:
    """On Windows a thread that ends while it still owns HiGHS's scheduler can deadlock, so it lets that go.

    highspy does the same in its own threads. Its older releases have the call under another name.
    """
    try:
        solver.run()
    finally:
        (getattr(solver, "resetThreadScheduler", None) or solver.resetGlobalScheduler)(False)


def _program(payoffs: NDArray[np.float64]) -> tuple[Any, ...]:
    """Maximise v, where the rows' probabilities total 1 and earn at least v against each column."""
    height, width = payoffs.shape
    by_variable = np.block([[payoffs, np.ones((height, 1))], [-np.ones((1, width)), np.zeros((1, 1))]])
    variables, constraints = np.nonzero(by_variable)
    return (
        height + 1,
        width + 1,
        len(variables),
        int(highspy.MatrixFormat.kColwise),
        int(highspy.ObjSense.kMaximize),
        0.0,
        np.append(np.zeros(height), 1),
        np.append(np.zeros(height), -np.inf),
        np.full(height + 1, np.inf),
        np.append(np.zeros(width), 1),
        np.append(np.full(width, np.inf), 1),
        np.searchsorted(variables, np.arange(height + 1)).astype(np.int32),
        constraints.astype(np.int32),
        by_variable[variables, constraints],
        np.zeros(height + 1, dtype=np.int32),
    )
