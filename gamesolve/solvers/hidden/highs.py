"""A guess at the best basis of a program, from HiGHS in floats."""

from itertools import accumulate
from typing import Any

import highspy
import numpy as np

from gamesolve.solvers.hidden.rationals import to_float
from gamesolve.solvers.hidden.simplex import LinearProgram
from gamesolve.solvers.linear.highs import run_interruptibly


def float_basis(program: LinearProgram) -> list[int] | None:
    """Simplex is much the quicker on some trees, and stalls on others, where interior point takes over."""
    model = _model(program)
    for method in ("simplex", "ipm"):
        solver = highspy.Highs()
        solver.setOptionValue("output_flag", False)
        solver.setOptionValue("solver", method)
        solver.setOptionValue("primal_feasibility_tolerance", 1e-9)
        solver.setOptionValue("dual_feasibility_tolerance", 1e-9)
        solver.setOptionValue("small_matrix_value", 1e-12)
        solver.setOptionValue("simplex_iteration_limit", 2000 + program.height)
        solver.passModel(*model)
        run_interruptibly(solver)
        basis, basic = solver.getBasis(), highspy.HighsBasisStatus.kBasic
        if solver.getModelStatus() == highspy.HighsModelStatus.kOptimal and basis.valid:
            return [at for at, status in enumerate([*basis.col_status, *basis.row_status]) if status == basic]
        if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            break
    return None


def _model(program: LinearProgram) -> tuple[Any, ...]:
    width, columns = program.width, program.columns[: program.width]
    costs, totals = np.zeros(width), np.zeros(program.height)
    scale = max(map(abs, program.costs.values()), default=0) or 1
    costs[list(program.costs)] = [to_float(cost / scale) for cost in program.costs.values()]
    totals[list(program.totals)] = list(map(to_float, program.totals.values()))
    lows, highs = np.zeros(len(program.columns)), np.full(len(program.columns), np.inf)
    lows[list(program.free)], highs[list(program.zero)] = -np.inf, 0
    starts = np.array([0, *accumulate(map(len, columns))], dtype=np.int32)
    return (
        width,
        program.height,
        int(starts[-1]),
        int(highspy.MatrixFormat.kColwise),
        int(highspy.ObjSense.kMaximize),
        0.0,
        costs,
        lows[:width],
        highs[:width],
        totals - highs[width:],
        totals,
        starts[:-1],
        np.array([row for column in columns for row in column], dtype=np.int32),
        np.array([to_float(entry) for column in columns for entry in column.values()]),
        np.zeros(width, dtype=np.int32),
    )
