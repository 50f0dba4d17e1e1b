"""Linear programs in floats, by HiGHS. Only the final basis is kept: callers rebuild and check it exactly."""

from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import highspy
import numpy as np

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.spans import Array

_USUAL_OPTIONS: dict[str, str | float] = {
    "solver": "simplex",
    "output_flag": False,
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
}


class FloatProgram(NamedTuple):
    """Maximise `costs @ x`, with `x` and `matrix @ x` each between its lower and its upper bounds."""

    costs: Array
    variable_bounds: tuple[Array, Array]
    row_bounds: tuple[Array, Array]
    first_entry: Array | list[int]
    """The matrix, in compressed sparse columns: where each column begins, and then the rows and entries."""
    rows: Array | list[int]
    entries: Array


class Basis(NamedTuple):
    """Where HiGHS stopped."""

    basic: list[int]
    """The basic variables. Each row's slack is numbered after the program's own."""
    is_optimal: bool


def final_basis(program: FloatProgram, **options: str | float) -> Basis:
    """Run the simplex method of HiGHS, with these of its options."""
    solver, width = highspy.Highs(), len(program.costs)
    for name, value in (_USUAL_OPTIONS | options).items():
        solver.setOptionValue(name, value)
    model: Any = (
        *(width, len(program.row_bounds[0]), len(program.entries)),
        *(int(highspy.MatrixFormat.kColwise), int(highspy.ObjSense.kMaximize), 0.0),
        *(program.costs, *program.variable_bounds, *program.row_bounds),
        *(np.asarray(program.first_entry, np.int32), np.asarray(program.rows, np.int32), program.entries),
        np.zeros(width, np.int32),  # no variable need be whole
    )
    solver.passModel(*model)
    _run_interruptibly(solver)
    basis = solver.getBasis()
    statuses = enumerate([*basis.col_status, *basis.row_status])
    return Basis(
        [variable for variable, each in statuses if each == highspy.HighsBasisStatus.kBasic],
        solver.getModelStatus() == highspy.HighsModelStatus.kOptimal and basis.valid,
    )


def _run_interruptibly(solver: highspy.Highs) -> None:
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
