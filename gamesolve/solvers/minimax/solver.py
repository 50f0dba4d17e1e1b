"""The solver for simultaneous moves."""

from gamesolve.rules.rulebook import FINISHED_NODE, SIMULTANEOUS_NODE
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.one_stage import is_one_shot
from gamesolve.solvers.protocol import Problem, Scope, Solver


class Minimax:
    """Linear programming and vertex enumeration, verified exactly. For games with simultaneous moves."""

    name = "minimax"
    scope = Scope(eagerness=20)

    def refusal(self, problem: Problem) -> str | None:
        """Why this solver does not take the problem, or None."""
        if problem.layering or not problem.merged_graph.has_simultaneous:
            return "it has no simultaneous moves"
        if is_one_shot(problem.graph):
            return None
        if problem.settings.solver is None and problem.graph.kinds - {SIMULTANEOUS_NODE, FINISHED_NODE}:
            return "it mixes simultaneous moves with turns or chance"
        return _many_stages().refusal(problem)

    def solve(self, problem: Problem) -> Answers:
        """The answers to a problem that was accepted."""
        from gamesolve.solvers.one_shot.from_graph import solve_explored

        return solve_explored(problem) if is_one_shot(problem.graph) else _many_stages().solve(problem)


def _many_stages() -> Solver:
    from gamesolve.solvers.stochastic.solver import Stochastic

    return Stochastic()
